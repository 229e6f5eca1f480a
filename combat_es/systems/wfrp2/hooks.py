"""What follows when the referee adds a fighter or sets a field."""

from collections.abc import Sequence

from combat_es.kit.newcomers import Newcomers
from combat_es.systems.wfrp2.criticals import check_given_critical
from combat_es.systems.wfrp2.fear import FEAR, is_fearsome
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.turn import ORDER


def arrive(table: Wfrp, newcomers: Newcomers[Character]) -> None:
    for fighter, fields in newcomers.given.items():
        check_given_critical(table, fighter, fields)
    if first := next((each for each in newcomers if not each.out and is_fearsome(each)), None):
        message = f"When an enemy first sees {first}, record `{first.typed} frighten`."
        table.warn(FEAR, message, first)
    ORDER.arrive(table, newcomers)


def adjust(table: Wfrp, fighter: Character, fields: Sequence[str]) -> None:
    check_given_critical(table, fighter, fields)
