"""What each of the 40 critical effects does. It is imported only when one is applied."""

from collections.abc import Callable

from combat_es.kit import D10, TESTS, Sum, conditions, stage
from combat_es.kit.common_actions import DURATION
from combat_es.model.rulebook import ROUNDS
from combat_es.systems.wfrp2.criticals import EFFECTS, MINUTES, is_weapon_arm, stun
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hands import drop_weapon
from combat_es.systems.wfrp2.healing import AT_RISK, RUINED

Part = Callable[[Wfrp, Character, str], None]
"""One part of an effect, given the table, the victim and the location."""

ROUNDS_A_MINUTE = 6


def _give(table: Wfrp, victim: Character, name: str, rounds: int | None, tests: int = 0) -> None:
    """Give a condition, unless the victim already has it with no end or for longer."""
    left = table.draft.get(victim.id, ROUNDS + name)
    if isinstance(left, int):
        if rounds is not None and left > rounds:
            return
    elif conditions.find(victim, name) or table.draft.get(victim.id, name):
        return
    modifiers = {TESTS: tests} if tests else None
    conditions.give(table, victim, name, rule=EFFECTS, rounds=rounds, modifiers=modifiers)


def becomes(name: str, rounds: int | None = None, *, tests: int = 0) -> Part:
    return lambda table, victim, location: _give(table, victim, name, rounds, tests)


def arm_is(state: str, rounds: int | None = None) -> Part:
    def part(table: Wfrp, victim: Character, location: str) -> None:
        arm = "weapon" if is_weapon_arm(victim, location) else "off"
        _give(table, victim, f"{arm}-arm-{state}", rounds)

    return part


def risks(what: str) -> Part:
    """After the fight the victim may lose `what`, which is on the side that was hit."""

    def part(table: Wfrp, victim: Character, location: str) -> None:
        side = location.rpartition("-")[0]
        _give(table, victim, f"{side} {what}{AT_RISK}".strip(), None)

    return part


def ruined(table: Wfrp, victim: Character, location: str) -> None:
    _give(table, victim, RUINED + location.replace("-", " "), None)


def drops(table: Wfrp, victim: Character, location: str) -> None:
    if is_weapon_arm(victim, location):
        drop_weapon(table, victim)
    elif victim.offhand not in ("none", "shield"):
        _give(table, victim, "off-hand-empty", None)


def armour_damaged(table: Wfrp, victim: Character, location: str) -> None:
    """The armour there loses a point. With none, it is effect 2."""
    if victim.armour[location]:
        victim.armour[location] -= 1
        table.resolve(EFFECTS, "armour", victim, location=location.replace("-", " "))
    else:
        apply(table, victim, location, 2)


def stunned(table: Wfrp, victim: Character, location: str) -> None:
    stun(table, victim, EFFECTS)


def unconscious(table: Wfrp, victim: Character, location: str) -> None:
    minutes = table.roll(victim, DURATION, D10, sum)
    rounds = Sum.of(
        "rounds",
        MINUTES.die(DURATION, "d10 minutes", minutes, victim),
        MINUTES.term("six rounds a minute", minutes * (ROUNDS_A_MINUTE - 1), victim),
    )
    conditions.give(table, victim, "unconscious", rule=EFFECTS, rounds=rounds)
    _give(table, victim, "helpless", rounds.total)


STAGGERED, DAZED = becomes("staggered", 1), becomes("dazed", 1)
HAMPERED, PRONE, HELPLESS = becomes("hampered"), becomes("prone"), becomes("helpless")
BLEEDING, SUDDEN_DEATH = becomes("bleeding"), becomes("sudden-death")
REELING, USELESS = becomes("reeling", 1, tests=-30), arm_is("useless")

TABLE: dict[str, dict[int, list[Part]]] = {
    "arm": {
        1: [drops],
        2: [arm_is("numb", 1)],
        3: [drops, USELESS],
        4: [armour_damaged],
        5: [drops, USELESS],
        6: [drops, USELESS, ruined, BLEEDING, SUDDEN_DEATH],
        7: [drops, USELESS, BLEEDING, SUDDEN_DEATH, risks("hand")],
        8: [drops, USELESS, BLEEDING, SUDDEN_DEATH, risks("forearm")],
    },
    "leg": {
        1: [STAGGERED],
        2: [becomes("limping", 1)],
        3: [becomes("lame")],
        4: [armour_damaged],
        5: [PRONE, REELING],
        6: [HELPLESS, BLEEDING, SUDDEN_DEATH],
        7: [HELPLESS, BLEEDING, SUDDEN_DEATH, risks("foot")],
        8: [HELPLESS, BLEEDING, SUDDEN_DEATH, risks("lower leg")],
    },
    "body": {
        1: [becomes("winded", 1, tests=-20)],
        2: [DAZED],
        3: [HAMPERED],
        4: [armour_damaged],
        5: [PRONE, REELING],
        6: [stunned],
        7: [HELPLESS, BLEEDING, SUDDEN_DEATH],
        8: [PRONE, HELPLESS, becomes("dazed"), SUDDEN_DEATH, risks("use of the legs")],
    },
    "head": {
        1: [STAGGERED],
        2: [DAZED],
        3: [HAMPERED],
        4: [armour_damaged],
        5: [PRONE, REELING],
        6: [stunned],
        7: [unconscious, SUDDEN_DEATH],
        8: [PRONE, HELPLESS, BLEEDING, SUDDEN_DEATH, risks("eye")],
    },
}
"""Effects 9 and 10 kill. If `kills-at` spares the victim, they count as 8."""


@stage
def apply(table: Wfrp, victim: Character, location: str, effect: int) -> None:
    for part in TABLE[location.rpartition("-")[2]][min(effect, 8)]:
        part(table, victim, location)
