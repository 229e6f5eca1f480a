"""Tactics: what the program does with a fighter, in a simulation or on an `auto` line."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from combat_es.kit.action import Action
from combat_es.kit.clock import Schedule
from combat_es.kit.fighter import Clock, Fighter
from combat_es.kit.table import Needs, Table
from combat_es.model.data import Value
from combat_es.model.lines import ActionLine

F = TypeVar("F", bound=Fighter)


class Order(NamedTuple):
    """A line for tactics to try. Make one with `order`."""

    who: str | None
    action: str
    targets: tuple[str, ...] = ()
    weapon: str = ""
    arguments: tuple[tuple[str, Value], ...] = ()
    text: str = ""

    @property
    def line(self) -> ActionLine:
        arguments = dict(self.arguments)
        return ActionLine(self.who, self.action, self.targets, self.text, arguments, self.weapon)


def order(
    who: Fighter | None, action: str, *targets: Fighter, weapon: str = "", **arguments: Value
) -> Order:
    """The line `who action targets with=weapon`. Arguments are given as they are stored."""
    named = tuple([(k.replace("_", "-"), v) for k, v in arguments.items()]) if arguments else ()
    return Order(who.id if who else None, action, tuple([t.id for t in targets]), weapon, named)


def plain_order(who: Fighter, action: Action, target: Fighter) -> Order:
    """An action with no arguments, at the target if it takes one."""
    return Order(who.id, action.name, () if action.targets == "none" else (target.id,))


class Tactics(Generic[F]):
    """A system's way of fighting. This one serves any system, and a subclass does better.

    Like a rule, each method must depend only on the table and its arguments, and change nothing.
    """

    summary = "takes the first legal action that has a target, or else the first that has none"
    """What a fighter does, for the report. It follows the words "Each fighter"."""

    choices = "Choices go to the likeliest test, or else to the default."
    """What `choose` does, as a sentence for the report."""

    # What a fighter does

    def orders(self, table: Table[F, Any], who: F, target: F) -> Iterable[Order]:
        """What he would do next, best first. The first that the rules allow is played."""
        actions = self.actions(table)
        aimed = [each for each in actions if each.targets != "none"]
        aimed.sort(key=lambda action: action.targets == "optional")
        others = [each for each in actions if each.targets == "none"]
        return [plain_order(who, action, target) for action in (*aimed, *others)]

    def target(self, table: Table[F, Any], who: F, enemies: Sequence[F]) -> F:
        """Whom he fights: the first of his side takes the first enemy, and so on round."""
        friends = [each for each in table.standing if not each.is_enemy_of(who)]
        return enemies[friends.index(who) % len(enemies)]

    def choose(
        self,
        table: Table[F, Any],
        who: F | None,
        key: str,
        choices: Sequence[str],
        default: str | None,
        needs: Needs | None,
    ) -> str:
        """His answer to a rule's question, or the referee's if `who` is None."""
        return table.automatic_choice(choices, default, needs)

    def actions(self, table: Table[F, Any]) -> list[Action]:
        """The actions that a fighter can take with no description, in the order declared."""
        return [
            action
            for action in table.system.actions.values()
            if action.by != "fight" and not action.text and action.name != "pass"
        ]

    # Whose turn it is

    def start(self, table: Table[F, Any]) -> Order | None:
        """The line that starts the fight, if it still needs one."""
        action, clock = table.system.actions.get("start"), Clock(table.draft)
        is_needed = action and action.by == "fight" and not (clock.turn or clock.round)
        return Order(None, "start") if is_needed else None

    def has_turns(self, table: Table[F, Any]) -> bool:
        """Whether the clock says who is due. If not, `due` does, and a turn is one action."""
        return type(table.system.schedule) is not Schedule and bool(Clock(table.draft).turn)

    def due(self, table: Table[F, Any], acted: Collection[str]) -> F | None:
        """Who goes next, given the ids of those who have gone this round. None ends the round."""
        return next((each for each in table.standing if each.id not in acted), None)

    def turn_start(self, table: Table[F, Any], who: F) -> Order | None:
        """The line that begins his turn, where that takes one."""
        return None

    def acts_again(self, table: Table[F, Any], who: F) -> bool:
        """Whether his turn goes on after an action."""
        return self.has_turns(table) and Clock(table.draft).turn == who.id

    def turn_end(self, table: Table[F, Any], who: F) -> Iterator[Order]:
        """The lines that would give up what is left of his turn, best first."""
        if self.has_turns(table) and Clock(table.draft).turn == who.id:
            if "pass" in table.system.actions:
                yield Order(who.id, "pass")
            yield Order(None, "next")
