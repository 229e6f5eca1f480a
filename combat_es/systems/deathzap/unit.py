"""The fields of a Deathzap unit, and what follows when one is set."""

from collections.abc import Sequence

from combat_es.kit import (
    COUNT,
    Field,
    Fighter,
    Number,
    Rule,
    Table,
    Value,
)
from combat_es.kit.dice import expression
from combat_es.kit.kinds import DiceExpression
from combat_es.kit.lists import Numbers
from combat_es.systems.deathzap.options import DeathzapOptions

WIPED_OUT = Rule("wiped-out", "A unit with no figures left is out.", "reading")


class Die(DiceExpression):
    """A dice expression with a die in it. A bare 6 is refused, as a likely slip for d6."""

    accepts = "a die with its d, such as d6 or d10"

    def parse(self, text: str) -> Value:
        if not expression(text).has_dice:
            raise ValueError(text)
        return super().parse(text)


class Unit(Fighter):
    figures = Field(
        Number(0, 1000), "Figures still standing", default=1, role="lasting", board="column"
    )
    lv = Field(Number(1), "Lives of each figure", board="column")
    lost = Field(
        COUNT, "Lives lost by figures that still stand", default=0, role="lasting", board="column"
    )
    ma = Field(Die(), "Melee attack die", board="column")
    df = Field(Die(), "Defence die", board="column")
    lost_by_figure = Field(
        Numbers(0),
        "Under the old rules, the lives lost by each standing figure, from figure 1 on",
        default="",
        role="lasting",
        board="condition",
    )
    retreat = Field(
        COUNT, "Inches given up in its last combat", default=0, role="passing", board="condition"
    )


Deathzap = Table[Unit, DeathzapOptions]


def check_wiped_out(table: Deathzap, unit: Unit) -> None:
    if not unit.figures and not unit.out:
        unit.out = True
        table.resolve(WIPED_OUT, "out", unit)


def arrive(table: Deathzap, units: Sequence[Unit]) -> None:
    for unit in units:
        adjust(table, unit, ("figures", "lost-by-figure") if unit.lost_by_figure else ("figures",))


def adjust(table: Deathzap, unit: Unit, fields: Sequence[str]) -> None:
    """Keep the fields that count lives in step with one that the referee has set."""
    if "lost-by-figure" in fields:
        unit.lost = sum(unit.lost_by_figure[: unit.figures])
    elif sum(unit.lost_by_figure[: unit.figures]) != unit.lost:
        unit.lost_by_figure = ()
    if "figures" in fields:
        check_wiped_out(table, unit)
