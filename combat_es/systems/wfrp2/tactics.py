"""How the program fights in WFRP."""

from collections.abc import Iterator, Sequence

from combat_es.kit.table import Needs
from combat_es.kit.tactics import Order, Tactics, order
from combat_es.kit.turns import HALF
from combat_es.systems.wfrp2.checks import FORTUNE
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hands import can_parry
from combat_es.systems.wfrp2.missiles import reload_time
from combat_es.systems.wfrp2.spells import spells_of
from combat_es.systems.wfrp2.weapons import is_missile

_AVERAGE_D10 = 5.5


class WfrpTactics(Tactics[Character]):
    summary = (
        "is taken to be in reach, and first gets free, gets up or picks up a weapon. One with a "
        "magic missile among `spells` channels if able, and casts the hardest that an average "
        "roll makes. One holding "
        "a missile weapon shoots and reloads. In melee, one with several Attacks uses them all; "
        "any other attacks once, with a parrying stance if that gains a parry, or else with an aim"
    )
    choices = (
        "Each takes the likelier defence, spends fortune at the first chance, and never flees."
    )

    def orders(self, table: Wfrp, who: Character, target: Character) -> Iterator[Order]:
        if who.entangled:
            yield order(who, "escape")
        if who.prone:
            yield order(who, "stand")
        if who.disarmed:
            yield order(who, "ready", weapon=who.wielded)
        if spell := _best_missile(who):
            if "channelling" in who.skills and _has_full_turn(who):
                yield order(who, "channel")
            yield Order(who.id, "cast", (target.id,), text=spell)
        if not is_missile(who):
            yield from _blows(who, target)
        elif who.jammed or who.destroyed:
            yield order(who, "ready", weapon=_melee_weapon(who))
        else:
            yield from _shots(who, target)

    def choose(
        self,
        table: Wfrp,
        who: Character | None,
        key: str,
        choices: Sequence[str],
        default: str | None,
        needs: Needs | None,
    ) -> str:
        if key == FORTUNE.name:
            return "yes"
        return super().choose(table, who, key, choices, default, needs)


def _best_missile(who: Character) -> str | None:
    """The hardest of his magic missiles that an average casting roll makes."""
    if not (who.spells and who.mag):
        return None
    average = _AVERAGE_D10 * who.mag + who.mag * ("channelling" in who.skills)
    numbers = {
        name: spell.number
        for name, spell in spells_of(who).items()
        if spell.missile is not None and spell.number and spell.number <= average
    }
    return max(numbers, key=numbers.__getitem__, default=None)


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
