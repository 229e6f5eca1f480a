"""Overwatch: firing out of turn on those who move or arrive."""

from collections.abc import Sequence
from itertools import product

from combat_es.kit import Act, Action, Key, Rule, Sum, stage
from combat_es.kit.turns import FULL
from combat_es.systems.w40k_rpg.ammunition import can_fire, check_loaded
from combat_es.systems.w40k_rpg.checks import bonus
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.hitting import SHOT_KEYS
from combat_es.systems.w40k_rpg.pinning import PINNING, risk_pinning
from combat_es.systems.w40k_rpg.places import together
from combat_es.systems.w40k_rpg.shooting import FOR_GUNS, check_range_given, fire, for_mode
from combat_es.systems.w40k_rpg.turn import paying
from combat_es.systems.w40k_rpg.weapons import Attack

WATCHERS_SHOT = Rule(
    "overwatch-shot",
    "A watcher fires one shot at a creature, at the range before its move, and it then tests "
    "against pinning. In the first edition both are at -20.",
    "reading",
)

OVERWATCH = Key("overwatch", "whether to fire from overwatch", choices=("yes", "no"))
WATCH_KEYS = (OVERWATCH, *SHOT_KEYS, PINNING)

WATCHES_FAR_BEYOND = 30


@Action(
    "overwatch",
    "Until the next turn, may fire on as many enemies as the BS bonus, when they change range or "
    "arrive. Those far away count only for a gun of over 30 m.",
    cost="full",
    offer=FOR_GUNS,
)
def overwatch(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, overwatch.rule
    with paying(table, act, FULL):
        if who.clip == 0:
            check_loaded(table, who)
        limit = Sum.of("BS bonus", bonus(rule, "BS bonus", who.bs, who))
        who.overwatch, who.fired_on = limit.total, ()
        who.watching_with = who.wielded if act.line.weapon else None
        table.resolve(rule, "set", who, None, limit, creatures=limit.total)
        if table.options.far:
            check_range_given(table, who, rule, "will not fire on anyone in another place")


def draw_fire(table: Rpg, movers: Sequence[Character]) -> None:
    """Offer each fighter on overwatch a shot at each enemy who is about to move or has arrived."""
    watchers = [each for each in table.standing if each.overwatch]
    for mover, watcher in product(movers, watchers):
        with watcher.wielding(watcher.watching_with), table.scope(f"{watcher.id} on {mover.id}"):
            if _may_fire(watcher, mover) and can_fire(table, watcher):
                _offer_shot(table, watcher, mover)


def _may_fire(watcher: Character, mover: Character) -> bool:
    if watcher.out or mover.out or not watcher.is_enemy_of(mover):
        return False
    in_range = together(watcher, mover) or (watcher.range or 0) > WATCHES_FAR_BEYOND
    return in_range and watcher.overwatch > 0 and mover.id not in watcher.fired_on


@stage
def _offer_shot(table: Rpg, watcher: Character, mover: Character) -> None:
    if table.choose(watcher, OVERWATCH, ("yes", "no"), overwatch.rule) == "no":
        table.resolve(overwatch.rule, "holds", watcher, mover)
        return
    watcher.overwatch -= 1
    watcher.fired_on += (mover.id,)
    table.resolve(overwatch.rule, "fires", watcher, mover)
    penalty = WATCHERS_SHOT.when(table.options.edition == "first", "overwatch", -20)
    fire(table, Attack(watcher, "single"), mover, for_mode(table, "single"), penalty)
    risk_pinning(table, mover, penalty)
