"""Turn order by initiative, with turns of two half actions.

A turn or a round is only due until its first action, which begins it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from combat_es.kit import clock as ticks
from combat_es.kit.action import Act
from combat_es.kit.common import CLOCK, FORCE_HINT, UNABLE, OutOfTurn
from combat_es.kit.dice import D10
from combat_es.kit.fields import Field, OptionalField
from combat_es.kit.fighter import ArmedFighter, Clock, Fighter
from combat_es.kit.kinds import COUNT, FIGHTER, FLAG, NUMBER
from combat_es.kit.rule import Key, Rule
from combat_es.kit.sums import NamedSum
from combat_es.kit.table import Table
from combat_es.kit.traits import ACT
from combat_es.model.arithmetic import Term
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Phrase

FREE, HALF, FULL = 0, 1, 2

INITIATIVE = Rule("initiative", "Initiative is a d10 plus agility; the highest goes first.", "base")
TIES = Rule(
    "initiative-ties",
    "Equal initiatives go by agility, and then by who was added first.",
    "reading",
)
TURNS = Rule(
    "turns",
    "Each turn has two half actions or a full one, and only one blow or shot. "
    "It also ends when the next fighter due acts.",
    "base",
)
SURPRISE = Rule("surprise", "The surprised lose their first turn.", "base")

INIT = Key("init", "initiative", sides=10)
INITIATIVE_SUM = NamedSum("initiative", "Initiative, when it is rolled", keys=[INIT])

EARLY_DIE = "clock:init"
"""On a fighter: an initiative die that was given on `add`, before the start."""

PHRASES = {
    "start": Phrase("The fight starts"),
    "pass": Phrase(
        "{who} passes",
        ("{who} held back", "{who} let the moment pass", "{who} made no move"),
        when={"continuing": ()},
    ),
    "initiative.rolled": Phrase("{who} has initiative {initiative}"),
    "surprise.recovered": Phrase(
        "{who} has lost a turn to surprise",
        ("{who} lost a turn to surprise", "{who} stood a moment too long in surprise"),
    ),
}


class Combatant(ArmedFighter):
    ag = Field(COUNT, "Agility", board="tiebreak")
    initiative = OptionalField(NUMBER, "Place in the turn order", role="passing", board="order")
    surprised = Field(
        FLAG, "Loses the first turn", default=False, role="passing", board="condition"
    )
    half_actions = Field(
        COUNT, "Left of a turn that has begun", default=0, role="passing", board="due"
    )
    has_struck = Field(FLAG, "Has struck or shot this turn", default=False, role="bookkeeping")
    last_turn = Field(COUNT, "The round of the latest turn", default=0, role="bookkeeping")


class TurnClock(Clock):
    begun = Field(COUNT, "The latest round that has had an action", default=0, role="bookkeeping")
    acting = OptionalField(FIGHTER, "Whose turn began last", role="bookkeeping")


C = TypeVar("C", bound=Combatant)


class PassingSchedule(ticks.Schedule):
    """For a system that drives `Turns` from its own hooks: `next` is a `pass` by whoever is due."""

    has_round_line = False

    def next(self, table: Table[Any, Any], act: Act[Any]) -> None:
        due, passing = Clock(table.draft).turn, table.system.actions.get("pass")
        if due is None or passing is None:
            raise TURNS.refuses("Nobody is due.", "Type `start` first.")
        passing.play(table, Act(ActionLine(due, passing.name), table.fighter))

    def settle(self, table: Table[Any, Any]) -> None:
        """The system's own `settle` hook does this."""


class Turns(ticks.Schedule, Generic[C]):
    """A schedule by initiative. Give it to `System` as `schedule`, and its `arrive` as that hook.

    `modifiers` gives what a fighter adds to his initiative die. `begin` and `end` run as each turn
    begins and ends; `end` may ask questions. `initiative` is the rule that says what is added.
    """

    has_round_line = False

    def __init__(
        self,
        modifiers: Callable[[C], Sequence[Term | None]],
        begin: Callable[[Any, C], None] = lambda table, fighter: None,
        end: Callable[[Any, C], None] = lambda table, fighter: None,
        initiative: Rule = INITIATIVE,
    ) -> None:
        self._modifiers, self._begin, self._end = modifiers, begin, end
        self._initiative = initiative

    # Joining the order

    def check_not_started(self, table: Table[C, Any]) -> None:
        if TurnClock(table.draft).round is not None:
            raise self._initiative.refuses(
                "The fight has already started.", "`add` slots a fighter in."
            )
        if not table.standing:
            raise self._initiative.refuses("Nobody is there to fight.", "`add` the fighters first.")

    def start(self, table: Table[C, Any]) -> None:
        self.check_not_started(table)
        self._roll_initiative(table, table.standing)
        TurnClock(table.draft).round = 1
        table.resolve(TURNS)

    def arrive(self, table: Table[C, Any], newcomers: Sequence[C]) -> None:
        """Give newcomers a place in the order. One whose place has gone by waits a round."""
        clock = TurnClock(table.draft)
        if clock.round is None:
            for fighter in newcomers:
                if fighter.initiative is None and table.is_answered(fighter, INIT):
                    table.draft.put(fighter.id, EARLY_DIE, table.roll(fighter, INIT, D10, sum))
                    table.resolve(self._initiative, "", fighter)
            return
        newcomers = [fighter for fighter in newcomers if not fighter.out]
        self._roll_initiative(table, newcomers)
        if clock.acting and clock.round == clock.begun:
            acting = table.fighter(clock.acting)
            order = _in_order(
                [*filter(lambda other: other is not acting, newcomers), acting], acting
            )
            for fighter in order[: order.index(acting)]:
                fighter.last_turn = clock.begun
        table.resolve(TURNS)

    def _roll_initiative(self, table: Table[C, Any], fighters: Sequence[C]) -> None:
        # Reading every profile first reports a missing field before any die is rolled.
        rolling = {each: self._modifiers(each) for each in fighters if each.initiative is None}
        for fighter, modifiers in rolling.items():
            early = table.draft.get(fighter.id, EARLY_DIE)
            table.draft.put(fighter.id, EARLY_DIE, None)
            if isinstance(early, int) and not table.is_answered(fighter, INIT):
                die = self._initiative.term(str(D10), early, fighter, "given on add")
            else:
                die = self._initiative.die(INIT, D10, table.roll(fighter, INIT, D10, sum), fighter)
            total = table.gather(INITIATIVE_SUM, fighter, None, die, *modifiers)
            fighter.initiative = total.total
            table.resolve(self._initiative, "rolled", fighter, None, total, initiative=total.total)

    # Who is due

    def settle(self, table: Table[C, Any]) -> None:
        """Say who is due now, closing the round if nobody is."""
        clock = TurnClock(table.draft)
        if clock.round is None:
            return
        acting = self._mid_turn(table)
        if acting and acting.out:
            acting.half_actions = 0
            ticks.end_turn(table, acting, with_dice=False)
            acting = None
        if acting:
            if clock.round > clock.begun:
                # His turn goes on after the round had closed, but nobody else's is reopened.
                for fighter in table.standing:
                    fighter.last_turn = clock.begun
            clock.round, clock.turn = clock.begun, acting.id
        else:
            due = self._advance(table)
            clock.turn = due.id if due else None
        table.resolve(TURNS)

    def may_begin(self, table: Table[C, Any], fighter: C) -> bool:
        """Whether an action of his would begin a new turn: all before him can do nothing."""
        round = TurnClock(table.draft).round
        for due in () if round is None else _upcoming(table, round):
            if due is fighter:
                return True
            if not table.forbidding(due, ACT):
                break
        return False

    def _mid_turn(self, table: Table[C, Any]) -> C | None:
        who = TurnClock(table.draft).acting
        return fighter if who and (fighter := table.fighter(who)).half_actions else None

    def _advance(self, table: Table[C, Any]) -> C | None:
        clock = TurnClock(table.draft)
        while clock.round:
            due: C | None = table.keep_time(_next_to_act, clock.round)
            if due:
                return due
            if not (standing := table.standing):
                break
            self._pass_the_surprised(table, None)
            for fighter in standing:
                if fighter.surprised and fighter.last_turn < clock.round:
                    fighter.surprised = False
                    table.resolve(SURPRISE, "recovered", fighter)
            clock.round += 1
        return None

    def _pass_the_surprised(self, table: Table[C, Any], up_to: C | None) -> None:
        """Let time pass for the surprised whose place comes before `up_to`, or the round's end."""
        draft = table.draft
        # Usually nobody is, and the order need not be read. A reordered draft may have newcomers.
        if not (draft.is_reordered or any(draft.get(w, "surprised") for w in draft.state.names)):
            return
        clock, order = TurnClock(table.draft), turn_order(table)
        has_begun = clock.round == clock.begun and clock.acting in order
        first = order.index(str(clock.acting)) + 1 if has_begun else 0
        for who in order[first : order.index(up_to.id) if up_to else None]:
            if table.draft.get(who, "surprised") and not (fighter := table.fighter(who)).out:
                ticks.lose_turn(table, fighter)

    # Taking a turn

    def check_able(self, table: Table[C, Any], act: Act[C], cost: int) -> None:
        """Refuse one who cannot act, unless the start of his turn may yet free him."""
        who = act.who
        if table.forbidding(who, ACT):
            would_begin = cost and not who.half_actions and self.may_begin(table, who)
            if not (would_begin and ticks.may_recover(table, who)):
                ticks.check_able(table, act)

    def spend(self, table: Table[C, Any], act: Act[C], cost: int, *, strikes: bool = False) -> None:
        """Pay for an action, beginning the actor's turn if need be. Call `finish` after it."""
        if act.forced:
            return
        fighter = act.who
        self.check_able(table, act, cost)
        self.enter(table, fighter)
        ticks.check_still_possible(table, act)
        if table.forbidding(fighter, ACT):
            self._lose_turn(table, fighter)
            raise ticks.ActionLost
        if cost > fighter.half_actions:
            raise TURNS.refuses(
                f"{fighter} has only a half action left, and {act.line.action} is a full action.",
                f"Take a half action, or `pass`. {FORCE_HINT}",
            )
        if strikes and fighter.has_struck:
            raise TURNS.refuses(
                f"{fighter} has already struck or shot this turn.",
                f"Take another half action, or `pass`. {FORCE_HINT}",
            )
        fighter.half_actions -= cost
        fighter.has_struck |= strikes
        table.resolve(TURNS)

    def finish(self, table: Table[C, Any], act: Act[C]) -> None:
        """End the turn if that action spent the last of it."""
        if not act.forced and not act.who.half_actions:
            self._end_turn(table, act.who)

    def give_up(self, table: Table[C, Any], act: Act[C]) -> None:
        """Pass: what is left of the turn is lost."""
        if not act.forced:
            self.enter(table, act.who)
            self._end_turn(table, act.who)

    def next(self, table: Table[C, Any], act: Act[C]) -> None:
        """End the turn of whoever is due, beginning it first if he has done nothing."""
        if (due := Clock(table.draft).turn) is None:
            raise TURNS.refuses("Nobody is due.", "Type `start` first.")
        self.enter(table, fighter := table.fighter(due))
        table.resolve(CLOCK, "turn-ended", fighter)
        self._end_turn(table, fighter)

    def enter(self, table: Table[C, Any], fighter: C) -> None:
        """Make it this fighter's turn, or refuse."""
        if not (fighter.half_actions and self._mid_turn(table) is fighter):
            table.keep_time(self._hand_over, fighter)
            self._begin_turn(table, fighter)

    def _hand_over(self, table: Table[C, Any], fighter: C) -> None:
        clock = TurnClock(table.draft)
        if clock.round is None:
            raise TURNS.refuses("The fight has not started.", f"Type `start` first. {FORCE_HINT}")
        acting = self._mid_turn(table)
        if acting or clock.turn != fighter.id:
            self._clear_the_way(table, fighter, acting)
        self._move_clock_to(table, fighter)

    def _clear_the_way(self, table: Table[C, Any], fighter: C, acting: C | None) -> None:
        """End the turn under way, and pass over those before him who can do nothing, or refuse."""
        if not table.keep_time(self.may_begin, fighter):
            raise _out_of_turn(table.fighter(Clock(table.draft).turn or fighter.id), fighter)
        if acting:
            self._end_turn(table, acting)
        while (due := self._advance(table)) and due is not fighter and not fighter.out:
            # The end of a turn may have freed him, by ending a condition that counted it.
            if not table.forbidding(due, ACT):
                raise _out_of_turn(due, fighter)
            self._move_clock_to(table, due)
            self._begin_turn(table, due)
            self._lose_turn(table, due)

    def _move_clock_to(self, table: Table[C, Any], fighter: C) -> None:
        clock = TurnClock(table.draft)
        self._pass_the_surprised(table, fighter)
        clock.begun = fighter.last_turn = clock.round or 1
        clock.acting = clock.turn = fighter.id

    def _begin_turn(self, table: Table[C, Any], fighter: C) -> None:
        fighter.half_actions, fighter.has_struck = FULL, False
        self._begin(table, fighter)
        ticks.begin_turn(table, fighter)
        table.resolve(TURNS)

    def _lose_turn(self, table: Table[C, Any], fighter: C) -> None:
        if trait := table.forbidding(fighter, ACT):
            table.resolve(UNABLE, "passed-over", fighter, condition=str(trait))
        elif not fighter.out:
            hint = f"To use that turn, `undo` and record what {fighter} does."
            table.warn(UNABLE, f"{fighter} recovered in time to act. {hint}", fighter)
        self._end_turn(table, fighter)

    def _end_turn(self, table: Table[C, Any], fighter: C) -> None:
        fighter.half_actions = 0
        table.resolve(TURNS)
        ticks.end_turn(table, fighter)
        if not fighter.out:
            with table.scope("end of turn"):
                self._end(table, fighter)


def _out_of_turn(due: Fighter, actor: Fighter) -> OutOfTurn:
    hint = f"Record what {due} does, or `{due.typed} pass`. {FORCE_HINT}"
    return OutOfTurn(f"{due} is due, not {actor}.", hint, TURNS, due, "pass")


def turn_order(table: Table[C, Any]) -> tuple[str, ...]:
    """The ids of all who are present, highest initiative first. Cached with the state."""
    state, is_usable = table.draft.state, not table.draft.is_reordered
    if is_usable and state.turn_order is not None:
        return state.turn_order
    order = tuple(fighter.id for fighter in _in_order(table.fighters))
    if is_usable:
        state.turn_order = order
    return order


def _yet_to_act(table: Table[C, Any], round: int) -> Iterator[C]:
    """Those who are still to have a turn in the round, in order."""
    get = table.draft.get
    for who in turn_order(table):
        # When the fallen last acted is never read, so a simulation need not tell those cases apart.
        is_waiting = not get(who, "out") and int(get(who, "last-turn") or 0) < round
        if is_waiting and not get(who, "surprised"):
            yield table.fighter(who)


def _next_to_act(table: Table[C, Any], round: int) -> C | None:
    return next(_yet_to_act(table, round), None)


def _upcoming(table: Table[C, Any], round: int) -> Iterator[C]:
    """Those whose turns come next, in this round and then in the one after."""
    yield from _yet_to_act(table, round)
    for fighter in map(table.fighter, turn_order(table)):
        # Those who sat this round out in surprise are ready for the next.
        if not fighter.out and (not fighter.surprised or fighter.last_turn < round):
            yield fighter


def _in_order(fighters: Sequence[C], first_of_equals: C | None = None) -> list[C]:
    """Highest initiative first. The sort is stable, so equals stay in the order they were added."""

    def rank(fighter: C) -> tuple[int, int, bool]:
        # Agility only breaks ties here, so a fighter who was given none still has a place.
        agility = fighter.draft.get(fighter.id, "ag")
        return -(fighter.initiative or 0), -int(agility or 0), fighter is not first_of_equals

    return sorted(fighters, key=rank)
