"""`melee=unit`: every bout is rolled, and then each unit's lost lives are pooled."""

from msgspec.structs import replace

from combat_es.kit import Harm, Health, Rule, Sum, Term, stage
from combat_es.kit.common import HEALING, HURTING
from combat_es.systems.deathzap.bouts import margin
from combat_es.systems.deathzap.unit import Deathzap, Unit, check_wiped_out

CASUALTIES = Rule(
    "casualties",
    "New rules: a unit's lost lives are pooled. Every LV of them kills a figure, "
    "and the rest stay on the unit.",
)
RETREAT = Rule("retreat", "New rules: the unit that lost more lives retreats 6 inches.")
DRAW = Rule(
    "draw",
    "New rules: after equal losses both units hold, unless `draw` names one to retreat.",
    "reading",
)

RETREAT_INCHES = 6


@stage
def fight(table: Deathzap, attacker: Unit, defender: Unit, bouts: int, mod: Term | None) -> None:
    attacker_lost, defender_lost = table.fold(
        _add_bout, range(1, bouts + 1), (0, 0), attacker, defender, mod
    )
    dead = {
        defender: _take_casualties(table, defender, defender_lost),
        attacker: _take_casualties(table, attacker, attacker_lost),
    }
    attacker.retreat = defender.retreat = 0
    if attacker_lost == defender_lost:
        _draw(table, attacker, defender, attacker_lost)
        return
    loser, winner = (attacker, defender) if attacker_lost > defender_lost else (defender, attacker)
    if loser.out:
        table.resolve(RETREAT)
        return
    loser.retreat = RETREAT_INCHES
    fewer, more = sorted((attacker_lost, defender_lost))
    losses = {"more": more, "fewer": fewer, "dead": dead[loser], "cost": dead[winner]}
    table.resolve(RETREAT, "beaten", loser, winner, inches=RETREAT_INCHES, **losses)


def _add_bout(
    table: Deathzap,
    so_far: tuple[int, int],
    bout: int,
    attacker: Unit,
    defender: Unit,
    mod: Term | None,
) -> tuple[int, int]:
    """The lives that the attacker and the defender have lost, after one more bout."""
    attacker_lost, defender_lost = so_far
    lead = margin(table, attacker, defender, bout, (mod,), ())
    return attacker_lost + max(0, -lead), defender_lost + max(0, lead)


@stage
def _take_casualties(table: Deathzap, unit: Unit, lives: int) -> int:
    """Apply a unit's lost lives, and return how many figures they kill."""
    pool = lives + unit.lost
    dead = min(unit.figures, pool // unit.lv) if pool else 0
    if not lives and not dead:
        return 0
    of_the_dead = CASUALTIES.term(
        "lives of the dead", dead * unit.lv, unit, f"{dead} x LV {unit.lv}"
    )
    over = Sum.of(
        "wasted" if dead == unit.figures else "carried over",
        CASUALTIES.term("lost now", lives),
        CASUALTIES.term("lost before", unit.lost, unit),
        replace(of_the_dead, value=-of_the_dead.value),
    )
    working = over if over.total or unit.lost else Sum.of("lives", of_the_dead)
    if dead == unit.figures:
        lives = max(0, lives - over.total)
    unit.figures -= dead
    unit.lost, unit.lost_by_figure = over.total if unit.figures else 0, ()
    outcome = "dead" if dead else "hurt"
    table.resolve(CASUALTIES, outcome, unit, None, working, lives=lives, dead=dead)
    check_wiped_out(table, unit)
    return dead


def _draw(table: Deathzap, attacker: Unit, defender: Unit, lives: int) -> None:
    gives_way = {"attacker": attacker, "defender": defender}.get(table.options.draw)
    if gives_way and not gives_way.out:
        gives_way.retreat = RETREAT_INCHES
        table.resolve(DRAW, "retreats", gives_way, lives=lives, inches=RETREAT_INCHES)
    elif attacker.out or defender.out:
        table.resolve(DRAW)
    else:
        table.resolve(DRAW, "holds", attacker, defender, lives=lives)


class Lives(Health):
    """Damage from no weapon is lives, pooled as under the new rules. No dead figure is healed."""

    def hurt(self, table: Deathzap, victim: Unit, harm: Harm) -> None:
        lives = harm.amount.total
        outcome = "lives" if lives else "unharmed"
        table.resolve(HURTING, outcome, harm.by, victim, harm.amount, lives=lives)
        _take_casualties(table, victim, lives)

    def heal(self, table: Deathzap, patient: Unit, amount: Sum) -> None:
        gained = min(amount.total, patient.lost)
        if gained:
            patient.lost, patient.lost_by_figure = patient.lost - gained, ()
        table.resolve(HEALING, "gains" if gained else "none", patient, None, amount, gained=gained)
