"""The minor actions: `take-cover`, `aid`, `touch` and `other`."""

from combat_es.kit import COUNT, Act, Action, Argument, OneOf
from combat_es.kit.turns import FULL, HALF
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.movement import check_same_place
from combat_es.systems.w40k_rpg.turn import paying

COSTS = {"half": HALF, "full": FULL}

AP = Argument("ap", COUNT, "The Armour Points of this cover, if not the fight's", referee=True)
COST = Argument("cost", OneOf(*COSTS), "How long it takes", "half", referee=True)


@Action(
    "take-cover",
    "Gains the cover that the referee says there is, until the next move.",
    cost="half",
    arguments=[AP],
)
def take_cover(table: Rpg, act: Act[Character]) -> None:
    given = act.get(AP)
    points = table.options.cover if given is None else given
    if not points:
        raise take_cover.rule.refuses(
            "There is no cover here.",
            "Give its Armour Points with ap=, or for the whole fight with `ruling cover=8`.",
        )
    with paying(table, act, HALF):
        act.who.cover = points
        table.resolve(take_cover.rule, "", act.who)


@Action(
    "aid",
    "Helps someone in the same place. Until the helper moves, a blast there may catch both.",
    cost="half",
    targets="one",
)
def aid(table: Rpg, act: Act[Character]) -> None:
    check_same_place(act, aid.rule)
    with paying(table, act, HALF):
        act.who.aided += (act.target.id,)
        table.resolve(aid.rule, "", act.who, act.target)


@Action(
    "touch",
    "Anything that needs the fighter beside the target. Until the fighter moves, a blast on the "
    "target may catch both.",
    cost="half",
    targets="one",
    text=True,
)
def touch(table: Rpg, act: Act[Character]) -> None:
    check_same_place(act, touch.rule)
    with paying(table, act, HALF):
        act.who.touched += (act.target.id,)
        table.resolve(touch.rule, "", act.who, act.target)


@Action(
    "other",
    "Anything else, such as reloading. The referee says how long it takes.",
    "reading",
    cost="cost=",
    text=True,
    arguments=[COST],
)
def other(table: Rpg, act: Act[Character]) -> None:
    with paying(table, act, COSTS[act[COST]]):
        table.resolve(other.rule, "", act.who)
        if act.forced and act[COST] == "full":
            table.warn(other.rule, "cost= has no effect with force=: a forced action is free.")
