"""How the fights of Warhammer 40,000 are told."""

from combat_es.kit import Phrase

PHRASES = {
    # Actions
    "attack": Phrase(
        "{who} attacks {whom}",
        ("{who} attacked {whom}", "{who} closed with {whom}", "{who} set upon {whom}"),
    ),
    "break-off": Phrase(
        "{who} breaks off from {whom}",
        ("{who} tried to break away from {whom}", "{who} turned to flee from {whom}"),
    ),
    "follow-up": Phrase("{who} follows up", ("{who} followed up", "{who} pressed on")),
    "fall-back": Phrase(
        "{who} signals the retreat", ("{who} signalled the retreat", "{who} had had enough")
    ),
    "round": Phrase("The next round begins"),
    "round.may-rally": Phrase("{who} may try to rally again"),
    # The fight
    "parries-cancel.cancelled": Phrase("They cancel {parries:parry/parries} each"),
    "attack-dice.one": Phrase("{who} throws a {face}"),
    "attack-dice.several": Phrase("{who} throws {dice:die/dice}"),
    "parry.lower": Phrase(
        "{who} parries {whom}'s {old}, which becomes a {new}",
        ("{who} turned the blow aside", "{who} parried", "{who} caught the blow on {their} guard"),
    ),
    "parry.same": Phrase(
        "{who} parries {whom}'s {old}, which stays a {new}",
        ("{who} parried in vain", "{who} parried to no effect"),
    ),
    "parry.higher": Phrase(
        "{who} parries {whom}'s {old}, which becomes a {new}",
        ("{who} mistimed a parry", "{who} parried too soon"),
    ),
    "score.made": Phrase("{who} has score {score}"),
    "hits.won": Phrase(
        "{who} wins, and makes {hits:hit}",
        (
            "{who} landed {hits:hit}",
            "{who} got through {whom}'s guard with {hits:hit}",
            "{who} had the better of it by {hits:hit}",
        ),
    ),
    "ties.quicker": Phrase(
        "The scores are level, but {who} is quicker and makes 1 hit",
        ("{who} was just the quicker", "{who} got a blow in by a heartbeat"),
    ),
    "ties.draw": Phrase(
        "The scores are level and so is Initiative: a draw",
        ("neither could find an opening", "they fought to a standstill"),
        contrary=True,
    ),
    "getting-away.clear": Phrase(
        "{who} wins, and gets away without striking",
        ("{who} slipped clear", "{whom} could not lay a hand on {who}"),
    ),
    # Wounds
    "to-wound.wounds": Phrase("{who} causes {wounds:wound}"),
    "to-wound.none": Phrase(
        "{who} fails to wound",
        ("{whom} shrugged it off", "{whom} was not hurt", "{who} drew no blood"),
        narrow=("{whom} got off with a graze", "{who} fell just short of a wound"),
        wide=("{whom} hardly felt it", "there was no weight behind it"),
        contrary=True,
    ),
    "to-wound.cannot": Phrase(
        "{whom} is too tough for {who} to wound",
        ("{whom} was too tough to hurt", "{who} might as well have hit a wall"),
        contrary=True,
    ),
    "save.made": Phrase(
        "{who} makes {saves:save}",
        ("{who}'s armour held", "{who}'s armour took it"),
        narrow=("{who}'s armour only just held", "{who}'s armour buckled and held"),
        wide=("it rang harmlessly off {who}'s armour", "{who}'s armour was barely scratched"),
        contrary=True,
    ),
    "save.failed": Phrase(
        "{who} fails {saves:save}",
        ("{who}'s armour gave way", "{whom} found a gap in the armour"),
        narrow=("{who}'s armour very nearly held", "{whom} just pierced the armour"),
    ),
    "save.pierced": Phrase(
        "{who}'s armour cannot save",
        ("{who}'s armour was no help", "{whom} went straight through the armour"),
    ),
    "damage.lost": Phrase(
        "{whom} loses {lost:wound}", ("{whom} lost {lost:wound}", "{whom} took {lost:wound}")
    ),
    "damage.none": Phrase("{whom} loses nothing"),
    "death.killed": Phrase(
        "{whom} is killed", ("{whom} fell dead", "{who} cut {whom} down", "{whom} went down")
    ),
    "death.out": Phrase("{who} has no wounds left", ("{who} fell", "{who} went down")),
    # Moves
    "follow-up.moves": Phrase("{who} moves up to {inches:inch/inches}"),
    "follow-up.engages": Phrase(
        "{who} moves up to {inches:inch/inches}, into {whom}: they fight next round",
        ("{who} came face to face with {whom}", "{whom} was next"),
    ),
    "fall-back.flees": Phrase(
        "{who} falls back {inches:inch/inches}, broken, and cannot rally this round",
        ("{who} fled {inches:inch/inches}", "{who} broke and ran"),
    ),
}
