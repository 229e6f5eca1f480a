"""How the fights of Warhammer 40,000 are told. No clause guesses at a weapon or an injury."""

from combat_es.kit import Phrase

_CHARGED = (
    "{who} charged {whom}",
    "{who} came charging at {whom}",
    "{who} rushed at {whom}",
    "{who} bore down on {whom}",
)
_CHARGED_OBSTACLE = ("{who} charged the obstacle that sheltered {whom}",)

PHRASES = {
    # Actions
    "attack": Phrase(
        "{who} attacks {whom}",
        (
            "{who} attacked {whom}",
            "{who} closed with {whom}",
            "{who} set upon {whom}",
            "{who} traded blows with {whom}",
            "{who} took on {whom}",
        ),
        when={
            "charge obstacle": _CHARGED_OBSTACLE,
            "charge": _CHARGED,
            "again": ("{who} went at {whom} again", "{who} fought on against {whom}"),
        },
    ),
    "charge": Phrase("{who} charges {whom}", _CHARGED, when={"obstacle": _CHARGED_OBSTACLE}),
    "break-off": Phrase(
        "{who} breaks off from {whom}",
        ("{who} tried to break away from {whom}", "{who} turned to get away from {whom}"),
    ),
    "follow-up": Phrase(
        "{who} follows up", ("{who} followed up", "{who} pressed on", "{who} pushed forward")
    ),
    # The line's actor only stands for the squad, and may not be among those who run.
    "fall-back": Phrase("Falling back from the fight", when={"has:fall-back": ()}),
    "round": Phrase("The next round begins"),
    "round.may-rally": Phrase("{who} may try to rally again"),
    # The fight
    "parries-cancel.cancelled": Phrase("They cancel {parries:parry/parries} each"),
    "attack-dice.one": Phrase("{who} throws a {face}"),
    "attack-dice.several": Phrase("{who} throws {dice:die/dice}"),
    "parry.lower": Phrase(
        "{who} parries {whom}'s {old}, which becomes a {new}",
        ("{who} turned a blow aside", "{who} parried", "{who} caught a blow on {their} guard"),
        minor=True,
        when={
            "repeat": (),
            "times>=2": ("{who} turned {times:blow} aside", "{who} parried {times:time}"),
        },
    ),
    "parry.same": Phrase("{who} parries {whom}'s {old}, which stays a {new}"),
    "parry.higher": Phrase(
        "{who} parries {whom}'s {old}, which becomes a {new}",
        ("{who} mistimed a parry", "{who} parried too soon"),
        minor=True,
        when={"repeat": (), "has:parry.lower": ()},
    ),
    "score.made": Phrase("{who} has score {score}"),
    "hits.won": Phrase(
        "{who} wins, and makes {hits:hit}",
        (
            "{who} landed {hits:hit}",
            "{who} got through with {hits:hit}",
            "{who} struck home with {hits:hit}",
        ),
        when={
            "hits>=5": (
                "{who} overwhelmed {whom} with {hits:hit}",
                "{who} hammered home {hits:hit}",
                "{who} battered {whom} with {hits:hit}",
            ),
            "hits=1": (
                "{who} got one hit through",
                "{who} edged it by a single hit",
                "{who} managed one hit",
            ),
            "!actor": ("but {who} answered with {hits:hit}", "but {who} came back with {hits:hit}"),
        },
    ),
    "ties.quicker": Phrase(
        "The scores are level, but {who} is quicker and makes 1 hit",
        ("{who} got one hit in by being the quicker", "{who} landed one hit by speed alone"),
    ),
    "ties.draw": Phrase(
        "The scores are level and so is Initiative: a draw",
        ("neither could find an opening", "the two fought to a standstill"),
        contrary=True,
    ),
    "getting-away.clear": Phrase(
        "{who} wins, and gets away without striking",
        ("{who} slipped clear", "{who} got away untouched"),
    ),
    # Wounds
    "own-or-weapon.offered": Phrase("{who} may use own ({own}) or weapon ({weapon})"),
    "pistol.offered": Phrase("{who} may use {weapons}"),
    "to-wound.wounds": Phrase("{who} causes {wounds:wound}"),
    "to-wound.none": Phrase(
        "{who} fails to wound",
        ("{whom} shrugged it off", "{who} failed to wound", "it did no harm"),
        contrary=True,
    ),
    "to-wound.cannot": Phrase(
        "{whom} is too tough for {who} to wound",
        ("{whom} proved too tough to hurt", "{who} might as well have hit a wall"),
        contrary=True,
    ),
    "save.made": Phrase(
        "{who} makes {saves:save}",
        ("{who}'s armour held", "{who}'s armour took it", "{who}'s armour stood up to it"),
        contrary=True,
        when={"repeat": (), "has:save.failed": ()},
    ),
    "save.failed": Phrase(
        "{who} fails {saves:save}",
        ("{who}'s armour gave way", "{who}'s armour failed"),
        minor=True,
        when={"repeat": ()},
    ),
    "save.pierced": Phrase(
        "{who}'s armour cannot save",
        ("{who}'s armour was no help", "{who}'s armour counted for nothing"),
        minor=True,
    ),
    "damage.lost": Phrase(
        "{whom} loses {lost:wound}",
        (
            "{whom} lost {total-lost:wound} to {who}",
            "{who} took {total-lost:wound} from {whom}",
            "it cost {whom} {total-lost:wound}",
        ),
        when={"repeat": (), "has:death.killed": ()},
    ),
    "damage.none": Phrase(
        "{whom} loses nothing",
        ("it came to nothing",),
        contrary=True,
        when={"repeat": (), "has:damage.lost": ()},
    ),
    "death.killed": Phrase(
        "{whom} is killed",
        (
            "{whom} fell dead",
            "{who} struck {whom} down",
            "{who} killed {whom}",
            "{whom} fell to {who}",
            "{who} finished {whom}",
        ),
    ),
    "death.out": Phrase(
        "{who} has no wounds left, and is dead", ("{who} fell dead", "{who} was killed")
    ),
    # Moves
    "follow-up.moves": Phrase("{who} moves up to {inches:inch/inches}"),
    "follow-up.engages": Phrase(
        "{who} moves up to {inches:inch/inches}, into {whom}: they fight next round",
        ("{who} came face to face with {whom}", "{who} ran into {whom}"),
    ),
    "fall-back.flees": Phrase(
        "{who} falls back {inches:inch/inches}, broken, and cannot rally this round",
        ("{who} turned and fled {inches:inch/inches}", "{who} ran back {inches:inch/inches}"),
        when={"after=fall-back.flees": ("{who} ran too", "{who} followed")},
    ),
}
