"""Tests on a characteristic: plain, opposed, and rolled again with fortune."""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from combat_es import kit
from combat_es.kit import D100, Key, Rule, Sum, percentile
from combat_es.systems.wfrp2.fighter import Character, Wfrp

R = TypeVar("R", bound=Hashable)

TESTS = Rule(
    "test",
    "A test passes on a d100 at or under its target; no roll is automatic. "
    "Each whole ten in the margin is a degree.",
    "base",
)
OPPOSED = Rule("opposed", "In an opposed test a sole success wins, and then more degrees.", "base")
OPPOSED_TIE = Rule(
    "opposed-tie",
    "If both fail, or their degrees are equal, it is a stalemate or both roll again.",
    "unchecked",
)
REROLL = Rule(
    "fortune-reroll",
    "A fortune point buys one reroll of a failed test, at the same target.",
    "base",
)

TEST = Key("test", "the test", sides=100)
FORTUNE = Key(
    "fortune",
    "whether to spend a fortune point on a reroll",
    choices=("yes", "no"),
    offers_reroll=True,
)

LABELS = {
    "ws": "WS",
    "bs": "BS",
    "s": "S",
    "t": "T",
    "ag": "Ag",
    "int": "Int",
    "wp": "WP",
    "fel": "Fel",
}


def needed_for(
    table: Wfrp,
    who: Character,
    field: str,
    rule: Rule = TESTS,
    *,
    against: Character | None = None,
    label: str = "",
    tag: str = "",
) -> Sum:
    """The number for a test on a characteristic, with the modifiers to all tests.

    `tag` names the occasion, for a modifier that applies only to it.
    """
    own = rule.term(LABELS[field], getattr(who, field), who)
    return table.gather(kit.TESTS, who, against, own, tags=(field, tag), label=label)


def attempt(
    table: Wfrp,
    who: Character,
    key: Key,
    needed: Sum,
    read: Callable[[int], R],
    mishaps: Mapping[int, R] | None = None,
) -> R | None:
    """Make a test, offering a fortune reroll. Returns `read(roll)`, or None if it fails.

    A roll among the `mishaps` fails whatever was needed, and returns its value there.
    """

    def reading(passed: bool, roll: int) -> R | None:
        if mishaps and roll in mishaps:
            return mishaps[roll]
        return read(roll) if passed else None

    result = percentile.read_test(table, who, key, needed, reading)
    has_failed = result is None or (mishaps and result in mishaps.values())
    if not has_failed or not who.fortune or needed.total < 1:
        return result
    with table.scope(f"{key.name} reroll"):
        if table.choose(who, FORTUNE, ("yes", "no"), REROLL, default="no") == "no":
            return result
        who.fortune -= 1
        table.resolve(REROLL, "spent", who)
        return percentile.read_test(table, who, key, needed, reading)


def passes(table: Wfrp, who: Character, key: Key, needed: Sum) -> bool:
    return attempt(table, who, key, needed, lambda roll: True) is not None


def degrees(table: Wfrp, who: Character, needed: Sum) -> int | None:
    """The degrees of success, or None for a failure."""
    target = needed.total
    return attempt(table, who, TEST, needed, lambda roll: percentile.degrees(roll, target))


def wins_opposed(table: Wfrp, who: Character, his: Sum, other: Character, theirs: Sum) -> bool:
    if max(his.total, theirs.total) < 1:
        table.resolve(OPPOSED_TIE, "stalemate", who, other)
        return False
    return table.until_decided(_opposed, who, his, other, theirs)


def _opposed(table: Wfrp, who: Character, his: Sum, other: Character, theirs: Sum) -> bool | None:
    mine = degrees(table, who, his)
    if _is_beyond_reply(table, mine, theirs):
        table.roll(other, TEST, D100, lambda faces: None)
        table.resolve(OPPOSED, "failed" if mine is None else "unmatched", who, other)
        return mine is not None
    others = degrees(table, other, theirs)
    if mine == others:
        again = table.options.opposed_tie == "reroll"
        table.resolve(OPPOSED_TIE, "again" if again else "stalemate", who, other)
        return None if again else False
    won = others is None or (mine is not None and mine > others)
    winner, loser = (who, other) if won else (other, who)
    if mine is None or others is None:
        table.resolve(OPPOSED, "alone", winner, loser)
    else:
        table.resolve(
            OPPOSED, "better", winner, loser, more=max(mine, others), less=min(mine, others)
        )
    return won


def _is_beyond_reply(table: Wfrp, mine: int | None, theirs: Sum) -> bool:
    """Whether the first roll decides an opposed test, whatever the opponent rolls."""
    if mine is None:
        return table.options.opposed_tie == "stalemate"
    return theirs.total < 1 or mine > percentile.degrees(1, theirs.total)
