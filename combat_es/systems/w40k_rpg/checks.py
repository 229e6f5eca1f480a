"""Tests on a characteristic, and characteristics' bonuses."""

from combat_es.kit import Rule, Sum, Term, percentile
from combat_es.systems.w40k_rpg.fighter import Character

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


def to_pass(label: str, who: Character, characteristic: Term, *modifiers: Term | None) -> Sum:
    """A test's target: the characteristic, plus the modifiers and fatigue, capped at 60."""
    needed = Sum.of(label, characteristic, *modifiers, FATIGUE.when(who.fatigue, "fatigue", -10))
    modified = needed.total - characteristic.value
    allowed = max(-MOST_MODIFIED, min(modified, MOST_MODIFIED))
    return needed.plus(LIMIT.term(f"beyond the limit of {MOST_MODIFIED}", allowed - modified))


def bonus(rule: Rule, label: str, characteristic: int, who: Character, sign: int = 1) -> Term:
    return rule.term(
        label, sign * percentile.bonus(characteristic), who, f"the tens of {characteristic}"
    )
