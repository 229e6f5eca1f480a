"""Being pushed back by a blow, and keeping one's feet."""

from combat_es.kit import Key, Rule, Sum, Term, stage
from combat_es.systems.inquisitor.checks import derived, half, passes, to_pass
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.stances import ROOTED, SOFT, stance_of

VALUE = Rule("knockback-value", "The knockback value is a tenth of Strength.", "base")
PUSH = Rule(
    "knockback",
    "A fighter is pushed d3 yards by damage of at least the knockback value. "
    "Armour does not count, and a punt counts double.",
    "unchecked",
)
LIMP = Rule(
    "knockback-when-out",
    "A blow that puts a fighter out still pushes them, but there is no test for footing.",
    "reading",
)
ROUNDED = Rule(
    "soft-stance-limit",
    "The tenth of Strength that a soft stance can ride out is the knockback value, rounded to the "
    "nearest: at S 55, 6 yards is not too far.",
    "reading",
)
FALL = Rule("footing", "One who is knocked back tests Strength, or falls prone.", "unchecked")

KNOCKBACK = Key("knockback", "yards of knockback")
FOOTING = Key("footing", "staying upright", sides=100)


def knocks_back(table: Inquisitor, victim: Character, damage: int, is_punt: bool) -> bool:
    force = 2 * damage if is_punt else damage
    return force > 0 and table.options.knockback is not None and force >= _value(victim).total


def knock_back(
    table: Inquisitor, attacker: Character, victim: Character, damage: int, is_punt: bool
) -> None:
    """`damage` is before armour, and before a punt halves it."""
    if not knocks_back(table, victim, damage, is_punt):
        victim.knockback = 0
        table.resolve(PUSH, "", victim)
        return
    if is_punt:
        once = PUSH.term("damage", damage, attacker)
        again = PUSH.term("punt", damage, attacker, f"doubles {damage}")
        table.resolve(PUSH, "", victim, attacker, Sum.of("for knockback", once, again))
    _push(table, attacker, victim)


def _value(victim: Character, rule: Rule = VALUE) -> Sum:
    return derived("knockback value", rule, victim, "S", victim.s, 10)


@stage
def _push(table: Inquisitor, attacker: Character, victim: Character) -> None:
    dice, stance = table.options.knockback, stance_of(victim, attacker)
    value = _value(victim, ROUNDED if stance == "soft" and victim.s % 10 else VALUE)
    assert dice, "knockback is not off"
    terms = table.total(attacker, KNOCKBACK, dice, LIMP if victim.out else PUSH)
    rolled = Sum("yards", (*terms, *table.one_offs(attacker, KNOCKBACK))).at_least(0, PUSH.id)
    yards = rolled.plus(_stance_term(table, victim, stance, rolled.total))
    victim.knockback = yards.total
    outcome = "pushed" if yards.total else "unmoved"
    table.resolve(PUSH, outcome, victim, attacker, value, yards, yards=yards.total)
    if victim.prone or victim.out or not yards.total:
        return
    if stance == "soft" and yards.total > value.total:
        victim.prone = True
        table.resolve(SOFT, "falls", victim, attacker)
        return
    needed = to_pass(table, victim, FOOTING, "to stay upright", FALL.term("S", victim.s, victim))
    victim.prone = not passes(table, victim, FOOTING, needed)
    table.resolve(FALL, "falls" if victim.prone else "stands", victim, attacker)


def _stance_term(table: Inquisitor, victim: Character, stance: str, yards: int) -> Term | None:
    if stance == "soft":
        return SOFT.term("soft stance", yards, victim, f"doubles {yards}")
    if stance == "rooted":
        left = half(table, yards)
        return ROOTED.term("rooted stance", left.value - yards, victim, f"leaves {left.note}")
    return None
