"""How the program fights in the 40K roleplaying games."""

from collections.abc import Callable, Iterator, Sequence

from combat_es.kit import Clock
from combat_es.kit.bounds import bounds
from combat_es.kit.table import Needs
from combat_es.kit.tactics import Order, Tactics, order
from combat_es.kit.turns import HALF
from combat_es.systems.w40k_rpg.checks import FATE
from combat_es.systems.w40k_rpg.fighter import NEAR, Character, Rpg
from combat_es.systems.w40k_rpg.places import together
from combat_es.systems.w40k_rpg.shooting import reaches

UNARMED = "unarmed"

GUN_ADVANTAGE = 1.5
"""What it is worth that a gun needs no approach, and may fire bursts."""


class RpgTactics(Tactics[Character]):
    summary = (
        "first gets free, gets up or picks up a weapon. One whose gun promises more than a blow "
        "fires its longest burst, or else aims and shoots, and clears and reloads it. Any other "
        "closes the range and charges, and one who is engaged aims and strikes"
    )
    choices = (
        "Each takes the likelier reaction and every attack offered. Fate goes on rerolls in "
        "others' turns, on ending a stun, and on healing when no wounds are left."
    )

    def target(self, table: Rpg, who: Character, enemies: Sequence[Character]) -> Character:
        """The usual one, from among those who are engaged with him, or else in his place."""
        engaged = [each for each in enemies if who.ranges[each] == "engaged"]
        near = [each for each in enemies if who.ranges[each] in NEAR]
        return super().target(table, who, engaged or near or enemies)

    def orders(self, table: Rpg, who: Character, target: Character) -> Iterator[Order]:
        if who.fate and (who.stunned or not who.wounds):
            yield order(who, "fate", buy="unstun" if who.stunned else "wounds")
        if who.snared:
            yield order(who, "escape")
        if who.prone:
            yield order(who, "stand")
        if who.dropped:
            yield order(who, "ready")
        gun, blade = _weapon(who, _can_shoot), _weapon(who, _can_strike)
        if who.ranges[target] == "engaged":
            if blade is None and gun is not None:
                yield from _shots(table, who, target, gun)
            yield from _blows(who, target, blade)
            return
        if gun is not None and (blade is None or who.pinned or not _prefers_melee(who, gun, blade)):
            yield from _shots(table, who, target, gun)
            with who.wielding(gun):
                if reaches(who, target):
                    return
        if together(who, target):
            yield order(who, "charge", target, weapon=UNARMED if blade is None else blade)
            yield order(who, "engage", target)
        else:
            yield order(who, "close-on", target)

    def choose(
        self,
        table: Rpg,
        who: Character | None,
        key: str,
        choices: Sequence[str],
        default: str | None,
        needs: Needs | None,
    ) -> str:
        if who and key == FATE.name:
            return "no" if Clock(table.draft).turn == who.id else "yes"
        return super().choose(table, who, key, choices, default, needs)


def _blows(who: Character, target: Character, blade: str | None) -> Iterator[Order]:
    if _may_aim(who):
        yield order(who, "aim")
    if _may_strike(who):
        yield order(who, "attack", target, weapon=UNARMED if blade is None else blade)


def _shots(table: Rpg, who: Character, target: Character, gun: str) -> Iterator[Order]:
    with who.wielding(gun):
        is_jammed, is_empty, is_in_reach = who.jammed, who.clip == 0, reaches(who, target)
        bursts = [mode for mode in ("full", "semi") if who.has_rof and mode in who.rof]
    if is_jammed or is_empty:
        yield order(who, "clear" if is_jammed else "reload", weapon=gun)
    elif is_in_reach and _may_strike(who):
        # In the first edition a burst takes the whole turn.
        if _may_aim(who) and not (bursts and table.options.edition == "first"):
            yield order(who, "aim")
        for mode in bursts:
            yield order(who, "shoot", target, weapon=gun, mode=mode)
        yield order(who, "shoot", target, weapon=gun)


def _may_aim(who: Character) -> bool:
    return who.half_actions != HALF and not (who.aiming or who.pinned)


def _may_strike(who: Character) -> bool:
    return not (who.half_actions and who.has_struck)


def _weapon(who: Character, will_do: Callable[[Character], bool]) -> str | None:
    """The first of his weapons that will do, as `with=` names it: empty for the one in hand."""
    for weapon in ("", *who.named_weapons, *who.weapons[:2]):
        with who.wielding(weapon):
            if not who.is_unarmed and not who.destroyed and will_do(who):
                return weapon
    return None


def _can_shoot(who: Character) -> bool:
    return who.has_gun and (who.clip != 0 or (bool(who.clip_size) and not who.is_thrown))


def _can_strike(who: Character) -> bool:
    return Character.melee_damage.stored(who) is not None


def _prefers_melee(who: Character, gun: str, blade: str) -> bool:
    """Whether his skill times his mean damage is clearly higher with a blow than with a shot."""
    with who.wielding(blade):
        blow = sum(bounds(who.melee_damage)) / 2 + who.s // 10 + who.melee_pen
    with who.wielding(gun):
        shot = sum(bounds(who.damage)) / 2 + who.pen
    return who.ws * blow > GUN_ADVANTAGE * who.bs * shot


TACTICS = RpgTactics()
