"""Turn order by initiative, with turns of two half actions.

A turn or a round is only due until its first action, which begins it.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from combat_es.kit.action import Act
from combat_es.kit.common import FORCE_HINT, OutOfTurn
from combat_es.kit.dice import D10
from combat_es.kit.fields import Field, OptionalField
from combat_es.kit.fighter import ArmedFighter, Clock
from combat_es.kit.kinds import COUNT, FIGHTER, FLAG, NUMBER
from combat_es.kit.rule import Key, Rule
from combat_es.kit.table import Table
from combat_es.model.arithmetic import Sum, Term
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


class Turns(Generic[C]):
    """One system's turn order.

    `modifiers` gives what a fighter adds to his initiative die. `begin` and `end` run as each turn
    begins and ends; `end` may ask questions. `initiative` is the rule that says what is added.
    """

    def __init__(
        self,
        modifiers: Callable[[C], Sequence[Term | None]],
        begin: Callable[[Any, C], None],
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
        """Slot in those who come after the start. One above the current count waits a round."""
        clock = TurnClock(table.draft)
        if clock.round is None:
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
            die = self._initiative.die(INIT, D10, table.roll(fighter, INIT, D10, sum))
            total = Sum.of("initiative", die, *modifiers)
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
            acting.half_actions, acting = 0, None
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
        """Whether an action of his would begin a new turn."""
        round = TurnClock(table.draft).round
        if round is None:
            return False
        waiting = _yet_to_act(table, round)
        if not waiting:
            # Those who sat this round out in surprise are ready for the next.
            waiting = [
                each for each in table.standing if not each.surprised or each.last_turn < round
            ]
        return bool(waiting) and _in_order(waiting)[0] is fighter

    def _mid_turn(self, table: Table[C, Any]) -> C | None:
        who = TurnClock(table.draft).acting
        return fighter if who and (fighter := table.fighter(who)).half_actions else None

    def _advance(self, table: Table[C, Any]) -> C | None:
        clock = TurnClock(table.draft)
        while table.standing and clock.round:
            if waiting := _yet_to_act(table, clock.round):
                return _in_order(waiting)[0]
            for fighter in table.standing:
                if fighter.surprised and fighter.last_turn < clock.round:
                    fighter.surprised = False
                    table.resolve(SURPRISE, "recovered", fighter)
            clock.round += 1
        return None

    # Taking a turn

    def spend(self, table: Table[C, Any], act: Act[C], cost: int, *, strikes: bool = False) -> None:
        """Pay for an action, beginning the actor's turn if need be. Call `finish` after it."""
        if act.forced:
            return
        fighter = act.who
        self.enter(table, fighter)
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

    def enter(self, table: Table[C, Any], fighter: C) -> None:
        """Make it this fighter's turn, or refuse."""
        clock = TurnClock(table.draft)
        if clock.round is None:
            raise TURNS.refuses("The fight has not started.", f"Type `start` first. {FORCE_HINT}")
        acting = self._mid_turn(table)
        if acting is fighter:
            return
        if not self.may_begin(table, fighter):
            due = table.fighter(clock.turn or fighter.id)
            hint = f"Record what {due} does, or `{due.typed} pass`. {FORCE_HINT}"
            raise OutOfTurn(f"{due} is due, not {fighter}.", hint, TURNS, due, "pass")
        if acting:
            self._end_turn(table, acting)
        self._advance(table)
        clock.begun = fighter.last_turn = clock.round
        clock.acting = clock.turn = fighter.id
        fighter.half_actions, fighter.has_struck = FULL, False
        self._begin(table, fighter)
        table.resolve(TURNS)

    def _end_turn(self, table: Table[C, Any], fighter: C) -> None:
        fighter.half_actions = 0
        table.resolve(TURNS)
        if not fighter.out:
            with table.scope("end of turn"):
                self._end(table, fighter)


def _yet_to_act(table: Table[C, Any], round: int) -> list[C]:
    return [each for each in table.standing if each.last_turn < round and not each.surprised]


def _in_order(fighters: Sequence[C], first_of_equals: C | None = None) -> list[C]:
    """Highest initiative first. The sort is stable, so equals stay in the order they were added."""

    def rank(fighter: C) -> tuple[int, int, bool]:
        # Agility only breaks ties here, so a fighter who was given none still has a place.
        agility = fighter.draft.get(fighter.id, "ag")
        return -(fighter.initiative or 0), -int(agility or 0), fighter is not first_of_equals

    return sorted(fighters, key=rank)
