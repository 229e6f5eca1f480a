"""One attacking figure against one defending figure. Both versions of the rules roll it alike."""

from msgspec.structs import replace

from combat_es.kit import Key, NamedSum, Rule, Sum, Term, stage
from combat_es.kit.bounds import bounds
from combat_es.systems.deathzap.unit import Deathzap, Unit

BOUT = Rule(
    "bout",
    "The attacker's MA die is rolled against the defender's DF die. "
    "The lower loses as many lives as the difference.",
    hits=("won", "lost"),
    hurts=("won", "lost"),
)
TIES = Rule("ties", "A tied bout is rolled again.")

MA = Key("ma", "melee attack")
DF = Key("df", "defence")

ATTACK = NamedSum("attack", "The attacker's result in a bout", keys=[MA], is_test=True)
DEFENCE = NamedSum("defence", "The defender's result in a bout", keys=[DF], is_test=True)

Bonuses = tuple[Term | None, ...]


@stage
def margin(
    table: Deathzap,
    attacker: Unit,
    defender: Unit,
    bout: int,
    to_attack: Bonuses,
    to_defend: Bonuses,
) -> int:
    """The attacker's margin in one bout, which is negative when the defender wins."""
    to_attack, to_defend = modified(table, attacker, defender, to_attack, to_defend)
    _check_can_end(attacker, defender, edge(to_attack, to_defend))
    with table.scope(f"bout {bout}"):
        return table.until_decided(_roll_off, attacker, defender, bout, to_attack, to_defend)


def modified(
    table: Deathzap, attacker: Unit, defender: Unit, to_attack: Bonuses, to_defend: Bonuses
) -> tuple[Bonuses, Bonuses]:
    """The two bonuses, with those of conditions, house rules and the line."""
    return (
        (*to_attack, *table.modifiers(ATTACK, attacker, defender)),
        (*to_defend, *table.modifiers(DEFENCE, defender, attacker)),
    )


def _roll_off(
    table: Deathzap,
    attacker: Unit,
    defender: Unit,
    bout: int,
    to_attack: Bonuses,
    to_defend: Bonuses,
) -> int | None:
    attack = Sum.of("attack", *table.total(attacker, MA, attacker.ma, BOUT), *to_attack)
    defence = Sum.of("defence", *table.total(defender, DF, defender.df, BOUT), *to_defend)
    lead = attack.total - defence.total
    working = _less(attack, defence) if lead >= 0 else _less(defence, attack)
    if not lead:
        table.resolve(TIES, "again", attacker, defender, working, bout=bout)
        return None
    outcome, winner, loser = (
        ("won", attacker, defender) if lead > 0 else ("lost", defender, attacker)
    )
    table.resolve(BOUT, outcome, winner, loser, working, bout=bout, lives=abs(lead))
    return lead


def _less(higher: Sum, lower: Sum) -> Sum:
    """The working of a margin, as in `margin 5 = attack d10 7 - defence d4 2`."""
    terms = (
        replace(
            term,
            label=f"{total.label} {term.label}" if term.die else term.label,
            value=sign * term.value,
        )
        for sign, total in ((1, higher), (-1, lower))
        for term in total.terms
    )
    return Sum("margin", tuple(terms))


def edge(to_attack: Bonuses, to_defend: Bonuses) -> int:
    """What the bonuses come to, in the attacker's favour."""
    return _added(to_attack) - _added(to_defend)


def _added(bonuses: Bonuses) -> int:
    return sum(term.value for term in bonuses if term)


def _check_can_end(attacker: Unit, defender: Unit, bonus: int) -> None:
    ma, df = attacker.ma, defender.df
    lowest, highest = bounds(ma)
    if lowest == highest and bounds(df) == (lowest + bonus, highest + bonus):
        raise TIES.refuses(
            f"{ma} against {df} ties every time, so the rerolls would never end.",
            f"`set` a larger die: ma= for {attacker}, or df= for {defender}.",
        )
