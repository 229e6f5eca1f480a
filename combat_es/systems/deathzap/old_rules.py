"""`melee=figure`: each bout is settled between its two figures before the next is fought.

Figures are numbered from 1 among those standing when the combat begins, and attacking figure 2
fights bout 2.
"""

from typing import NamedTuple

from combat_es.kit import Rule, Sum, Term, stage
from combat_es.systems.deathzap.bouts import margin
from combat_es.systems.deathzap.unit import Deathzap, Unit, check_wiped_out

OUTNUMBERING = Rule(
    "outnumbering", "Old rules: a figure adds 1 for each further enemy that touches its opponent."
)
LIVES = Rule(
    "figure-lives",
    "Old rules: each figure keeps its own lost lives and dies at its LV. Any more are wasted.",
)
BACKING_AWAY = Rule(
    "backing-away",
    "Old rules: a loser that lives backs away 1 inch, through friends if need be, or dies if "
    "enemies are in the way. Bouts against a figure that has gone are not fought.",
)
SHARING_OUT = Rule(
    "sharing-out",
    "Old rules: lost lives that belong to no figure yet, as after a `set` or the new rules, "
    "go on figure 1, then figure 2, and so on, killing none.",
    "reading",
)

BACK_AWAY_INCHES = 1


class Melee(NamedTuple):
    """A combat as it was declared. `targets` and `contacts` have a number for each bout."""

    attacker: Unit
    defender: Unit
    targets: tuple[int, ...]
    contacts: tuple[int, ...]
    blocked: str | None
    mod: Term | None


Losers = tuple[tuple[int, int], ...]
"""Those of a unit's figures that have lost a bout: the number of each, and its lost lives."""


def fight(table: Deathzap, melee: Melee) -> None:
    if (highest := max(melee.targets)) > (figures := melee.defender.figures):
        raise LIVES.refuses(
            f"There is no figure {highest} in {melee.defender}.",
            f"Those still standing are numbered afresh for each combat, from 1 to {figures}.",
        )
    attackers, defenders = _fight_bouts(table, melee, len(melee.targets))
    _count_the_cost(table, melee.defender, defenders)
    _count_the_cost(table, melee.attacker, attackers)


@stage
def _fight_bouts(table: Deathzap, melee: Melee, bouts: int) -> tuple[Losers, Losers]:
    """The attacker's and the defender's losers in the first so many bouts."""
    if not bouts:
        return (), ()
    attackers, defenders = _fight_bouts(table, melee, bouts - 1)
    target = melee.targets[bouts - 1]
    if target in dict(defenders):
        table.resolve(BACKING_AWAY, "unfought", melee.defender, bout=bouts, figure=target)
    elif (lead := _margin(table, melee, bouts)) > 0:
        defenders += (_lose(table, melee, melee.defender, target, lead),)
    else:
        attackers += (_lose(table, melee, melee.attacker, bouts, -lead),)
    return attackers, defenders


def _margin(table: Deathzap, melee: Melee, bout: int) -> int:
    # Those who fought this target earlier all lost, so only those still to fight are touching it.
    helpers = melee.targets[bout:].count(melee.targets[bout - 1])
    to_attack = (OUTNUMBERING.term("outnumbering", helpers), melee.mod)
    to_defend = (OUTNUMBERING.term("outnumbering", melee.contacts[bout - 1]),)
    return margin(table, melee.attacker, melee.defender, bout, to_attack, to_defend)


def _lose(table: Deathzap, melee: Melee, unit: Unit, figure: int, lives: int) -> tuple[int, int]:
    """The figure's number and the lives it has now lost, which for the dead is all of them."""
    before = _lost_by_figure(unit)[figure - 1]
    rule = LIVES if unit.lost_by_figure or unit.figures == 1 else SHARING_OUT
    left = Sum.of(
        "lives left",
        LIVES.term("LV", unit.lv, unit),
        rule.term("lost before", -before, unit),
        LIVES.term("this bout", -lives),
    ).at_least(0, LIVES.id)
    if not left.total:
        table.resolve(LIVES, "dies", unit, None, left, figure=figure)
        return figure, unit.lv
    if unit.id == melee.blocked:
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


def _count_the_cost(table: Deathzap, unit: Unit, losers: Losers) -> None:
    unit.retreat = BACK_AWAY_INCHES if any(lost < unit.lv for _, lost in losers) else 0
    table.resolve(BACKING_AWAY)
    if not losers:
        return
    by_figure = dict(enumerate(_lost_by_figure(unit), 1)) | dict(losers)
    standing = tuple(lost for lost in by_figure.values() if lost < unit.lv)
    dead, hurt = unit.figures - len(standing), sum(lost > 0 for lost in standing)
    unit.figures, unit.lost = len(standing), sum(standing)
    unit.lost_by_figure = standing if hurt and len(standing) > 1 else ()
    table.resolve(LIVES, "toll", unit, dead=dead, hurt=hurt)
    check_wiped_out(table, unit)
