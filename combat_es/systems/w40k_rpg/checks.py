"""Tests on a characteristic, and characteristics' bonuses."""

from typing import Any

from combat_es import kit
from combat_es.kit import Key, Modifier, NamedSum, Rule, Sum, Term, Tests, Trait, percentile
from combat_es.systems.w40k_rpg.fighter import Character, Rpg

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

MOST_MODIFIED = 60
LABELS = {label.lower(): label for label in ("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel")}

TEST = Key("test", "the test", sides=100)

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


def bonus(rule: Rule, label: str, characteristic: int, who: Character, sign: int = 1) -> Term:
    return rule.term(
        label, sign * percentile.bonus(characteristic), who, f"the tens of {characteristic}"
    )


CALLED_TESTS = Tests(
    LABELS,
    lambda table, who, field, needed: percentile.passes(table, who, TEST, _limited(needed)),
    [TEST],
)
