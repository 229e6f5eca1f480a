"""How the program fights in 2nd edition 40k."""

from collections.abc import Iterator, Sequence

from combat_es.kit.table import Needs
from combat_es.kit.tactics import Order, Tactics, order
from combat_es.systems.w40k2 import rounds
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.parrying import PARRY
from combat_es.systems.w40k2.qualities import IS_PISTOL
from combat_es.systems.w40k2.weapons import USING, gun_of

WORTH_PARRYING = ("6", "5", "4")
"""The faces that a reroll is expected to lower."""


class W40k2Tactics(Tactics[Model]):
    summary = (
        "with BS and a gun that is no pistol shoots at short range, until an enemy is in contact. "
        "Any other is taken to be in contact, with no charge, and attacks once a round unless "
        "already in a fight. The broken do nothing"
    )
    choices = "Each parries the best die if it is 4 or more, and strikes with a weapon if in doubt."

    def orders(self, table: W40k, who: Model, target: Model) -> Iterator[Order]:
        if who.fought or who.broken:
            return
        with who.wielding(gun := gun_of(who)):
            has_gun, is_jammed = who.weapon_range and not IS_PISTOL.is_on(who), who.jams
        if has_gun and Model.bs.stored(who) and not rounds.in_contact(table, who):
            yield order(who, "clear", weapon=gun) if is_jammed else order(who, "shoot", target)
        yield order(who, "attack", target)

    def choose(
        self,
        table: W40k,
        who: Model | None,
        key: str,
        choices: Sequence[str],
        default: str | None,
        needs: Needs | None,
    ) -> str:
        if key == PARRY.name:
            return choices[0] if choices[0] in WORTH_PARRYING else "none"
        if key == USING.name:
            return default or choices[-1]
        return super().choose(table, who, key, choices, default, needs)


TACTICS = W40k2Tactics()
