"""`melee=figure`: each bout is settled between its two figures before the next is fought.

Figures are numbered from 1 among those standing when the combat begins, and attacking figure 2
fights bout 2.
"""

from combat_es.kit import Rule, Sum, stage
from combat_es.systems.deathzap.bouts import margin
from combat_es.systems.deathzap.melee import Melee, bonuses
from combat_es.systems.deathzap.typed_faces import set_faces_aside
from combat_es.systems.deathzap.unit import Deathzap, Unit, check_wiped_out

LIVES = Rule(
    "figure-lives",
    "Old rules: lost lives are counted figure by figure. LV of them kill, and any more are wasted.",
)
BACKING_AWAY = Rule(
    "backing-away",
    "Old rules: a loser that lives backs away 1 inch, through friends if need be, or dies if "
    "enemies are in the way. Bouts against a figure that has gone are not fought, and "
    "faces typed for them go unused.",
)
SHARING_OUT = Rule(
    "sharing-out",
    "Old rules: lost lives that belong to no figure yet, as after a `set` or the new rules, "
    "go on figure 1, then figure 2, and so on, killing none.",
    "reading",
)

BACK_AWAY_INCHES = 1


Losers = tuple[tuple[int, int], ...]
"""Those of a unit's figures that have lost a bout: the number of each, and its lost lives."""


@stage
def fight(table: Deathzap, melee: Melee) -> None:
    if (highest := max(melee.targets)) > (figures := melee.defender.figures):
        raise LIVES.refuses(
            f"There is no figure {highest} in {melee.defender}.",
            f"Those still standing are numbered afresh for each combat, from 1 to {figures}.",
        )
    nobody: tuple[Losers, Losers] = (), ()
    attackers, defenders = table.fold(_add_bout, range(1, len(melee.targets) + 1), nobody, melee)
    _apply_losses(table, melee.defender, defenders)
    _apply_losses(table, melee.attacker, attackers)


def _add_bout(
    table: Deathzap, so_far: tuple[Losers, Losers], bout: int, melee: Melee
) -> tuple[Losers, Losers]:
    """The attacker's and the defender's losers, after one more bout."""
    attackers, defenders = so_far
    target = melee.targets[bout - 1]
    if target in dict(defenders):
        set_faces_aside(table, melee, bout, set(dict(defenders)))
        table.resolve(BACKING_AWAY, "unfought", melee.defender, bout=bout, figure=target)
        return so_far
    attacker, defender = _bout(table, melee, bout)
    return attackers + attacker, defenders + defender


@stage
def _bout(table: Deathzap, melee: Melee, bout: int) -> tuple[Losers, Losers]:
    target = melee.targets[bout - 1]
    lead = margin(table, melee.attacker, melee.defender, bout, *bonuses(melee, bout))
    if lead > 0:
        return (), (_lose(table, melee, melee.defender, target, lead),)
    return (_lose(table, melee, melee.attacker, bout, -lead),), ()


def _lose(table: Deathzap, melee: Melee, unit: Unit, figure: int, lives: int) -> tuple[int, int]:
    """The figure's number and the lives it has now lost, which for the dead is all of them."""
    before = _lost_by_figure(unit)[figure - 1]
    rule = SHARING_OUT if unit.figures > 1 and not unit.lost_by_figure else LIVES
    left = Sum.of(
        "lives left",
        LIVES.term("LV", unit.lv, unit),
        rule.term("lost before", -before, unit),
        LIVES.term("this bout", -lives),
    )
    if left.total <= 0:
        table.resolve(LIVES, "dies", unit, None, left, figure=figure)
        return figure, unit.lv
    if unit.id in melee.blocked:
        table.resolve(BACKING_AWAY, "blocked", unit, figure=figure)
        return figure, unit.lv
    table.resolve(BACKING_AWAY, "backs", unit, None, left, figure=figure, inches=BACK_AWAY_INCHES)
    return figure, before + lives


def _lost_by_figure(unit: Unit) -> list[int]:
    """The lost lives of each standing figure."""
    known = [*unit.lost_by_figure, *[0] * unit.figures][: unit.figures]
    most = unit.lv - 1
    if sum(known) == unit.lost:
        return [min(lost, most) for lost in known]
    return [max(0, min(unit.lost - most * earlier, most)) for earlier in range(unit.figures)]


@stage
def _apply_losses(table: Deathzap, unit: Unit, losers: Losers) -> None:
    unit.retreat = BACK_AWAY_INCHES if any(lost < unit.lv for _, lost in losers) else 0
    table.resolve(BACKING_AWAY)
    if not losers:
        return
    by_figure = dict(enumerate(_lost_by_figure(unit), 1)) | dict(losers)
    standing = tuple(lost for lost in by_figure.values() if lost < unit.lv)
    dead, hurt = unit.figures - len(standing), sum(lost > 0 for lost in standing)
    unit.figures, unit.lost = len(standing), sum(standing)
    unit.lost_by_figure = standing if hurt and len(standing) > 1 else ()
    if dead:
        table.resolve(LIVES, "toll", unit, dead=dead, hurt=hurt)
    else:
        table.resolve(LIVES)
    check_wiped_out(table, unit)
