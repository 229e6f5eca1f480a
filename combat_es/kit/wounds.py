"""Working that is the same in every system that counts wounds."""

from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Rule
from combat_es.model.arithmetic import Sum


def wounds_lost(
    rule: Rule, damage: Sum, lost: int, attacker: Fighter | None, victim: Fighter
) -> tuple[Sum, ...]:
    """The sums to show for a hit: its damage and, if the wounds ran out, the wounds lost."""
    total = damage.total
    if lost in (0, total):
        return (damage,)
    return damage, Sum.of(
        "wounds lost",
        rule.term("damage", total, attacker),
        rule.term("beyond the wounds left", lost - total, victim),
    )
