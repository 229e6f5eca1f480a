"""Turns and rounds: the action dice, and the dice set aside."""

from combat_es.kit import (
    COUNT,
    FORCE_HINT,
    Act,
    Action,
    Argument,
    Clock,
    Dice,
    Key,
    Rule,
    Schedule,
    Sum,
)
from combat_es.kit import clock as ticks
from combat_es.kit.common import CLOCK
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.initiative import lapse

SET_ASIDE = Rule(
    "set-aside",
    "Action dice may be set aside unrolled, each to pay for a blow or a defence. "
    "They are lost when the fighter's next turn begins.",
)
ACTION_DICE = Rule("action-dice", "Each action die that shows 4 or more gives an action.", "base")
ONE_ACTION = Rule(
    "one-action", "One who rolls any action dice has at least one action.", "unchecked"
)

ROLLED = Key("actions", "actions", sides=6)
ASIDE = Argument("aside", COUNT, "How many action dice to set aside", 0)

ACTION_ON = 4


@Action(
    "turn",
    "Begins a fighter's turn, in any order. Whoever went last loses any actions left, "
    "unless `unspent` is aside. The round moves on when someone who has had a turn in it "
    "takes another.",
    "reading",
    keys=[ROLLED],
    arguments=[ASIDE],
)
def turn(table: Inquisitor, act: Act[Character]) -> None:
    who, aside = act.who, act[ASIDE]
    act.refuse_mod(turn.rule)
    if aside > who.speed and not act.forced:
        raise SET_ASIDE.refuses(
            f"{who} has speed {who.speed}, and cannot set aside {aside}.",
            f"Give aside={who.speed} or less. {FORCE_HINT}",
        )
    _hand_over(table, who)
    ticks.begin_turn(table, who)
    ticks.check_still_possible(table, act)
    who.aside, who.spent_aside, who.alert_die = aside, False, False
    table.resolve(SET_ASIDE, "kept" if aside else "", who, dice=aside)
    who.actions = 0
    if who.speed > aside:
        _roll_actions(table, who, Dice(who.speed - aside, 6))


def _hand_over(table: Inquisitor, who: Character) -> None:
    clock = Clock(table.draft)
    if clock.turn:
        _end_turn(table, table.fighter(clock.turn), keeps_dice=clock.turn != who.id)
    if clock.round == who.last_turn:
        for fighter in _yet_to_act(table):
            ticks.lose_turn(table, fighter)
        clock.round += 1
        for fighter in table.fighters:
            fighter.alert_die = False
    clock.round = who.last_turn = clock.round or 1
    clock.turn = who.id
    who.feinted, who.busy_hand = None, "none"
    table.resolve(turn.rule, "", who)
    lapse(table)


def _end_turn(table: Inquisitor, who: Character, *, keeps_dice: bool) -> None:
    # A stance that found no action to combine with takes one of those left.
    unspent = max(0, who.actions - who.stance_unpaid)
    who.actions, who.can_combine, who.stance_unpaid = 0, False, False
    if unspent and keeps_dice and not who.out and table.options.unspent == "aside":
        who.aside += unspent
        table.resolve(SET_ASIDE, "kept", who, dice=unspent)
    ticks.end_turn(table, who)


def _yet_to_act(table: Inquisitor) -> list[Character]:
    this_round = Clock(table.draft).round or 1
    return [fighter for fighter in table.standing if fighter.last_turn < this_round]


class AnyOrder(Schedule):
    """Fighters take their turns in any order. One who takes none in a round has lost it."""

    has_round_line = False

    def next(self, table: Inquisitor, act: Act[Character]) -> None:
        """End the turn that is under way, and name those who have not yet had one."""
        clock = Clock(table.draft)
        if clock.turn:
            who, clock.turn = table.fighter(clock.turn), None
            table.resolve(CLOCK, "turn-ended", who)
            _end_turn(table, who, keeps_dice=True)
        waiting = _yet_to_act(table)
        for fighter in waiting:
            table.resolve(turn.rule, "to-come", fighter)
        if not waiting:
            table.resolve(turn.rule, "all-taken")

    def settle(self, table: Inquisitor) -> None:
        """Only a `turn` or a `next` moves the clock."""


def _roll_actions(table: Inquisitor, who: Character, dice: Dice) -> None:
    if dice.count == 1 and table.options.least_actions:
        # One die gives one action whatever it shows, so it is recorded only if it was typed.
        gained = table.roll(who, ROLLED, dice, lambda faces: 0)
    else:
        needed = Sum.of("to act", ACTION_DICE.term("action die", ACTION_ON))
        gained = table.successes(who, ROLLED, dice, needed)
    who.actions = gained or table.options.least_actions
    rule = ONE_ACTION if who.actions > gained else ACTION_DICE
    table.resolve(rule, "gained", who, actions=who.actions)
