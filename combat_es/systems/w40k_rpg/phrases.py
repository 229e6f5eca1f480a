"""How the 40K roleplaying games are told. No clause guesses at a weapon or an injury."""

from combat_es.kit import Phrase, turns


def _caught(why: str, story: str) -> Phrase:
    return Phrase(f"The blast catches {{who}} (rank {{rank}}: {why})", (story,), minor=True)


_RUSH = ("{who} made for {whom}", "{who} rushed at {whom}")

_ACTIONS = {
    "attack": Phrase(
        "{who} attacks {whom}",
        (
            "{who} attacked {whom}",
            "{who} swung at {whom}",
            "{who} struck at {whom}",
            "{who} lashed out at {whom}",
            "{who} went at {whom} with {their} {with}",
        ),
    ),
    "shoot": Phrase(
        "{who} shoots at {whom}",
        (
            "{who} shot at {whom}",
            "{who} fired on {whom}",
            "{who} opened fire on {whom}",
            "{who} took a shot at {whom}",
            "{who} fired {their} {with} at {whom}",
        ),
        when={
            "mode=full": (
                "{who} opened up on {whom} on full auto",
                "{who} sprayed {whom} with fire",
            ),
            "mode=semi": ("{who} fired a burst at {whom}", "{who} sent a burst at {whom}"),
            "again": ("{who} fired on {whom} again", "{who} kept shooting at {whom}"),
        },
    ),
    "suppress": Phrase(
        "{who} lays suppressing fire on {whom}",
        ("{who} laid suppressing fire on {whom}", "{who} filled the air around {whom} with fire"),
    ),
    "overwatch": Phrase(
        "{who} goes on overwatch",
        ("{who} went on overwatch", "{who} settled down to watch for movement"),
    ),
    "aim": Phrase(
        "{who} takes aim",
        ("{who} took aim", "{who} steadied {their} weapon", "{who} lined up {their} next attack"),
    ),
    "clear": Phrase(
        "{who} works to clear a jam", ("{who} worked at {their} jammed gun", "{who} saw to the jam")
    ),
    "clear.cleared": Phrase("{who}'s gun can fire again", ("{who} got it working",)),
    "clear.failed": Phrase("{who}'s gun is still jammed", ("it stayed jammed",), contrary=True),
    "move-far": Phrase(
        "{who} makes for a new place", ("{who} made a run for it", "{who} broke away from the rest")
    ),
    "close-on": Phrase(
        "{who} closes on {whom}",
        ("{who} ran at {whom}", "{who} set off towards {whom}", "{who} raced towards {whom}"),
    ),
    "back-off": Phrase(
        "{who} backs off",
        ("{who} backed off", "{who} pulled back"),
        when={"has:pinned-in-place": ("{who} tried to back off",)},
    ),
    "approach": Phrase(
        "{who} approaches {whom}",
        ("{who} moved in on {whom}", "{who} advanced on {whom}", "{who} pushed towards {whom}"),
    ),
    "engage": Phrase(
        "{who} engages {whom}",
        ("{who} closed to melee with {whom}", "{who} got to grips with {whom}"),
        when={"!has:engage.arrived": _RUSH, "has:overwatch.fires": _RUSH},
    ),
    "disengage": Phrase(
        "{who} disengages",
        ("{who} broke out of the melee", "{who} backed out of reach"),
        when={"!has:disengage.arrived": ("{who} tried to break away",)},
    ),
    "take-cover": Phrase(
        "{who} takes cover", ("{who} took cover", "{who} ducked into cover", "{who} found cover")
    ),
    "aid": Phrase("{who} aids {whom}", ("{who} lent {whom} a hand", "{who} came to {whom}'s aid")),
    "touch": Phrase(
        "{who} acts beside {whom}", ("{who} reached for {whom}", "{who} set to work beside {whom}")
    ),
    "other": Phrase(
        "{who} does something else",
        ("{who} saw to something else",),
        when={"text": ('{who} declared "{text}"',)},
    ),
}

_MOVES = {
    "move-far.arrived": Phrase("{who} is now alone, in place {place}"),
    "close-on.arrived": Phrase("{who} is now nearby {whom}"),
    "back-off.arrived": Phrase(
        "{who} is now at {range} range",
        ("{who} opened the range to {range}", "{who} reached {range} range"),
    ),
    "back-off.no-further": Phrase("{who} now keeps to {range} range, which changes no range yet"),
    "approach.arrived": Phrase(
        "{who} is now at {range} range of {whom}",
        ("{who} got to {range} range", "{who} came within {range} range"),
    ),
    "engage.arrived": Phrase("{who} and {whom} are now engaged"),
    "disengage.arrived": Phrase("{who} is no longer engaged"),
    "leaving-melee.strikes": Phrase(
        "{who} takes a free attack on {whom}", ("{who} struck at {whom} in parting",)
    ),
    "leaving-melee.declines": Phrase("{who} takes no free attack on {whom}"),
    "exertion.fresh": Phrase("{who} gains no fatigue"),
    "exertion.winded": Phrase("{who} fails by less than a degree, and gains no fatigue"),
    "exertion.tired": Phrase(
        "{who} gains {levels:level} of fatigue",
        ("{who} arrived out of breath", "the run cost {who} {levels:level} of fatigue"),
        wide=("{who} arrived gasping for air", "the run took a heavy toll on {who}"),
        when={"next=fatigue.collapsed": ()},
    ),
    "fatigue.collapsed": Phrase(
        "{who} collapses, with more fatigue than the Toughness Bonus",
        ("{who} collapsed from exhaustion", "{who} dropped from sheer fatigue"),
    ),
}

_UNDER_FIRE = {
    "outranging.fires": Phrase(
        "{who} outranges every enemy, and shoots at {whom}",
        (
            "{who} had the range to fire first on {whom}",
            "{who} used {their} longer range to open fire on {whom}",
        ),
        apart=True,
    ),
    "outranging.holds": Phrase("{who} outranges every enemy, but holds fire"),
    "no-opening-shot.surprised": Phrase("{who} outranges every enemy, but is surprised"),
    "overwatch.set": Phrase("{who} may fire on {creatures:creature}"),
    "overwatch.fires": Phrase(
        "{who} fires on {whom} from overwatch",
        ("{who} fired from overwatch", "{who} opened up from overwatch"),
        contrary=True,
        when={"!action": ("{who} fired on {whom} from overwatch", "{who} opened up on {whom}")},
    ),
    "overwatch.holds": Phrase("{who} holds fire"),
    "suppress.burst": Phrase(
        "The burst goes at {whom}",
        ("{whom} drew the worst of it", "the burst went at {whom}"),
        when={"has:to-hit.miss": (), "has:jam.jammed": ()},
    ),
    "pinning.pinned": Phrase(
        "{who} is pinned",
        ("the fire pinned {who} down", "{who} dived for the ground"),
        narrow=("{who} wavered and ducked",),
        wide=("{who} cowered under the fire", "{who} lost {their} nerve entirely"),
    ),
    "pinning.steady": Phrase(
        "{who} is not pinned",
        ("{who} kept {their} nerve", "{who} would not be pinned"),
        narrow=("{who} only just kept {their} nerve",),
        wide=("{who} never flinched", "{who} paid the fire no heed"),
        minor=True,
    ),
    "pinned-in-place.stopped": Phrase(
        "{who} does not move", ("{who} got no further", "{who} went nowhere")
    ),
    "unpinning.recovered": Phrase(
        "As the turn ends, {who} recovers from pinning",
        ("{who} found {their} nerve again", "{who} dared to look up again"),
        apart=True,
    ),
    "unpinning.failed": Phrase(
        "As the turn ends, {who} is still pinned",
        ("{who} kept {their} head down", "{who} stayed pinned"),
        apart=True,
        minor=True,
        when={"has:pinning.pinned": ()},
    ),
    "unpinning.engaged": Phrase(
        "{who} is engaged, and so no longer pinned",
        ("{who} had to get up and fight", "{who} could keep {their} head down no longer"),
    ),
}

_HITS = {
    # A hit may yet be dodged or parried, so it is told by what comes of it.
    "to-hit.hit": Phrase(
        "{who} hits {whom} on the {location}",
        when={
            "!next": ("{their} aim was good",),
            "has:blast": ("{who} found the mark", "{who} hit"),
        },
    ),
    "to-hit.miss": Phrase(
        "{who} misses",
        ("{who} missed", "the shot went wide", "{who} failed to hit", "the shot flew past"),
        narrow=("{who} missed by a hair", "the shot only just missed"),
        wide=("{who} missed by a long way", "the shot went nowhere near", "the shot flew wild"),
        contrary=True,
        when={
            "action=suppress": ("{who} hit nobody", "none of it struck home"),
            "action=shoot line:mode=semi|full": (
                "not a shot hit",
                "the whole burst went wide",
                "{who} hit nothing",
            ),
            "action=attack narrow": ("{who} missed by a hair", "the blow fell just short"),
            "action=attack wide": ("{who} missed wildly", "the blow went nowhere near"),
            "action=attack": ("{who} missed", "the blow went wide", "{who} found only air"),
        },
    ),
    "bursts.hit": Phrase(
        "{who} scores {hits:hit} on {whom}, the first on the {location}",
        ("{who} hit {hits:time}", "{hits:shot} found the mark"),
    ),
    "jam.jammed": Phrase(
        "{who}'s gun jams, as any does on 96 or more (94 in a burst)",
        ("{their} gun jammed", "{their} gun seized up"),
        contrary=True,
    ),
    "unready.surprised": Phrase(
        "{who} is surprised, and cannot react", ("{who} never saw it coming",), minor=True
    ),
    "dodge.made": Phrase(
        "{who} dodges",
        ("{who} dodged", "{who} got out of the way", "{who} twisted clear"),
        narrow=("{who} dodged just in time", "{who} barely got clear"),
        wide=("{who} dodged with ease", "{who} stepped neatly aside"),
        contrary=True,
    ),
    "dodge.partly": Phrase(
        "{who} dodges {dodged} of {hits:hit}",
        ("{who} dodged {dodged:shot}", "{who} got clear of {dodged:hit}"),
        contrary=True,
    ),
    "dodge.failed": Phrase(
        "{who} fails to dodge",
        ("{who} failed to dodge", "{who} moved too late"),
        narrow=("{who} dodged a moment too late", "{who} almost got clear"),
        minor=True,
    ),
    "parry.made": Phrase(
        "{who} parries",
        ("{who} parried", "{who} turned the blow aside"),
        narrow=("{who} parried at the last moment", "{who} barely turned the blow"),
        wide=("{who} parried with ease", "{who} swatted the blow away"),
        contrary=True,
    ),
    "parry.failed": Phrase(
        "{who} fails to parry",
        ("{who} failed to parry", "{who} could not turn the blow"),
        narrow=("{who} parried a moment too late", "{who} very nearly parried"),
        minor=True,
    ),
}

_BLASTS = {
    "blast-victims.alike": Phrase("One roll for damage serves for all whom it catches"),
    "blast.engaged": _caught("engaged with {whom}", "the blast reached {who} in the melee"),
    "blast.ganging-up": _caught(
        "ganging up for {whom}", "the blast reached {who} in the same melee"
    ),
    "blast.touching": _caught(
        "aided or touched {whom}, and has not moved", "the blast reached {who} as well"
    ),
    "blast.aiding": _caught(
        "aided someone engaged with {whom}", "the blast reached {who} at the edge of the melee"
    ),
    "blast.point-blank": _caught(
        "at point blank range of {whom}", "the blast reached {who} at point blank range"
    ),
    "blast.close": _caught("at close range of {whom}", "the blast reached {who} close by"),
    "blast.squad": _caught(
        "in the same squad as {whom}", "the blast reached {who} in the same squad"
    ),
}

# Of a burst's hits on one victim, the first speaks for them all.
_HURTS = {
    "damage.wounds": Phrase(
        "{whom} loses {lost:wound} to the {location}",
        (
            "{whom} took {lost:wound} to the {location}",
            "{who} caught {whom} in the {location} for {lost:wound}",
            "{who} hit {whom} in the {location} for {lost:wound}",
            "{who} dealt {whom} {lost:wound} to the {location}",
        ),
        when={
            "repeat": (),
            "times>=2": (
                "{whom} lost {total-lost:wound} in all",
                "{who}'s hits cost {whom} {total-lost:wound}",
            ),
            "has:blast": (
                "{whom} took {lost:wound} from the blast",
                "the blast cost {whom} {lost:wound}",
                "{whom} lost {lost:wound}",
            ),
            "emptied": ("{who} took the last of {whom}'s wounds",),
            "heavy": (
                "{whom} took a grievous {lost:wound} to the {location}",
                "{who} tore into {whom}'s {location} for {lost:wound}",
            ),
            "light": (
                "{who} clipped {whom}'s {location} for {lost:wound}",
                "{whom} got off with {lost:wound} to the {location}",
            ),
        },
    ),
    "damage.beyond": Phrase("{whom} has no wounds left to lose"),
    "damage.none": Phrase(
        "The hit to the {location} does not hurt {whom}",
        (
            "{whom} shrugged off a hit to the {location}",
            "a hit to the {location} did {whom} no harm",
        ),
        contrary=True,
        when={
            "repeat": (),
            "has:bursts has:damage.wounds": (),
            "has:bursts has:damage.beyond": (),
            "has:bursts": ("{whom} came through unhurt",),
        },
    ),
    "damage.harmless": Phrase(
        "No roll for damage could hurt {whom} on the {location}",
        ("a hit to the {location} could do {whom} no harm", "{whom} hardly noticed the hit"),
        contrary=True,
        when={"repeat": (), "has:bursts has:damage.wounds": (), "has:bursts has:damage.beyond": ()},
    ),
    "cover.worn": Phrase("{who}'s cover is down to {left}"),
    "cover.gone": Phrase(
        "{who}'s cover is gone",
        ("the last of {who}'s cover gave way", "nothing was left of {who}'s cover"),
        minor=True,
    ),
    "fury.confirmed": Phrase(
        "Righteous Fury gives {who} more damage",
        ("righteous fury was in it", "righteous fury was behind it"),
        when={"repeat": ()},
    ),
    "fury.failed": Phrase("No fury for {who}"),
    "fury.effect": Phrase(
        "Righteous Fury deals {whom} critical effect {effect} to the {location} (look it up)",
        ("righteous fury left its mark on {whom}", "righteous fury made the hit a critical one"),
        when={"repeat": ()},
    ),
    "critical.taken": Phrase(
        "{whom} is at critical damage {critical}, on the {location}",
        ("{who} did critical damage to {whom}'s {location}", "{whom} took critical damage"),
        when={
            "repeat": (),
            "after=damage.wounds next=dies-at.out": (),
            "after=damage.wounds": ("the damage was critical", "some of the damage was critical"),
        },
    ),
    "dies-at.out": Phrase(
        "{whom} is out of the fight",
        (
            "{whom} went down for good",
            "{who} put {whom} out of the fight",
            "{who} brought {whom} down",
        ),
    ),
}

PHRASES = turns.PHRASES | _ACTIONS | _MOVES | _UNDER_FIRE | _HITS | _BLASTS | _HURTS
