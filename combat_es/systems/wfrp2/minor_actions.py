"""Readying, reloading, and whatever else the referee allows."""

import re

from combat_es import kit
from combat_es.errors import listed
from combat_es.kit import FIGHTER, Act, Action, Argument, Number, OneOf, Sum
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
from combat_es.systems.wfrp2.turn import AGAINST, CLASH_KEYS, loses_clash, paying

COSTS = {"half": HALF, "full": FULL, "free": FREE}

COST = Argument("cost", OneOf(*COSTS), "How long it takes", "half", referee=True)
CHARACTERISTIC = Argument("test", OneOf(*LABELS), "The characteristic to test")
TARGET = Argument(
    "needs", Number(0), "The number to test against, for any other characteristic", referee=True
)
OPPONENT = Argument(
    "against", FIGHTER, "Who opposes the test; without test=, a rival who has also delayed"
)


@Action(
    "ready",
    "Draws a weapon or gets out an item. A weapon of the fighter's that the line names is then "
    "in hand.",
    "base",
    cost="half",
    text=True,
    keys=CLASH_KEYS,
    arguments=[AGAINST],
)
def ready(table: Wfrp, act: Act[Character]) -> None:
    who = act.who
    weapon = who.wielded if act.line.weapon else _weapon_named(who, act.line.text)
    if loses_clash(table, act):
        return
    with paying(table, act, HALF):
        if weapon:
            who.weapon = weapon
            table.resolve(ready.rule, "drawn", who, weapon=weapon)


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
    "reload",
    "Reloads, in the time that the weapon takes.",
    "base",
    cost="cost=",
    keys=CLASH_KEYS,
    arguments=(COST, AGAINST),
)
def reload(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act):
        return
    with paying(table, act, COSTS[act[COST]]):
        table.resolve(reload.rule, "", act.who)


@Action(
    "other",
    "Anything else. The referee says how long it takes, and whether it needs a test, "
    "plain or opposed.",
    cost="cost=",
    text=True,
    keys=(TEST, FORTUNE),
    arguments=(COST, CHARACTERISTIC, TARGET, OPPONENT),
)
def other(table: Wfrp, act: Act[Character]) -> None:
    who, tested, opponent_id = act.who, act.get(CHARACTERISTIC), act.get(OPPONENT)
    if opponent_id == who.id:
        raise other.rule.refuses("against= needs another fighter.", "Name who opposes the test.")
    if not tested and loses_clash(table, act, tested=act.get(TARGET) is not None):
        return
    with paying(table, act, COSTS[act[COST]]):
        if tested and opponent_id:
            opponent = table.fighter(opponent_id)
            if opponent.out:
                raise other.rule.refuses(f"{opponent} is out of the fight.", "Leave out against=.")
            his = needed_for(table, who, tested, against=opponent).plus(act.mod)
            theirs = needed_for(table, opponent, tested, against=who)
            who.succeeded = wins_opposed(table, who, his, opponent, theirs)
            table.resolve(other.rule, "won" if who.succeeded else "lost", who, opponent)
        elif tested:
            _test(table, who, needed_for(table, who, tested).plus(act.mod))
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
