"""How the program fights in WFRP."""

from collections.abc import Iterator

from combat_es.kit.tactics import Order, Tactics, order
from combat_es.kit.turns import HALF
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hands import can_parry
from combat_es.systems.wfrp2.missiles import reload_time
from combat_es.systems.wfrp2.weapons import is_missile


class WfrpTactics(Tactics[Character]):
    summary = (
        "is taken to be in reach, and first gets free, gets up or picks up a weapon. One holding "
        "a missile weapon shoots and reloads. In melee, one with several Attacks uses them all; "
        "any other attacks once, with a parrying stance if that gains a parry, or else with an aim"
    )
    choices = "Each takes the likelier defence, casts no spell and spends no fortune."

    def orders(self, table: Wfrp, who: Character, target: Character) -> Iterator[Order]:
        if who.entangled:
            yield order(who, "escape")
        if who.prone:
            yield order(who, "stand")
        if who.disarmed:
            yield order(who, "ready", weapon=who.wielded)
        if not is_missile(who):
            yield from _blows(who, target)
        elif who.jammed or who.destroyed:
            yield order(who, "ready", weapon=_melee_weapon(who))
        else:
            yield from _shots(who, target)


def _blows(who: Character, target: Character) -> Iterator[Order]:
    if _has_full_turn(who):
        if who.a > 1:
            yield order(who, "swift-attack", target)
        if not (_needs_stance(who) or who.aiming):
            yield order(who, "aim")
    if _may_strike(who):
        yield order(who, "attack", target)
        # This is for one whom a frenzy allows nothing calmer.
        yield order(who, "all-out-attack", target)
    if _needs_stance(who):
        yield order(who, "parrying-stance")


def _needs_stance(who: Character) -> bool:
    return who.offhand == "none" and can_parry(who)


def _shots(who: Character, target: Character) -> Iterator[Order]:
    if who.unloaded:
        yield order(who, "reload")
        return
    if _has_full_turn(who):
        time = reload_time(who)
        if who.a > 1 and time is not None:
            yield order(who, "swift-attack", target)
        if not (time or who.aiming):
            yield order(who, "aim")
    if _may_strike(who):
        yield order(who, "shoot", target)


def _has_full_turn(who: Character) -> bool:
    return who.half_actions != HALF and not who.staggered


def _may_strike(who: Character) -> bool:
    return not (who.half_actions and who.has_struck)


def _melee_weapon(who: Character) -> str:
    for weapon in who.weapons:
        with who.wielding(weapon):
            if not is_missile(who):
                return weapon
    return "unarmed"


TACTICS = WfrpTactics()
