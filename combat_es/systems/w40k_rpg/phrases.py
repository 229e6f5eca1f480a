"""How the actions and outcomes of the 40K roleplaying games are told."""

from combat_es.kit import Phrase, turns


def _said(plain: str, *story: str) -> Phrase:
    return Phrase(plain, story)


def _caught(why: str, *story: str) -> Phrase:
    return Phrase(f"The blast catches {{who}} (rank {{rank}}: {why})", story)


_ACTIONS = {
    "attack": _said(
        "{who} attacks {whom}",
        "{who} attacked {whom}",
        "{who} swung at {whom}",
        "{who} struck at {whom}",
    ),
    "shoot": _said(
        "{who} shoots at {whom}",
        "{who} shot at {whom}",
        "{who} fired on {whom}",
        "{who} opened fire on {whom}",
    ),
    "suppress": _said(
        "{who} lays suppressing fire on {whom}",
        "{who} laid suppressing fire on {whom}",
        "{who} filled the air around {whom} with fire",
    ),
    "overwatch": _said(
        "{who} goes on overwatch", "{who} went on overwatch", "{who} watched for anyone to move"
    ),
    "aim": _said("{who} takes aim", "{who} took aim", "{who} steadied {their} weapon"),
    "clear": _said("{who} clears a jam", "{who} cleared {their} gun", "{who} worked the jam free"),
    "move-far": _said(
        "{who} makes for a new place", "{who} made a run for it", "{who} broke for open ground"
    ),
    "close-on": _said(
        "{who} closes on {whom}", "{who} ran at {whom}", "{who} set off towards {whom}"
    ),
    "back-off": _said("{who} backs off", "{who} began to back off", "{who} made to fall back"),
    "approach": _said(
        "{who} approaches {whom}", "{who} moved in on {whom}", "{who} advanced on {whom}"
    ),
    "engage": _said("{who} engages {whom}", "{who} rushed {whom}", "{who} went for {whom}"),
    "disengage": _said("{who} disengages", "{who} made to break away", "{who} gave ground"),
    "take-cover": _said(
        "{who} takes cover", "{who} took cover", "{who} ducked into cover", "{who} found cover"
    ),
    "aid": _said(
        "{who} aids {whom}", "{who} lent {whom} a hand", "{who} came to the aid of {whom}"
    ),
    "touch": _said(
        "{who} acts beside {whom}", "{who} reached for {whom}", "{who} was busy beside {whom}"
    ),
    "other": _said("{who} does something else", "{who} was busy", "{who} saw to something else"),
}

_MOVES = {
    "move-far.arrived": _said("{who} is now alone, in place {place}"),
    "close-on.arrived": _said("{who} is now nearby {whom}"),
    "back-off.arrived": _said(
        "{who} is now at {range} range",
        "{who} opened the range to {range}",
        "{who} reached {range} range",
    ),
    "approach.arrived": _said(
        "{who} is now at {range} range of {whom}",
        "{who} got to {range} range",
        "{who} came within {range} range",
    ),
    "engage.arrived": _said("{who} and {whom} are now engaged"),
    "disengage.arrived": _said("{who} is no longer engaged"),
    "exertion.fresh": _said("{who} gains no fatigue"),
    "exertion.winded": _said("{who} fails by less than a degree, and gains no fatigue"),
    "exertion.tired": Phrase(
        "{who} gains {levels:level} of fatigue",
        ("{who} arrived out of breath", "the run cost {who} {levels:level} of fatigue"),
        wide=("{who} arrived gasping for air", "the run took a heavy toll on {who}"),
    ),
    "fatigue.collapsed": _said(
        "{who} collapses, with more fatigue than the Toughness Bonus",
        "{who} collapsed from exhaustion",
        "{who} dropped, utterly spent",
    ),
}

_UNDER_FIRE = {
    "outranging.fires": _said(
        "{who} outranges every enemy, and shoots at {whom}",
        "{who} fired on {whom} before anyone could reply",
        "{who} had the range, and shot first at {whom}",
    ),
    "outranging.holds": _said("{who} outranges every enemy, but holds fire"),
    "overwatch.set": _said("{who} may fire on {creatures:creature}"),
    "overwatch.fires": _said(
        "{who} fires on {whom} from overwatch",
        "{who} was waiting, and fired",
        "{who} fired on {whom} from overwatch",
    ),
    "overwatch.holds": _said("{who} holds fire"),
    "suppress.burst": _said(
        "The burst goes at {whom}", "the burst went at {whom}", "{whom} drew the worst of it"
    ),
    "pinning.pinned": Phrase(
        "{who} is pinned",
        ("{who} was pinned down", "{who} dived for the ground"),
        narrow=("{who} wavered and ducked", "{who} all but kept {their} nerve"),
        wide=("{who} cowered", "{who} lost {their} nerve entirely"),
    ),
    "pinning.steady": Phrase(
        "{who} is not pinned",
        ("{who} kept {their} nerve", "{who} would not be pinned"),
        narrow=("{who} only just kept {their} nerve", "{who} flinched and no more"),
        wide=("{who} never flinched", "{who} paid the fire no heed"),
    ),
    "pinned-in-place.stopped": _said(
        "{who} does not move", "{who} got no further", "{who} went nowhere"
    ),
    "unpinning.recovered": _said(
        "As the turn ends, {who} recovers from pinning",
        "{who} found {their} nerve again",
        "{who} dared to look up again",
    ),
    "unpinning.failed": _said(
        "As the turn ends, {who} is still pinned",
        "{who} kept {their} head down",
        "{who} stayed pinned",
    ),
    "unpinning.engaged": _said(
        "{who} is engaged, and so no longer pinned",
        "{who} had to get up and fight",
        "{who} could keep {their} head down no longer",
    ),
}

_HITS = {
    "to-hit.hit": Phrase(
        "{who} hits {whom} on the {location}",
        ("{who} hit", "{who} found the mark"),
        narrow=("{who} only just hit", "{who} barely found the mark"),
        wide=("{who} hit squarely", "{who} hit dead on"),
    ),
    "to-hit.miss": Phrase(
        "{who} misses",
        ("{who} missed", "{who} failed to hit"),
        narrow=("{who} missed by a hair", "{who} only just missed"),
        wide=("{who} missed by a long way", "{who} came nowhere near"),
        contrary=True,
    ),
    "bursts.hit": _said(
        "{who} hits {whom} {hits:time}, first on the {location}",
        "{who} hit {hits:time}",
        "{hits:shot} found the mark",
    ),
    "jam.jammed": Phrase(
        "{who}'s gun jams", ("{their} gun jammed", "{their} gun seized up"), contrary=True
    ),
    "unready.surprised": _said("{who} is surprised, and cannot react"),
    "dodge.made": Phrase(
        "{who} dodges",
        ("{who} dodged", "{who} got out of the way"),
        narrow=("{who} dodged just in time", "{who} barely got clear"),
        wide=("{who} dodged with ease", "{who} was long gone"),
        contrary=True,
    ),
    "dodge.partly": Phrase(
        "{who} dodges {dodged} of {hits:hit}",
        ("{who} dodged {dodged} of them", "{who} got clear of {dodged:hit}"),
        contrary=True,
    ),
    "dodge.failed": Phrase(
        "{who} fails to dodge",
        ("{who} failed to dodge", "{who} was too slow"),
        narrow=("{who} was a moment too slow", "{who} almost got clear"),
    ),
    "parry.made": Phrase(
        "{who} parries",
        ("{who} parried", "{who} turned the blow aside"),
        narrow=("{who} parried at the last moment", "{who} barely turned it"),
        wide=("{who} parried with ease", "{who} swatted it away"),
        contrary=True,
    ),
    "parry.failed": Phrase(
        "{who} fails to parry",
        ("{who} failed to parry", "{who} could not turn it"),
        narrow=("{who} parried a moment too late", "{who} almost turned it"),
    ),
}

_BLASTS = {
    "blast.engaged": _caught(
        "engaged with {whom}",
        "the blast caught {who}, locked in melee with {whom}",
        "{who} was caught too, toe to toe with {whom}",
    ),
    "blast.ganging-up": _caught(
        "ganging up for {whom}",
        "the blast caught {who}, fighting beside {whom}",
        "{who} was caught too, in the same melee",
    ),
    "blast.touching": _caught(
        "still beside {whom}",
        "the blast caught {who}, still at the side of {whom}",
        "{who} was caught too, right beside {whom}",
    ),
    "blast.aiding": _caught(
        "aided someone engaged with {whom}",
        "the blast caught {who}, who had come to help",
        "{who} was caught too, at the edge of the melee",
    ),
    "blast.point-blank": _caught(
        "at point blank range of {whom}",
        "the blast caught {who}, a pace from {whom}",
        "{who} was caught too, at point blank range",
    ),
    "blast.close": _caught(
        "at close range of {whom}",
        "the blast caught {who}, close by",
        "{who} stood close enough to be caught too",
    ),
    "blast.squad": _caught(
        "in the same squad as {whom}",
        "the blast caught {who}, of the same squad",
        "{who} had kept near {whom}, and was caught too",
    ),
}

_HURTS = {
    "damage.wounds": _said(
        "{whom} loses {lost:wound} to the {location}",
        "{whom} lost {lost:wound} to the {location}",
        "{whom} took {lost:wound} in the {location}",
    ),
    "damage.beyond": _said("{whom} has no wounds left to lose"),
    "damage.none": Phrase(
        "The hit to the {location} does not hurt {whom}",
        ("{whom} was not hurt", "{whom} shrugged it off"),
        contrary=True,
    ),
    "damage.harmless": Phrase(
        "No roll for damage could hurt {whom} on the {location}",
        ("it could do {whom} no harm", "{whom} hardly noticed"),
        contrary=True,
    ),
    "cover.worn": _said("{who}'s cover is down to {left}"),
    "cover.gone": _said(
        "{who}'s cover is gone", "the last of {who}'s cover gave way", "{who} was left in the open"
    ),
    "fury.confirmed": _said(
        "Righteous Fury: {who} rolls more damage",
        "righteous fury was in it",
        "{who} struck with righteous fury",
    ),
    "fury.failed": _said("No fury for {who}"),
    "fury.effect": _said(
        "Righteous Fury: {whom} suffers critical effect {effect} to the {location}: look it up",
        "righteous fury left its mark on {whom}",
        "it was a telling hit to the {location}",
    ),
    "critical.taken": _said(
        "{whom} is at critical damage {critical}, on the {location}",
        "{whom} took a critical hit to the {location}",
        "{whom} was gravely hurt in the {location}",
    ),
    "dies-at.out": _said(
        "{whom} is out of the fight", "{whom} fell", "{whom} went down and stayed down"
    ),
}

PHRASES = turns.PHRASES | _ACTIONS | _MOVES | _UNDER_FIRE | _HITS | _BLASTS | _HURTS
