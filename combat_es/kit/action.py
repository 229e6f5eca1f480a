"""Actions: what a fighter can declare, and the declaration as a rule receives it."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from combat_es.kit.fighter import Fighter
from combat_es.kit.kinds import FighterName, Kind
from combat_es.kit.rule import Key, Rule
from combat_es.model.arithmetic import Term
from combat_es.model.data import Value
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import ActionEntry, ArgumentEntry, Origin, Targets

T = TypeVar("T")
F = TypeVar("F", bound=Fighter)

MOD = Rule("mod", "The referee may add any modifier to an action's own test.", "program")

_TARGET_USAGE = {
    "none": "",
    "one": " TARGET",
    "optional": " [TARGET]",
    "many": " TARGET...",
    "group": " WHO",
}


class Argument(Generic[T]):
    """Something declared on the line, such as `charge=yes`.

    Mark as `referee` whatever is the referee's to judge, such as outnumbering: a player is refused.
    `exported` is a `RULE.OUTCOME`, and the value that a line is exported with if it led to that.
    The live table offers it only to a fighter whom it `suits`.
    """

    def __init__(
        self,
        name: str,
        kind: Kind[T],
        summary: str,
        default: Value | None = None,
        *,
        exported: tuple[str, Value] | None = None,
        referee: bool = False,
        suits: Callable[[Any], object] = lambda fighter: True,
    ) -> None:
        self.name = name
        self.kind = kind
        self.suits = suits
        self.default = default
        names_fighter = isinstance(kind, FighterName)
        self.entry = ArgumentEntry(summary, kind.accepts, names_fighter, exported, referee)


class Act(Generic[F]):
    """An action as a rule receives it. Its fighters are present and, but for a group, not out."""

    def __init__(self, line: ActionLine, fighter: Callable[[str], F]) -> None:
        self.line = line
        self._fighter = fighter
        self.targets = [fighter(who) for who in line.targets]
        self.forced = bool(line.force)
        self.mod: Term | None = MOD.when(line.mod, "mod", line.mod)

    @property
    def who(self) -> F:
        assert self.line.who, "a line of the whole fight has no actor"
        return self._fighter(self.line.who)

    @property
    def target(self) -> F:
        return self.targets[0]

    def refuse_mod(self, rule: Rule = MOD) -> None:
        """Refuse `mod=`. Call it in an action that has keys but makes no test of its own."""
        if self.mod:
            raise rule.refuses(
                f"{self.line.action} has no test for mod= to change.", "Leave out mod=."
            )

    def get(self, argument: Argument[T]) -> T | None:
        stored = self.line.arguments.get(argument.name, argument.default)
        return None if stored is None else argument.kind.load(stored)

    def __getitem__(self, argument: Argument[T]) -> T:
        """The value of an argument. If it has no default and the line lacks it, this refuses."""
        if (value := self.get(argument)) is None:
            raise Rule(self.line.action, "").refuses(
                f"{self.line.action} needs {argument.name}=.", f"It takes {argument.kind.accepts}."
            )
        return value


class Offer(NamedTuple):
    """How the live table offers an action. None of it changes what the rules accept.

    Attributes:
        specialty: Few fighters can take it, so it comes before the rest.
        suits: Whether a fighter has any use for it. It is tried with each of his weapons.
        asks: The question for the action's text.
        answers: A fighter's usual answers to that.
        untargeted: Whom an action with an optional target affects when it names nobody.
        is_friendly: Its targets are usually allies.
    """

    specialty: bool = False
    suits: Callable[[Any], object] = lambda fighter: True
    asks: str = ""
    answers: Callable[[Any], Sequence[str]] = lambda fighter: ()
    untargeted: str = ""
    is_friendly: bool = False


ORDINARY = Offer()

Play = Callable[[Any, Any], object]


class Action:
    """Declares the function below it, `play(table, act)`, as an action and as a rule.

    `keys` are all that it can ever ask for. With `text` the line carries a quoted description.
    One `by` "fight" has no actor, like `start`. One `by` a field, such as "squad", may also be
    declared under a value of that field, and `act.who` is then one of those who have it.
    The argument `bare` is typed without its name, after a group of targets.
    """

    is_common = False
    """Whether it is one of the lines that the kit gives to every system."""

    def __init__(
        self,
        name: str,
        summary: str,
        origin: Origin = "source",
        *,
        cost: str = "",
        targets: Targets = "none",
        text: bool = False,
        keys: Sequence[Key] = (),
        arguments: Sequence[Argument[Any]] = (),
        by: str = "fighter",
        bare: str = "",
        offer: Offer = ORDINARY,
    ) -> None:
        self.name = name
        self.rule = Rule(name, summary, origin)
        self.cost = cost
        self.targets = targets
        self.text = text
        self.keys = {key.name: key for key in keys}
        self.arguments = {argument.name: argument for argument in arguments}
        self.by, self.bare = by, bare
        self.offer = offer
        self.play: Play

    def __call__(self, play: Play) -> "Action":
        self.play = play
        return self

    @property
    def usage(self) -> str:
        actor = "" if self.by == "fight" else f"{self.by.upper()} "
        last = ' "what"' if self.text else f" {self.bare.upper()}".rstrip()
        return actor + self.name + _TARGET_USAGE[self.targets] + last

    @property
    def entry(self) -> ActionEntry:
        arguments = {name: argument.entry for name, argument in self.arguments.items()}
        return ActionEntry(self.usage, self.cost, tuple(self.keys), arguments, bare=self.bare)
