"""Tests on a characteristic, and characteristics' bonuses."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from combat_es import kit
from combat_es.kit import Key, Modifier, NamedSum, Rule, Sum, Target, Term, Tests, Trait, percentile
from combat_es.systems.w40k_rpg.fighter import Character, Rpg

R = TypeVar("R", bound=Hashable)

TESTS = Rule(
    "test",
    "A test passes on a d100 at or under its target. Each whole ten in the margin is a degree, "
    "and only-war counts one more.",
    "base",
)
LIMIT = Rule("modifier-limit", "A test's modifiers total 60 at most, either way.", "base")
FATIGUE = Rule(
    "fatigue",
    "Any fatigue is -10 to tests. More levels than the Toughness Bonus put a fighter out.",
    "base",
)
REROLL = Rule(
    "fate-reroll", "A fate point buys one reroll of a failed test, at the same target.", "base"
)

MOST_MODIFIED = 60
LABELS = {label.lower(): label for label in ("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel")}

TEST = Key("test", "the test", sides=100)
FATE = Key(
    "fate", "whether to spend a fate point on a reroll", choices=("yes", "no"), offers_reroll=True
)

FATIGUED = Trait(
    "fatigue",
    "Any level of it hinders every test",
    "base",
    modifiers=[Modifier(kit.TESTS, -10)],
    rule=FATIGUE,
)


def to_pass(
    table: Rpg,
    named: NamedSum,
    who: Character,
    other: Character | None,
    characteristic: Term,
    *own: Term | None,
    **how: Any,
) -> Sum:
    """A test's target, gathered as by `Table.gather`, with its modifiers capped at 60."""
    return _limited(table.gather(named, who, other, characteristic, *own, **how))


def _limited(needed: Sum) -> Sum:
    modified = needed.total - needed.terms[0].value
    allowed = max(-MOST_MODIFIED, min(modified, MOST_MODIFIED))
    return needed.plus(LIMIT.term(f"beyond the limit of {MOST_MODIFIED}", allowed - modified))


def attempt(
    table: Rpg, who: Character, key: Key, target: Target, read: Callable[[bool, int], R]
) -> R:
    """Make a test, offering a fate point's reroll. `read` gets whether it passed, and the roll."""
    if who.fated:
        who.fated = False
    if not who.fate:
        return percentile.read_test(table, who, key, target, read)
    passed, result = percentile.read_test(
        table, who, key, target, lambda passed, roll: (passed, read(passed, roll))
    )
    if passed or target.needed.total < 1:
        return result
    with table.scope(f"{key.name} reroll"):
        if table.choose(who, FATE, FATE.choices, REROLL, default="no") == "no":
            return result
        who.fate -= 1
        table.resolve(REROLL, "spent", who)
        return percentile.read_test(table, who, key, target, read)


def passes(table: Rpg, who: Character, key: Key, needed: Sum) -> bool:
    if who.fate or who.fated:
        return attempt(table, who, key, Target(needed), lambda passed, roll: passed)
    return percentile.passes(table, who, key, needed)


def degrees_of_failure(
    table: Rpg, who: Character, key: Key, needed: Sum, *, counted: bool = True
) -> int | None:
    """A test's degrees of failure by the edition, or 0 unless `counted`; None if it passed."""
    if not counted:
        return None if passes(table, who, key, needed) else 0
    number = needed.total

    def tens(passed: bool, roll: int) -> int | None:
        return None if passed else percentile.degrees(roll, number)

    failed_by = attempt(table, who, key, Target(needed), tens)
    return None if failed_by is None else failed_by + (table.options.edition == "only-war")


def bonus(rule: Rule, label: str, characteristic: int, who: Character, sign: int = 1) -> Term:
    return rule.term(
        label, sign * percentile.bonus(characteristic), who, f"the tens of {characteristic}"
    )


CALLED_TESTS = Tests(
    LABELS,
    lambda table, who, field, needed: passes(table, who, TEST, _limited(needed)),
    [TEST, FATE],
)
