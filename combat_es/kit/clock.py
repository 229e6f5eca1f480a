"""The clock: what happens as a turn begins and ends, in every system, and who goes next.

A `Schedule` decides whose turn it is, and calls `begin_turn` and `end_turn`. Everything that takes
time hangs on those two: conditions' durations, ongoing damage, and the hooks of traits.
"""

from typing import Any

from combat_es.kit import conditions
from combat_es.kit.action import Act
from combat_es.kit.common import CLOCK, FORCE_HINT, UNABLE
from combat_es.kit.fighter import Clock, Fighter
from combat_es.kit.table import AnyTable
from combat_es.kit.traits import ACT, Trait
from combat_es.model.conditions import TERMS
from combat_es.spelling import folded

IS_COUNTED = "clock:counted"
"""On a fighter: his turn is under way, and some condition's rounds will go down when it ends."""


class ActionLost(Exception):
    """Ends an action that the start of its turn has made impossible. The step is still stored."""


def begin_turn(table: AnyTable, fighter: Fighter, *, with_dice: bool = True) -> None:
    """Start a fighter's turn: stances lapse, durations start to count and conditions take effect.

    It may ask for the system's `turn_keys`, and may put him out. A turn that passes during a
    referee's line is not `with_dice`, and only counts as time.
    """
    for flag in table.system.lapsing:
        if flag.stored(fighter):
            terms = conditions.find(fighter, flag.name)
            if not (terms and terms.has_end):
                flag.write(fighter, fighter.stored_name(flag), False)
    for bearer, counted in conditions.counted_by(table, fighter):
        conditions.start_counting(table, bearer, counted)
        table.draft.put(fighter.id, IS_COUNTED, True)
    if not with_dice:
        return
    # An unseen fighter whose action is about to show him appears only if he gets to take it.
    is_appearing = table.draft.state.get(fighter.id, "unseen") is True and not fighter.unseen
    if is_appearing:
        fighter.unseen = True
    _take_effect(table, fighter)
    if is_appearing and not (fighter.out or table.forbidding(fighter, ACT)):
        fighter.unseen = False


def _take_effect(table: AnyTable, fighter: Fighter) -> None:
    """Apply what a fighter's conditions and traits do at the start of his turn."""
    if table.draft.get(fighter.id, TERMS):
        table.resolve(CLOCK)
        conditions.apply_ongoing(table, fighter)
    for trait in table.system.turn_traits:
        if trait.at_turn_start and not fighter.out and trait.is_on(fighter):
            with table.scope("start of turn"):
                trait.at_turn_start(table, fighter)


def end_turn(table: AnyTable, fighter: Fighter, *, with_dice: bool = True) -> None:
    """End a fighter's turn: traits' hooks run, and the conditions that count it lose a round."""
    for trait in table.system.turn_traits if with_dice else ():
        if trait.at_turn_end and not fighter.out and trait.is_on(fighter):
            with table.scope("end of turn"):
                trait.at_turn_end(table, fighter)
    if table.draft.get(fighter.id, IS_COUNTED):
        table.draft.put(fighter.id, IS_COUNTED, None)
        for bearer, counted in conditions.counted_by(table, fighter):
            conditions.count_down(table, bearer, counted)
        table.resolve(CLOCK)


def lose_turn(table: AnyTable, fighter: Fighter) -> None:
    """Pass over a fighter: his turn begins and ends with no action."""
    with_dice = moves_the_clock(table)
    begin_turn(table, fighter, with_dice=with_dice)
    end_turn(table, fighter, with_dice=with_dice)


def moves_the_clock(table: AnyTable) -> bool:
    """Whether the line is one that can begin a turn: a fighter's action, `next` or `round`."""
    return table.line.who is not None or table.line.action in ("next", "round")


def is_over(table: AnyTable) -> bool:
    """Whether no two sides are left standing."""
    return len({folded(fighter.side) for fighter in table.standing}) < 2


def check_able(table: AnyTable, act: Act[Any], what: str = ACT) -> None:
    """Refuse an action, unless it is forced, if a trait of the actor's forbids `what`."""
    if not act.forced and (trait := table.forbidding(act.who, what)):
        who, cannot = act.who, "" if what == ACT else f", and cannot {what}"
        if trait.refusal:
            message, hint = trait.refusal
            raise trait.rule.refuses(message.format(who=who), f"{hint} {FORCE_HINT}")
        hint = "" if trait.among else f"If it has ended: `condition {who.typed} {trait.name} off`. "
        if what == ACT:
            hint = f"Record the next fighter's action, or `{who.typed} pass`. {hint}"
        raise trait.rule.refuses(f"{who} is {trait}{cannot}.", hint + FORCE_HINT)


def may_recover(table: AnyTable, fighter: Fighter) -> bool:
    """Whether all that stops him acting could end as his turn begins, by a test."""

    def is_tested(trait: Trait) -> bool:
        terms = conditions.find(fighter, trait.name)
        return bool(terms and terms.until)

    stopping = table.system.forbidders.get(ACT, ())
    return all(is_tested(trait) for trait in stopping if trait.is_on(fighter))


def check_still_possible(table: AnyTable, act: Act[Any]) -> None:
    """Raise `ActionLost` if the start of the actor's turn has put him or his target out."""
    fallen = next((each for each in (act.who, *act.targets) if each.out), None)
    if fallen:
        table.resolve(UNABLE, "out", act.who, fallen)
        raise ActionLost


class Schedule:
    """Who acts when. This one has no turns: anyone acts at any time, and a round is a turn each.

    The engine calls these methods, so a system only names its schedule.
    """

    has_round_line = True
    """Whether the system gets the line `round`."""

    def before(self, table: AnyTable, act: Act[Any]) -> None:
        """Runs before every action of a fighter."""

    def next(self, table: AnyTable, act: Act[Any]) -> None:
        """The line `next`."""
        table.system.actions["round"].play(table, act)

    def new_round(self, table: AnyTable) -> None:
        """The line `round`."""
        clock = Clock(table.draft)
        clock.round = (clock.round or 1) + 1
        table.resolve(CLOCK, "round", round=clock.round)

    def settle(self, table: AnyTable) -> None:
        """Runs at the end of every step. When the round has moved on, so has everyone's turn."""
        if (Clock(table.draft).round or 1) > (table.draft.state.round or 1):
            for fighter in table.fighters:
                end_turn(table, fighter)
            for fighter in table.standing:
                begin_turn(table, fighter)
            table.resolve(CLOCK)
