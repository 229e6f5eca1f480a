"""The actions that change a fighter's ranges."""

from collections.abc import Callable

from combat_es.kit import ACT, Act, Action, Rule, Trait
from combat_es.kit.turns import FREE, FULL, HALF
from combat_es.systems.w40k_rpg import places
from combat_es.systems.w40k_rpg.exertion import TOUGHNESS, exert
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.hitting import BLOW_KEYS
from combat_es.systems.w40k_rpg.melee import FREE_ATTACK, offer_free_attacks
from combat_es.systems.w40k_rpg.overwatch import WATCH_KEYS, draw_fire
from combat_es.systems.w40k_rpg.pinning import STAYS_PUT
from combat_es.systems.w40k_rpg.shooting import check_range_given, has_short_gun
from combat_es.systems.w40k_rpg.turn import paying

MOVING = Rule(
    "moving",
    "A move that changes a range draws overwatch first, and fails if that pins or fells the mover. "
    "It gives up cover. A move within a place changes only the range that it names.",
    "reading",
)

CROSSING_KEYS = (*WATCH_KEYS, FREE_ATTACK, *BLOW_KEYS, TOUGHNESS)

FURTHER = {"far": "long", "long": "extreme"}


def move(
    table: Rpg,
    act: Act[Character],
    cost: int,
    arrive: Callable[[], None],
    *,
    changes_place: bool = False,
    changes_range: bool = True,
    strikes: bool = False,
) -> None:
    """Pay for a move and let enemies react. Unless they stop it, `arrive` changes the ranges."""
    who = act.who
    was_pinned = who.pinned
    with paying(table, act, cost, tested=changes_place, strikes=strikes):
        if changes_range:
            draw_fire(table, [who])
        is_stopped = who.pinned and not was_pinned
        if changes_place and not is_stopped:
            offer_free_attacks(table, who)
        if is_stopped and not who.out:
            table.resolve(STAYS_PUT, "stopped", who)
        elif not (who.out or act.forced) and (held := _holding(table, act)):
            table.resolve(MOVING, "held", who, condition=str(held))
        elif not who.out:
            who.cover, who.aided, who.touched = 0, (), ()
            table.resolve(MOVING, "", who)
            arrive()
            if changes_place:
                exert(table, who, act.mod)


def _holding(table: Rpg, act: Act[Character]) -> Trait | None:
    """What a reaction to the move has left him with, if that rules the move out."""
    return table.forbidding(act.who, ACT) or table.forbidding(act.who, act.line.action)


@Action("move-far", "Goes to a new place, far from everyone.", cost="full", keys=CROSSING_KEYS)
def move_far(table: Rpg, act: Act[Character]) -> None:
    if not table.options.far:
        raise move_far.rule.refuses(
            "There is no room to be far away in this fight.", "If there is, type `ruling far=yes`."
        )

    def arrive() -> None:
        places.end_enemy_bands(table, act.who)
        places.go_to(table, act.who, None)
        table.resolve(move_far.rule, "arrived", act.who, place=str(act.who.place))

    shows = bool(places.around(table, act.who)) or places.band_would_show(table, act.who, "far")
    move(table, act, FULL, arrive, changes_place=True, changes_range=shows)


@Action(
    "close-on",
    "Goes to the target's place, from far, long or extreme range.",
    cost="full",
    targets="one",
    keys=CROSSING_KEYS,
)
def close_on(table: Rpg, act: Act[Character]) -> None:
    who, target = act.who, act.target
    if places.together(who, target):
        raise close_on.rule.refuses(
            f"{who} is already in the same place as {target}.", "`approach` or `engage` instead."
        )

    def arrive() -> None:
        places.go_to(table, who, target.place)
        places.end_enemy_bands(table, who)
        table.resolve(close_on.rule, "arrived", who, target)

    move(table, act, FULL, arrive, changes_place=True)


@Action(
    "back-off",
    "Goes from far to long, or from long to extreme, of all who are in other places.",
    cost="half",
    keys=WATCH_KEYS,
)
def back_off(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, back_off.rule
    enemies = [each for each in table.standing if each.is_enemy_of(who)]
    if enemies and all(places.together(who, each) for each in enemies):
        raise rule.refuses(
            f"{who} is not far away: every enemy is in the same place.", "`move-far` first."
        )
    if who.band not in FURTHER:
        raise rule.refuses(f"{who} is already at extreme range.", "There is none further.")
    band = FURTHER[who.band]
    shows = places.band_would_show(table, who, band)

    def arrive() -> None:
        places.keep_at(table, who, band)
        table.resolve(rule, "arrived" if shows else "no-further", who, range=band)

    if band == "long":
        check_range_given(table, who, rule, "pays for a move that is free with a short gun")
    cost = FREE if band == "long" and has_short_gun(who) else HALF
    move(table, act, cost, arrive, changes_range=shows)


@Action(
    "approach",
    "Goes from nearby to close, or from close to point blank, of the target. The option "
    "`approach-helps` says whether the target's shots gain the bonus too.",
    cost="half",
    targets="one",
    keys=WATCH_KEYS,
)
def approach(table: Rpg, act: Act[Character]) -> None:
    who, target, rule = act.who, act.target, approach.rule
    check_same_place(act, rule)
    if (range := places.firing_range(who, target)) not in places.NEARER:
        raise rule.refuses(
            f"{who} cannot approach {target}: the range is already {range}.",
            f"`{'attack' if range == 'engaged' else 'engage'}` or `shoot` instead.",
        )

    def arrive() -> None:
        places.step_nearer(table, who, target)
        table.resolve(rule, "arrived", who, target, range=places.NEARER[range])

    move(table, act, HALF, arrive)


@Action(
    "engage",
    "Enters melee with the target, from anywhere in the same place.",
    cost="half",
    targets="one",
    keys=WATCH_KEYS,
)
def engage(table: Rpg, act: Act[Character]) -> None:
    who, target, rule = act.who, act.target, engage.rule
    check_same_place(act, rule)
    if who.ranges[target] == "engaged":
        raise rule.refuses(f"{who} is already engaged with {target}.", "`attack` instead.")

    def arrive() -> None:
        places.set_range(who, target, "engaged")
        table.resolve(rule, "arrived", who, target)

    move(table, act, HALF, arrive)


@Action(
    "disengage",
    "Leaves every melee, for nearby in the same place.",
    "reading",
    cost="full",
    keys=WATCH_KEYS,
)
def disengage(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, disengage.rule
    if not (opponents := places.engaged_with(table, who)):
        raise rule.refuses(f"{who} is not engaged with anyone.", "`move-far` leaves the place.")

    def arrive() -> None:
        for opponent in opponents:
            places.set_range(who, opponent, "nearby")
        table.resolve(rule, "arrived", who)

    move(table, act, FULL, arrive)


def check_same_place(act: Act[Character], rule: Rule) -> None:
    who, target = act.who, act.target
    if not places.together(who, target):
        raise rule.refuses(
            f"{who} cannot {act.line.action} {target}, who is in another place, "
            f"at {who.ranges[target]} range.",
            "`close-on` first.",
        )
