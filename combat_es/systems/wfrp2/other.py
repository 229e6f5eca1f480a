"""Readying, reloading, and whatever else the referee allows."""

from combat_es.kit import FIGHTER, Action, Argument, Number, OneOf, Sum
from combat_es.kit.turns import FREE, FULL, HALF
from combat_es.systems.wfrp2.checks import FORTUNE, TEST, TESTS, degrees, wins_opposed
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.turn import Deed, paying

COSTS = {"half": HALF, "full": FULL, "free": FREE}
LABELS = {"ws": "WS", "bs": "BS", "s": "S", "t": "T", "ag": "Ag"}

COST = Argument("cost", OneOf(*COSTS), "How long it takes", "half")
CHARACTERISTIC = Argument("test", OneOf(*LABELS), "The characteristic to test")
TARGET = Argument("needs", Number(0), "The number to test against, for any other characteristic")
OPPONENT = Argument("against", FIGHTER, "Who opposes the test")


@Action(
    "ready",
    "Draws a weapon or gets out an item. With with=, that weapon is now in hand.",
    "base",
    cost="half",
    text=True,
)
def ready(table: Wfrp, act: Deed) -> None:
    with paying(table, act, HALF):
        if act.line.weapon:
            act.who.weapon = act.who.wielded
        table.resolve(ready.rule, "", act.who)


@Action(
    "reload", "Reloads, in the time that the weapon takes.", "base", cost="cost=", arguments=[COST]
)
def reload(table: Wfrp, act: Deed) -> None:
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
def other(table: Wfrp, act: Deed) -> None:
    who, tested, opponent_id = act.who, act.get(CHARACTERISTIC), act.get(OPPONENT)
    if opponent_id and (not tested or opponent_id == who.id):
        raise other.rule.refuses("against= needs another fighter, and test= to say on what.")
    with paying(table, act, COSTS[act[COST]]):
        if tested and opponent_id:
            opponent = table.fighter(opponent_id)
            if opponent.out:
                raise other.rule.refuses(f"{opponent} is out of the fight.")
            his, theirs = _needed(who, tested).plus(act.mod), _needed(opponent, tested)
            won = wins_opposed(table, who, his, opponent, theirs)
            table.resolve(other.rule, "won" if won else "lost", who, opponent)
        elif tested:
            _test(table, who, _needed(who, tested).plus(act.mod))
        elif (number := act.get(TARGET)) is not None:
            _test(table, who, Sum.of("to succeed", other.rule.term("given", number, who), act.mod))


def _needed(who: Character, characteristic: str) -> Sum:
    value: int = getattr(who, characteristic)
    return Sum.of("to succeed", TESTS.term(LABELS[characteristic], value, who))


def _test(table: Wfrp, who: Character, needed: Sum) -> None:
    if (margin := degrees(table, who, needed)) is None:
        table.resolve(TESTS, "failed", who)
    else:
        table.resolve(TESTS, "passed", who, degrees=margin)
