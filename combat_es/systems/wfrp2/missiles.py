"""Loading missile weapons, and their misfires."""

from collections.abc import Mapping

from combat_es.kit import D10, FORCE_HINT, Act, Action, Harm, Offer, Rule, Sum
from combat_es.kit.turns import FULL, HALF
from combat_es.spelling import quote
from combat_es.systems.wfrp2 import hands
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.minor_actions import COST, COSTS
from combat_es.systems.wfrp2.qualities import EXPERIMENTAL, SHRAPNEL, UNRELIABLE
from combat_es.systems.wfrp2.talents import MASTER_GUNNER, RAPID_RELOAD
from combat_es.systems.wfrp2.turn import AGAINST, CLASH_KEYS, loses_clash, paying
from combat_es.systems.wfrp2.weapons import is_missile
from combat_es.systems.wfrp2.wounding import DAMAGE

LOADING = Rule(
    "loading",
    "A weapon with a reload time is unloaded once its shots are gone. "
    "Reloading may be spread over several turns.",
    "base",
)
MISFIRE = Rule(
    "misfire",
    "A misfire is a failed test, which fortune can reroll. A weapon that blows up hits its "
    "firer on the body.",
    "reading",
)

GUNPOWDER = (UNRELIABLE, EXPERIMENTAL, SHRAPNEL)
"""The qualities that mark a gunpowder weapon."""

_UNRELIABLE_ROLLS = dict.fromkeys(range(96, 100), "jams") | {100: "explodes"}
_EXPERIMENTAL_ROLLS = _UNRELIABLE_ROLLS | {99: "explodes"}
_EXPERIMENTAL_DAMAGE = 8


def reload_time(who: Character) -> int | None:
    """The half actions that the weapon in use takes him to reload; None if it is not tracked."""
    if who.reload is None or who.wielded == "unarmed":
        return None
    is_master = MASTER_GUNNER.is_on(who) and any(each.is_on(who) for each in GUNPOWDER)
    return max(0, who.reload - HALF * (RAPID_RELOAD.is_on(who) + is_master))


def is_rapid(who: Character) -> bool:
    """Whether the weapon in use can shoot more than once in a swift attack."""
    return reload_time(who) == 0 or (who.shots or 1) > 1


def _needs_loading(who: Character) -> bool:
    return is_missile(who) and (who.reload is None or bool(who.unloaded or who.fired))


def can_fire(who: Character) -> bool:
    return not (who.unloaded or who.jammed or who.destroyed)


def shoots_swiftly(act: Act[Character]) -> bool:
    """Whether a swift attack is made of shots. One with too slow a missile weapon is refused."""
    who = act.who
    if reload_time(who) is None or hands.is_using_dropped_weapon(who):
        return False
    if not (is_rapid(who) or act.forced):
        raise LOADING.refuses(
            f"{who}'s {who.wielded or 'weapon'} is too slow to reload for a swift attack.",
            "Use `shoot`, or name a melee weapon with with=.",
        )
    return True


def discharge(table: Wfrp, act: Act[Character]) -> None:
    """Spend a shot of the weapon in use, or refuse if it cannot fire."""
    who = act.who
    if not act.forced:
        _check_ready(act)
    hands.check_arms(table, act)
    if reload_time(who):
        fired = (who.fired or 0) + 1
        if fired < (who.shots or 1):
            who.fired = fired
        else:
            who.fired, who.unloaded = None, True
        table.resolve(LOADING, "", who)


def _check_ready(act: Act[Character]) -> None:
    who = act.who
    weapon = f"{who}'s {who.wielded or 'weapon'}"
    if hands.is_using_dropped_weapon(who):
        raise hands.HANDS.refuses(f"{weapon} is on the ground.", "`ready` picks it up.")
    if who.destroyed:
        raise MISFIRE.refuses(f"{weapon} has blown up.", "Use another.")
    if who.jammed:
        field = ".".join(map(quote, who.stored_name(Character.jammed).rsplit(".", 1)))
        raise MISFIRE.refuses(f"{weapon} is jammed.", f"Once repaired: set {who.typed} {field}=no")
    if who.unloaded:
        named = f" with={quote(who.wielded)}" if act.line.weapon else ""
        hint = f"Record `{who.typed} reload{named}` first. {FORCE_HINT}"
        raise LOADING.refuses(f"{weapon} is not loaded.", hint)


def misfires(who: Character) -> Mapping[int, str] | None:
    """The rolls to hit on which the weapon in use jams or explodes."""
    if EXPERIMENTAL.is_on(who):
        return _EXPERIMENTAL_ROLLS
    return _UNRELIABLE_ROLLS if UNRELIABLE.is_on(who) else None


def misfire(table: Wfrp, who: Character, outcome: str) -> None:
    if outcome == "jams":
        who.jammed = True
        table.resolve(MISFIRE, "jams", who)
        return
    who.destroyed = True
    table.resolve(MISFIRE, "explodes", who)
    if EXPERIMENTAL.is_on(who):
        blast = EXPERIMENTAL.rule.term("explosion", _EXPERIMENTAL_DAMAGE, who)
    else:
        blast = UNRELIABLE.rule.term(who.wielded or "weapon", who.damage[1], who)
    die = MISFIRE.die(DAMAGE, D10, table.roll(who, DAMAGE, D10, sum), who)
    table.system.harm.hurt(table, who, Harm(Sum.of("damage", die, blast), "body"))


@Action(
    "reload",
    "Reloads. With a reload time it takes what the weapon needs, up to the rest of the turn; "
    "otherwise a half action, unless cost= says.",
    "base",
    cost="cost=",
    keys=CLASH_KEYS,
    arguments=(COST, AGAINST),
    offer=Offer(specialty=True, suits=_needs_loading),
)
def reload(table: Wfrp, act: Act[Character]) -> None:
    who, cost = act.who, COSTS[act[COST]]
    if loses_clash(table, act):
        return
    if (time := reload_time(who)) is None:
        with paying(table, act, cost):
            table.resolve(reload.rule, "", who)
        return
    if not (who.unloaded or who.fired):
        raise LOADING.refuses(f"{who}'s {who.wielded or 'weapon'} is already loaded.")
    needed = max(0, time - (who.loading or 0))
    if COST.name not in act.line.arguments:
        has_half = who.half_actions == HALF or who.delayed or who.staggered
        cost = min(needed, HALF if has_half else FULL)
    with paying(table, act, cost):
        if cost < needed:
            who.loading, who.unloaded = (who.loading or 0) + cost, True
            table.resolve(LOADING, "partly", who, left=needed - cost)
        else:
            who.loading = who.unloaded = who.fired = None
            table.resolve(LOADING, "loaded", who)
