"""How the program fights in Deathzap."""

from collections.abc import Iterator

from combat_es.kit.tactics import Order, Tactics, order
from combat_es.systems.deathzap.attack import MOST_BOUTS
from combat_es.systems.deathzap.unit import Deathzap, Unit


class DeathzapTactics(Tactics[Unit]):
    summary = "attacks once a round with every figure, and is back in contact after any retreat"
    choices = ""

    def orders(self, table: Deathzap, who: Unit, target: Unit) -> Iterator[Order]:
        yield order(who, "attack", target, bouts=min(who.figures, MOST_BOUTS))


TACTICS = DeathzapTactics()
