"""One attacking figure against one defending figure. Both versions of the rules roll it alike."""

from combat_es.kit import Key, Rule, Sum, Term, stage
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

MA = Key("ma", "the attacking figure's die")
DF = Key("df", "the defending figure's die")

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
    """What the attacker wins the bout by: less than nothing when the defender wins."""
    _check_can_end(attacker, defender, _added(to_attack) - _added(to_defend))
    with table.scope(f"bout {bout}"):
        return table.until_decided(_roll_off, attacker, defender, bout, to_attack, to_defend)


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
    if not lead:
        table.resolve(TIES, "again", attacker, defender, attack, defence, bout=bout)
        return None
    outcome, winner, loser = (
        ("won", attacker, defender) if lead > 0 else ("lost", defender, attacker)
    )
    table.resolve(BOUT, outcome, winner, loser, attack, defence, bout=bout, lives=abs(lead))
    return lead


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
