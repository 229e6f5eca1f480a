"""Readying, and whatever else the referee allows."""

import re

from combat_es import kit
from combat_es.errors import listed
from combat_es.kit import (
    FIGHTER,
    FLAG,
    Act,
    Action,
    Argument,
    Number,
    Offer,
    OneOf,
    Sum,
    conditions,
)
from combat_es.kit.turns import FREE, FULL, HALF
from combat_es.spelling import folded, quote
from combat_es.systems.wfrp2.checks import (
    FORTUNE,
    LABELS,
    TEST,
    TESTS,
    degrees,
    needed_for,
    wins_opposed,
)
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.talents import QUICK_DRAW
from combat_es.systems.wfrp2.turn import (
    AGAINST,
    CLASH_KEYS,
    loses_clash,
    paying,
    round_of_free_action,
)

COSTS = {"half": HALF, "full": FULL, "free": FREE}

COST = Argument("cost", OneOf(*COSTS), "How long it takes", "half", referee=True)
CHARACTERISTIC = Argument("test", OneOf(*LABELS), "The characteristic to test")
TARGET = Argument(
    "needs", Number(0), "The number to test against, for any other characteristic", referee=True
)
GRAPPLE = Argument("grapple", FLAG, "The test is part of a grapple", False, referee=True)
OPPONENT = Argument(
    "against", FIGHTER, "Who opposes the test; without test=, a rival who has also delayed"
)


def _weapons_to_draw(who: Character) -> list[str]:
    return [
        each for each in who.weapons if each != "unarmed" and (each != who.wielded or who.disarmed)
    ]


@Action(
    "ready",
    "Draws a weapon or gets out an item. A weapon of the fighter's that the line names is then "
    "in hand. With none named, it picks up one that was dropped.",
    "base",
    cost="half",
    text=True,
    keys=CLASH_KEYS,
    arguments=[AGAINST],
    offer=Offer(asks="What is readied?", answers=_weapons_to_draw),
)
def ready(table: Wfrp, act: Act[Character]) -> None:
    who = act.who
    weapon = who.wielded if act.line.weapon else _weapon_named(who, act.line.text)
    if loses_clash(table, act):
        return
    is_quick = QUICK_DRAW.is_on(who) and who.drew_in < round_of_free_action(table)
    with paying(table, act, FREE if is_quick else HALF):
        if is_quick:
            who.drew_in = round_of_free_action(table)
            table.resolve(QUICK_DRAW.rule, "free", who)
        if weapon:
            who.weapon, who.disarmed = weapon, False
            table.resolve(ready.rule, "drawn", who, weapon=weapon)
        elif who.disarmed or who.off_hand_empty:
            conditions.end(table, who, "disarmed" if who.disarmed else "off-hand-empty")


def _weapon_named(who: Character, text: str) -> str | None:
    """The fighter's weapon that the text names, as in "knife" or "swaps the bow for a knife"."""
    words = folded(text)
    if words in who.weapons:
        return words
    named = [each for each in who.weapons if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", words)]
    named = [each for each in named if not any(each in other for other in named if other != each)]
    others = [each for each in named if each != who.wielded]
    if len(others) > 1:
        raise ready.rule.refuses(
            f"That names more than one of {who}'s weapons.",
            f"Say which is in hand: {listed(f'with={quote(each)}' for each in others)}.",
        )
    return others[0] if others else None


@Action(
    "other",
    "Anything else. The referee says how long it takes, and whether it needs a test, "
    "plain or opposed.",
    cost="cost=",
    text=True,
    keys=(TEST, FORTUNE),
    arguments=(COST, CHARACTERISTIC, TARGET, OPPONENT, GRAPPLE),
)
def other(table: Wfrp, act: Act[Character]) -> None:
    who, tested, opponent_id = act.who, act.get(CHARACTERISTIC), act.get(OPPONENT)
    if opponent_id == who.id:
        raise other.rule.refuses("against= needs another fighter.", "Name who opposes the test.")
    if not tested and loses_clash(table, act, tested=act.get(TARGET) is not None):
        return
    tag = "grapple" if act[GRAPPLE] else ""
    with paying(table, act, COSTS[act[COST]]):
        if tested and opponent_id:
            opponent = table.fighter(opponent_id)
            if opponent.out:
                raise other.rule.refuses(f"{opponent} is out of the fight.", "Leave out against=.")
            his = needed_for(table, who, tested, against=opponent, tag=tag).plus(act.mod)
            theirs = needed_for(table, opponent, tested, against=who, tag=tag)
            who.succeeded = wins_opposed(table, who, his, opponent, theirs)
            table.resolve(other.rule, "won" if who.succeeded else "lost", who, opponent)
        elif tested:
            _test(table, who, needed_for(table, who, tested, tag=tag).plus(act.mod))
        elif (number := act.get(TARGET)) is not None:
            given = other.rule.term("given", number, who)
            _test(table, who, table.gather(kit.TESTS, who, None, given, act.mod))


def _test(table: Wfrp, who: Character, needed: Sum) -> None:
    margin = degrees(table, who, needed)
    who.succeeded = margin is not None
    if margin is None:
        table.resolve(TESTS, "failed", who)
    else:
        table.resolve(TESTS, "passed", who, degrees=margin)
