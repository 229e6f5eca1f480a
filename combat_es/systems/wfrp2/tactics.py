"""How the program fights in WFRP."""

from collections.abc import Iterator

from combat_es.kit.tactics import Order, Tactics, order
from combat_es.systems.wfrp2.fighter import Character, Wfrp


class WfrpTactics(Tactics[Character]):
    summary = (
        "is taken to be in reach, gets up if prone, and aims and shoots if holding a missile "
        "weapon. In melee, one with several Attacks uses them all; any other attacks once, with a "
        "parrying stance, or with an aim if the off hand can parry"
    )
    choices = "Each takes the likelier defence, and spends no fortune."

    def orders(self, table: Wfrp, who: Character, target: Character) -> Iterator[Order]:
        if who.prone:
            yield order(who, "stand")
        is_fresh = who.half_actions != 1
        if _has_missile(who):
            if is_fresh and not who.aiming:
                yield order(who, "aim")
            yield order(who, "shoot", target)
            return
        if is_fresh and who.a > 1:
            yield order(who, "swift-attack", target)
        if is_fresh and who.offhand != "none" and not who.aiming:
            yield order(who, "aim")
        if is_fresh or not who.has_struck:
            yield order(who, "attack", target)
        if who.offhand == "none":
            yield order(who, "parrying-stance")


def _has_missile(who: Character) -> bool:
    """Whether the weapon in hand does flat damage, with no Strength Bonus."""
    return who.wielded != "unarmed" and not who.damage[0]


TACTICS = WfrpTactics()
