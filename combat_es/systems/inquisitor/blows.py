"""One blow, from the choice of a defence to what a hit does."""

from typing import Literal, NamedTuple

from combat_es.kit import Key, Rule, Sum, Term, stage
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.checks import nearest, passed_by, read_test
from combat_es.systems.inquisitor.defences import OPENING, Guard
from combat_es.systems.inquisitor.disarming import Grip, try_grip, wrench
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.injury import injure
from combat_es.systems.inquisitor.modifiers import for_reach

TO_HIT = Rule("to-hit", "Every blow is a test on WS, with its modifiers.")

HIT = Key("hit", "the attack", sides=100)

HARMFUL = ("attack", "punt")

Result = Literal["over", "riposte", "hit", "critical"] | Grip


class Hit(NamedTuple):
    """A roll that hit. What this blow has no use for is left at zero."""

    margin: int
    roll: int
    is_critical: bool


def strike(
    table: Inquisitor, attacker: Character, defender: Character, blow: str, mod: Term | None
) -> bool:
    """Settle a blow that has been paid for, and say whether it earned the defender a riposte."""
    is_open = attacker.feinted == defender.id
    attacker.feinted, attacker.busy_hand = None, "weapon"
    skill, reach = TO_HIT.term("WS", attacker.ws, attacker), for_reach(attacker, defender)
    needed = table.gather(sums.TO_HIT, attacker, defender, skill, reach, mod, tags=(blow,))
    table.resolve(OPENING, "used" if is_open else "", attacker, defender)
    defence = Guard(table, defender, attacker, is_open).choose()
    result = _cross_blades(table, attacker, defender, blow, defence, needed, is_open)
    if isinstance(result, Grip):
        wrench(table, attacker, defender, result)
    elif result in ("hit", "critical"):
        injure(table, attacker, defender, blow, result == "critical")
    return result == "riposte"


@stage
def _cross_blades(
    table: Inquisitor,
    attacker: Character,
    defender: Character,
    blow: str,
    defence: str,
    needed: Sum,
    is_open: bool,
) -> Result:
    """Everything short of what a hit does. A sidestep or a dodge comes first, and is then over."""
    if defence in ("sidestep", "dodge"):
        guard = Guard(table, defender, attacker, is_open)
        needed = needed.plus(guard.sidestep() if defence == "sidestep" else guard.dodge())
        defence = "none"
    return _swing(table, attacker, defender, blow, defence, needed, is_open)


@stage
def _swing(
    table: Inquisitor,
    attacker: Character,
    defender: Character,
    blow: str,
    defence: str,
    needed: Sum,
    is_open: bool,
) -> Result:
    """The roll to hit, and then any block or parry."""
    hit = _roll_to_hit(table, attacker, blow, defence, needed)
    table.resolve(TO_HIT, "hit" if hit else "miss", attacker, defender)
    if hit is None:
        return "over"

    if defence in ("block", "parry"):
        guard = Guard(table, defender, attacker, is_open)
        met = guard.block(hit.margin) if defence == "block" else guard.parry(hit.margin)
        if met != "failed":
            return "riposte" if met == "riposte" else "over"

    if blow in HARMFUL:
        return "critical" if hit.is_critical else "hit"
    if blow == "disarm":
        return try_grip(table, attacker, defender, hit.margin, hit.roll)
    attacker.feinted = defender.id
    table.resolve(OPENING, "made", attacker, defender)
    return "over"


def _roll_to_hit(
    table: Inquisitor, attacker: Character, blow: str, defence: str, needed: Sum
) -> Hit | None:
    target = needed.total
    uses_roll = blow == "disarm"
    uses_margin = uses_roll or defence in ("block", "parry")
    critical_on = nearest(target, table.options.critical_part) if blow in HARMFUL else 0

    def hit(passed: bool, roll: int) -> Hit | None:
        if not passed:
            return None
        margin = passed_by(target, roll) if uses_margin else 0
        return Hit(margin, roll if uses_roll else 0, roll <= critical_on)

    return read_test(table, attacker, HIT, needed, hit)
