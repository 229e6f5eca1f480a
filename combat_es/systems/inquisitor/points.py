"""Paying for things: with actions, dice set aside, and the die that always-alert lends."""

from combat_es.kit import FORCE_HINT, Act, Clock, Rule
from combat_es.systems.inquisitor.fighter import Character, Inquisitor

ACTIONS = Rule(
    "actions", "Dice set aside pay only for blows and defences. All else costs an action."
)
POINTS = Rule(
    "points",
    "Blows and defences use up the actions left before they touch the dice set aside.",
    "reading",
)
ALWAYS_ALERT = Rule(
    "always-alert",
    "One who is always alert and has set no dice aside counts as having one when another "
    "initiates combat, in the round of that first combat only.",
)
FORGONE = Rule(
    "alertness-forgone",
    "One who initiates combat has no always-alert die from then on, even if set upon that round.",
    "reading",
)


def has_point(fighter: Character) -> bool:
    return bool(fighter.actions or fighter.aside or fighter.alert_die)


def spend_point(table: Inquisitor, fighter: Character) -> None:
    """Pay for a blow or a defence. One that the referee forced may find nothing to pay with."""
    if fighter.actions:
        fighter.actions -= 1
    elif fighter.aside:
        fighter.aside -= 1
        fighter.spent_aside = True
    elif fighter.alert_die:
        fighter.alert_die = False
    table.resolve(POINTS, "", fighter)


def spend_action(table: Inquisitor, act: Act[Character]) -> None:
    who = act.who
    if who.actions:
        who.actions -= 1
    elif not act.forced:
        aside = " Dice set aside pay only for blows and defences." if who.aside else ""
        raise ACTIONS.refuses(f"{who} has no actions left.{aside}", new_turn_hint(who))
    table.resolve(ACTIONS, "", who)


def new_turn_hint(who: Character) -> str:
    return f"Begin a new turn with `{who.typed} turn`. {FORCE_HINT}"


def forgo_alertness(table: Inquisitor, initiator: Character) -> None:
    """Always-alert does nothing for one who starts the combat."""
    if "always-alert" in initiator.skills and (initiator.alert_die or not initiator.alert_used):
        initiator.alert_used, initiator.alert_die = True, False
        table.resolve(FORGONE, "forgone", initiator)


def engage(table: Inquisitor, target: Character) -> None:
    """Lend a die to an always-alert fighter who is set upon, if it is due."""
    if "always-alert" not in target.skills or target.alert_used:
        return
    this_round = Clock(table.draft).round or 1
    target.first_engaged = target.first_engaged or this_round
    set_dice_aside = target.aside or target.spent_aside
    if target.first_engaged == this_round and not set_dice_aside:
        target.alert_used = target.alert_die = True
        table.resolve(ALWAYS_ALERT, "lent", target)
