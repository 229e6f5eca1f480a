"""The minor actions: `take-cover`, `stand`, `escape`, `aid`, `touch` and `other`."""

from combat_es.kit import COUNT, TESTS, Act, Action, Argument, OneOf, conditions
from combat_es.kit.action import Offer
from combat_es.kit.turns import FULL, HALF
from combat_es.systems.w40k_rpg.checks import FATE, TEST, passes, to_pass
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


@Action("stand", "Gets up from prone.", "unchecked", cost="half")
def stand(table: Rpg, act: Act[Character]) -> None:
    if not act.who.prone:
        raise stand.rule.refuses(f"{act.who} is not prone.", "Do something else, or `pass`.")
    with paying(table, act, HALF):
        act.who.prone = False
        table.resolve(stand.rule, "", act.who)


@Action(
    "escape",
    "Breaks out of a snare, on the better of Strength and Agility, at the snare's own penalty.",
    "base",
    cost="full",
    keys=[TEST, FATE],
)
def escape(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, escape.rule
    if not who.snared:
        raise rule.refuses(f"{who} is not snared.", "Do something else, or `pass`.")
    with paying(table, act, FULL, tested=True):
        best = rule.term("S", who.s, who) if who.s > who.ag else rule.term("Ag", who.ag, who)
        own = best, rule.term("snare", -10 * who.snare, who), act.mod
        is_free = passes(
            table, who, TEST, to_pass(table, TESTS, who, None, *own, label="to escape")
        )
        table.resolve(rule, "freed" if is_free else "failed", who)
        if is_free:
            who.snare = 0
            conditions.end(table, who, "snared")


@Action(
    "aid",
    "Helps someone in the same place. Until the helper moves, a blast there may catch both.",
    cost="half",
    targets="one",
    offer=Offer(is_friendly=True),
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
    "Anything else, such as opening a door. The referee says how long it takes.",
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
