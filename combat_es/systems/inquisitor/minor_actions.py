"""Moving, standing, picking up and whatever else takes an action, and the stances that they end."""

from combat_es.kit import FLAG, FORCE_HINT, Act, Action, Argument, OneOf
from combat_es.spelling import folded
from combat_es.systems.inquisitor.defences import SWIFT_FOOTWORK
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.points import spend_action
from combat_es.systems.inquisitor.stances import LOSING, ROOTED, lose_stance

PACE = Argument("pace", OneOf("walk", "run", "sprint"), "How fast the fighter moves", "walk")
HANDS = Argument("hands", FLAG, "It uses the hands", False)


def take_action(table: Inquisitor, act: Act[Character], hand: str = "none") -> None:
    spend_action(table, act)
    act.who.feinted, act.who.busy_hand = None, hand
    # An action carries one stance at most: one taken just before it, or one just after.
    act.who.can_combine, act.who.stance_unpaid = not act.who.stance_unpaid, False
    table.resolve(LOSING, "", act.who)
    if hand != "none":
        lose_stance(table, act.who, LOSING)


def _uproot(table: Inquisitor, who: Character) -> None:
    if who.stance == "rooted":
        lose_stance(table, who, ROOTED)


@Action(
    "move",
    "Moves. A run ends a stance, but for swift footwork, and a sprint always does.",
    cost="one action",
    arguments=[PACE],
)
def move(table: Inquisitor, act: Act[Character]) -> None:
    who, pace = act.who, act[PACE]
    take_action(table, act)
    _uproot(table, who)
    if pace == "walk" or who.stance == "none":
        return
    if pace == "run" and "swift-footwork" in who.skills:
        table.resolve(SWIFT_FOOTWORK, "keeps", who, stance=who.stance)
    else:
        lose_stance(table, who, LOSING)


@Action("stand", "Gets up from prone. That counts as moving.", "reading", cost="one action")
def stand(table: Inquisitor, act: Act[Character]) -> None:
    if not act.who.prone:
        table.warn(stand.rule, f"{act.who} is not prone, but spends an action to stand.", act.who)
    take_action(table, act)
    act.who.prone = False
    table.resolve(stand.rule, "", act.who)
    _uproot(table, act.who)


@Action(
    "pick-up",
    "Takes up a dropped weapon, or with with= draws another.",
    "reading",
    cost="one action",
)
def pick_up(table: Inquisitor, act: Act[Character]) -> None:
    who = act.who
    holder = table.fighter(who.weapon_taken_by) if who.weapon_taken_by else None
    is_another = who.wielded != folded(who.weapon or "")
    if holder and not (holder.out or is_another or act.forced):
        raise pick_up.rule.refuses(
            f"{holder} is holding {who}'s weapon.", f"Draw another with with=NAME. {FORCE_HINT}"
        )
    if who.armed and not is_another:
        table.warn(
            pick_up.rule,
            f"{who} already has the weapon in hand. To draw another, add with=NAME.",
            who,
        )
    take_action(table, act, "weapon")
    if is_another:
        who.weapon = who.wielded
    who.armed, who.weapon_taken_by = True, None
    table.resolve(pick_up.rule, "", who)


@Action(
    "other",
    "Anything else that takes an action. With hands=yes it ends a stance.",
    cost="one action",
    text=True,
    arguments=[HANDS],
)
def other(table: Inquisitor, act: Act[Character]) -> None:
    take_action(table, act, "other" if act[HANDS] else "none")
