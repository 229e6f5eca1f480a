"""The actions that ready a weapon: `aim`, `clear`, `reload` and `ready`."""

from math import prod

from combat_es.kit import TESTS, Act, Action, Argument, OneOf
from combat_es.kit.turns import FULL, HALF
from combat_es.spelling import folded, quote
from combat_es.systems.w40k_rpg.ammunition import AMMUNITION
from combat_es.systems.w40k_rpg.checks import FATE, TEST, passes, to_pass
from combat_es.systems.w40k_rpg.conditions import AIM
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.turn import paying
from combat_es.systems.w40k_rpg.weapons import Attack, effects

AIM_COST = Argument("cost", OneOf("half", "full"), "How long the aim takes", "half")


@Action(
    AIM.id, AIM.summary, AIM.origin, cost="half or full", targets="optional", arguments=[AIM_COST]
)
def aim(table: Rpg, act: Act[Character]) -> None:
    who, is_full = act.who, act[AIM_COST] == "full"
    with paying(table, act, FULL if is_full else HALF):
        who.aiming, who.aimed_fully = True, is_full
        table.resolve(AIM, "", who)
        if act.targets:
            message = "Naming a target for `aim` has no effect: the bonus is for any next attack."
            table.warn(AIM, message)


@Action(
    "clear",
    "Clears a jammed gun. It takes a BS test under book=full, or when test= is typed.",
    "base",
    cost="full",
    keys=[TEST, FATE],
)
def clear(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, clear.rule
    if not who.jammed:
        raise rule.refuses(f"{who}'s gun is not jammed.", "To clear another gun, name it in with=.")
    with paying(table, act, FULL, tested=True):
        # Asked only now, because the start of the turn may have used a typed test.
        if table.asks(who, TEST):
            skill = rule.term("BS", who.bs, who)
            needed = to_pass(table, TESTS, who, None, skill, act.mod, label="to clear the jam")
            who.jammed = not passes(table, who, TEST, needed)
            table.resolve(rule, "failed" if who.jammed else "cleared", who)
        else:
            act.refuse_mod()
            who.jammed = False
            table.resolve(rule, "", who)
        if who.clip and not who.jammed:
            who.clip = 0
            table.resolve(AMMUNITION, "lost", who)


@Action(
    "reload",
    "Fills the clip. It takes the gun's `reload`: each line spends as much of that as the turn "
    "allows.",
    "base",
    cost="the gun's",
)
def reload(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, reload.rule
    if who.is_thrown:
        raise rule.refuses("A thrown weapon cannot be reloaded.", "For more, `set` its clip.")
    if who.clip_size is None:
        field = quote(who.stored_name(Character.clip_size))
        raise rule.refuses(
            f"{who}'s gun has no clip to fill.",
            f"`set {who.typed} {field}=30` gives it one, or name another gun in with=.",
        )
    if (who.clip or 0) >= who.clip_size and who.clip is not None:
        raise rule.refuses(f"{who}'s gun is full.", "To reload another gun, name it in with=.")
    slowness = prod(does.reload for _, does in effects(table, Attack(who)))
    needed = (who.reload or FULL) * slowness - who.reloaded
    has_half = (who.pinned or who.half_actions == HALF) and not act.forced
    cost = max(HALF, min(needed, HALF if has_half else FULL))
    with paying(table, act, cost):
        if cost < needed:
            who.reloaded += cost
            table.resolve(rule, "begun", who, halves=needed - cost)
        else:
            who.clip, who.reloaded = who.clip_size, 0
            table.resolve(rule, "done", who, shots=who.clip_size)


@Action(
    "ready",
    "Picks up a dropped weapon, or with with= takes another in hand.",
    "unchecked",
    cost="half",
)
def ready(table: Rpg, act: Act[Character]) -> None:
    who = act.who
    is_another = who.wielded != folded(who.weapon or "") and not who.is_unarmed
    if not (is_another or who.dropped):
        raise ready.rule.refuses(
            f"{who} already has that weapon in hand.", "To draw another, add with=NAME."
        )
    with paying(table, act, HALF):
        who.dropped = False
        if is_another:
            who.weapon = who.wielded
        table.resolve(ready.rule, "", who)
