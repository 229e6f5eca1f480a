"""How qualities, ammunition, fields, fate and conditions are told."""

from msgspec.structs import replace

from combat_es.kit import Phrase
from combat_es.systems.w40k_rpg.phrases import PHRASES


def _tested(quality: str, against: str, resisted: str, felt: str) -> dict[str, Phrase]:
    """The two outcomes of a victim's test against a quality."""
    return {
        f"{quality}.resisted": Phrase(
            f"{{who}} resists {against}", (resisted,), minor=True, when={"repeat": ()}
        ),
        f"{quality}.felt": Phrase(
            f"{{who}} fails to resist {against}", (felt,), minor=True, when={"repeat": ()}
        ),
    }


def _jammed(plain: str) -> Phrase:
    return Phrase(plain, ("{their} gun jammed", "{their} gun seized up"), contrary=True)


_ACTIONS = {
    "charge": Phrase(
        "{who} charges {whom}",
        ("{who} charged {whom}", "{who} came at {whom} at a run", "{who} bore down on {whom}"),
    ),
    "moving.held": Phrase("{who} is {condition}, and does not move", ("{who} got no further",)),
    "charge.arrived": Phrase("{who} and {whom} are now engaged"),
    "all-out-attack": Phrase(
        "{who} attacks {whom} all out",
        ("{who} threw everything at {whom}", "{who} went at {whom} with no thought of defence"),
    ),
    "throw": Phrase(
        "{who} throws at {whom}",
        ("{who} threw {their} {with} at {whom}", "{who} aimed a throw at {whom}"),
    ),
    "sweep": Phrase(
        "{who} sweeps the cone across {whom}",
        ("{who} swept {their} {with} across {whom}", "{who} hosed down {whom}"),
    ),
    "reload": Phrase(
        "{who} reloads",
        ("{who} reloaded", "{who} slapped in a fresh clip", "{who} stopped to reload"),
        when={"has:reload.begun": ("{who} worked at reloading",)},
    ),
    "reload.begun": Phrase("It will take {halves:half action} more"),
    "reload.done": Phrase("{who}'s gun now holds {shots:shot}"),
    "ready": Phrase(
        "{who} readies a weapon", ("{who} took up {their} {weapon}", "{who} readied a weapon")
    ),
    "stand": Phrase("{who} stands up", ("{who} got up", "{who} scrambled to {their} feet")),
    "escape": Phrase("{who} tries to escape", ("{who} strained against the snare",)),
    "escape.failed": Phrase("{who} is still snared", ("it held",), contrary=True),
    "escape.freed": Phrase("{who} breaks free"),
    "fate": Phrase("{who} calls on fate", ("{who} called on fate", "{who} trusted to fate")),
    "fate.spent": Phrase("{who} spends a fate point, and has {left} left"),
    "fate.bonus": Phrase("{who}'s next test is +10"),
    "fate.rested": Phrase("{who}'s fatigue is now {fatigue}", ("{who} found a second wind",)),
    "fate.initiative": Phrase("{who} has initiative {initiative}", ("{who} seized the moment",)),
    "burn-fate.saved": Phrase(
        "{who} burns a fate point, and is out but alive",
        ("{who} burnt a fate point and lived", "only burning a fate point kept {who} alive"),
    ),
    "fate-reroll.spent": Phrase(
        "{who} spends a fate point to roll again",
        ("{who} spent a fate point", "{who} called on fate for a second try"),
        minor=True,
    ),
}

_GUNS = {
    "aim.lost": Phrase("{who} loses the aim by reacting"),
    "ammunition.spent": Phrase("{who} fires {shots:shot}, and has {left} left"),
    "ammunition.emptied": Phrase(
        "{who} fires {shots:shot}, and the gun is empty",
        ("{who} emptied the clip", "it was the last of {their} ammunition"),
        minor=True,
    ),
    "ammunition.thrown": Phrase("{who} has {left} left to throw"),
    "ammunition.lost": Phrase("The clip is lost, so {who} must reload"),
    "reliable.jammed": _jammed("{who}'s gun jams, reliable though it is"),
    "unreliable.jammed": _jammed("{who}'s unreliable gun jams, as it does on 91 or more"),
    "spray.jammed": Phrase("{who}'s gun jams, on a damage die of 9", ("{their} gun choked",)),
    "reliable.spared": Phrase(
        "{who} misses, but the gun is reliable and does not jam",
        ("{who} missed", "the gun coughed and the shot went wide"),
        contrary=True,
    ),
    "overheats.overheated": Phrase(
        "{who}'s gun overheats, and cannot fire next round",
        ("{their} gun overheated", "{their} gun began to glow"),
        contrary=True,
    ),
    "overheats.dropped": Phrase("{who} drops it", ("{who} let it fall", "{who} flung it down")),
    "cone.evaded": Phrase(
        "{who} gets out of the cone", ("{who} leapt clear", "{who} dived aside"), contrary=True
    ),
    "cone.caught": Phrase("{who} is caught in the cone", ("{who} was caught in it",), minor=True),
}

_MISS = PHRASES["to-hit.miss"]
_BLOW_MISSED = ("{who} missed", "the blow went wide", "{who} found only air")

_HITS = {
    "to-hit.miss": replace(
        _MISS,
        when={
            "action=charge|all-out-attack actor": _BLOW_MISSED,
            "action=throw": ("it fell wide", "{who} missed"),
            **_MISS.when,
        },
    ),
    "unaware-target.unaware": Phrase(
        "{who} is unaware, and cannot react", ("{who} never saw it coming",), minor=True
    ),
    "force-field.stopped": Phrase(
        "{who}'s force field stops the hit",
        ("{who}'s field flared and held", "{who}'s field turned it"),
        contrary=True,
        when={"repeat": ()},
    ),
    "force-field.overloaded": Phrase(
        "{who}'s force field stops the hit, and overloads",
        ("{who}'s field stopped it and burnt out",),
        contrary=True,
    ),
    "force-field.failed": Phrase("{who}'s force field does not stop the hit"),
    "power-field.broke": Phrase(
        "{who}'s power field destroys {whom}'s weapon", ("{whom}'s weapon flew to pieces",)
    ),
    "power-field.held": Phrase("{whom}'s weapon survives the power field"),
    **_tested("toxic", "the toxin", "{who} fought off the toxin", "the toxin took hold of {who}"),
    **_tested("shocking", "the shock", "{who} rode out the shock", "the shock ran through {who}"),
    **_tested("concussive", "the concussion", "{who} kept {their} wits", "{who} reeled"),
    **_tested("flame", "the flames", "{who} did not catch light", "the flames clung to {who}"),
    **_tested("snare", "the snare", "{who} slipped the snare", "the snare closed on {who}"),
    "shocking.tired": Phrase("{who} gains a level of fatigue"),
    "blood-loss.lives": Phrase("{who} is losing blood, but lives"),
    "blood-loss.dies": Phrase("{who} dies of blood loss", ("{who} bled to death",), apart=True),
    "death-by-type.out": Phrase(
        "{whom} is killed",
        ("{whom} fell dead", "{who} killed {whom}", "{whom} fell to {who}"),
    ),
    "death-by-type.survived": Phrase(
        "{whom} survives it", ("{whom} clung to life",), contrary=True
    ),
}

WEAPON_PHRASES = _ACTIONS | _GUNS | _HITS
