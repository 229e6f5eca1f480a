"""How the program fights in the 40K roleplaying games."""

from collections.abc import Iterator, Sequence

from combat_es.kit.bounds import bounds
from combat_es.kit.tactics import Order, Tactics, order
from combat_es.systems.w40k_rpg.fighter import NEAR, Character, Rpg
from combat_es.systems.w40k_rpg.places import together
from combat_es.systems.w40k_rpg.shooting import reaches


class RpgTactics(Tactics[Character]):
    summary = (
        "shoots if the gun promises more than a blow, in its longest burst or else with an aim, "
        "and clears a jam. Any other closes the range, engages and strikes, as does one who is "
        "engaged"
    )
    choices = "Each takes the likelier reaction, and every shot or blow that is offered."

    def target(self, table: Rpg, who: Character, enemies: Sequence[Character]) -> Character:
        """The usual one, from among those who are engaged with him, or else in his place."""
        engaged = [each for each in enemies if who.ranges[each] == "engaged"]
        near = [each for each in enemies if who.ranges[each] in NEAR]
        return super().target(table, who, engaged or near or enemies)

    def orders(self, table: Rpg, who: Character, target: Character) -> Iterator[Order]:
        is_fresh, is_engaged = who.half_actions != 1, who.ranges[target] == "engaged"
        may_strike = is_fresh or not who.has_struck
        may_aim = is_fresh and not (who.aiming or who.pinned)
        can_melee = Character.melee_damage.stored(who) is not None or not who.has_gun
        if is_engaged and can_melee:
            if may_aim:
                yield order(who, "aim")
            yield order(who, "attack", target)
            return
        if who.has_gun and (who.pinned or not (can_melee and _prefers_melee(who))):
            if not may_strike:
                return
            yield from _shots(table, who, target, may_aim)
        if not together(who, target):
            yield order(who, "close-on", target)
        elif can_melee:
            yield order(who, "engage", target)


def _shots(table: Rpg, who: Character, target: Character, may_aim: bool) -> Iterator[Order]:
    if who.jammed:
        yield order(who, "clear")
    if not reaches(who, target):
        return
    bursts = [mode for mode in ("full", "semi") if who.has_rof and mode in who.rof]
    if may_aim and (not bursts or table.options.edition != "first"):
        yield order(who, "aim")
    for mode in bursts:
        yield order(who, "shoot", target, mode=mode)
    yield order(who, "shoot", target)


def _prefers_melee(who: Character) -> bool:
    """Whether his skill times his mean damage is higher with a blow than with a shot."""
    blow = sum(bounds(who.melee_damage)) + 2 * (who.s // 10 + who.melee_pen)
    shot = sum(bounds(who.damage)) + 2 * who.pen
    # A gun is in use at once, and may fire bursts.
    return who.ws * blow > 1.5 * who.bs * shot


TACTICS = RpgTactics()
