"""The table: a rule's only way to meet chance and players, and to say what it decided.

The same rule runs at a table that answers from a line or from the log, and at one that tries every
answer. So a rule must be a pure function of the state, its declaration and the table's replies.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial, wraps
from operator import ge, le
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, cast

from msgspec.structs import replace

from combat_es import limits
from combat_es.errors import Refused
from combat_es.kit import rolling
from combat_es.kit.dice import Dice, Expression, FaceReader, Faces, Stepped
from combat_es.kit.draft import Draft
from combat_es.kit.fields import MissingField
from combat_es.kit.fighter import Fighter
from combat_es.kit.gathering import Gatherer, negated
from combat_es.kit.options import Options
from combat_es.kit.rule import Key, Rule
from combat_es.kit.sums import TESTS, NamedSum
from combat_es.kit.traits import Defence, Trait
from combat_es.model import defences
from combat_es.model.arithmetic import Sum, Term
from combat_es.model.data import Data, Value
from combat_es.model.lines import ActionLine

if TYPE_CHECKING:
    from combat_es.kit.system import System

F = TypeVar("F", bound=Fighter)
O = TypeVar("O", bound=Options)  # noqa: E741
R = TypeVar("R", bound=Hashable)
P = ParamSpec("P")
T = TypeVar("T", bound="Table[Any, Any]")

Needs = Callable[[str], Sum | None]
"""For one of a question's choices, the number that its test would need; None if it has no test."""


class Target(Data, frozen=True):
    """The number that a roll is set against: at or under it, or with `over` at or over it.

    Rolls in `always` pass and those in `never` fail, whatever is needed, under the rule
    `automatic`. The dice are added up, unless `each` is tested by itself.
    """

    needed: Sum
    over: bool = False
    always: range = range(0)
    never: range = range(0)
    each: bool = False
    automatic: Rule | None = None

    @property
    def edges(self) -> tuple[int, ...]:
        """The rolls just after which a pass may turn into a failure, or a failure into a pass."""
        always, never = self.always, self.never
        ends = (always.start - 1, always.stop - 1, never.start - 1, never.stop - 1)
        return self.needed.total - self.over, *ends

    def judge(self) -> Callable[[int], bool]:
        """A function that says whether a roll passes."""
        needed, over, always, never = self.needed.total, self.over, self.always, self.never
        if not (always or never):
            return partial(le if over else ge, needed)
        return lambda roll: (
            roll in always or (roll not in never and (roll >= needed if over else roll <= needed))
        )


class Caption(Data, frozen=True):
    """A stage's argument that is only shown, and decides nothing. The odds ignore its `text`."""

    text: str


class Table(ABC, Generic[F, O]):
    """What a rule is given: the fighters, the options, the dice and a place for its results."""

    def __init__(self, system: "System", draft: Draft) -> None:
        self.system, self.draft = system, draft
        self.options = cast(O, system.options_type(draft))
        self.gatherer = Gatherer(system.trait_index, system.fields, self.options)
        self._fighter_type = cast(type[F], system.fighter_type)
        self._views: dict[str, F] = {}
        self._newcomers: list[str] = []
        self._scopes: list[str] = []

    @property
    def line(self) -> ActionLine:
        """The action being played. During any other line it has no actor and no name."""
        return self.gatherer.line

    # Who is there

    def fighter(self, who: str) -> F:
        if who not in self._views:
            if self.draft.get(who, "name") is None:
                raise Refused("It names a fighter who is no longer added to the fight.")
            self._views[who] = self._fighter_type(self.draft, who)
        return self._views[who]

    def seat(self, who: str, name: str) -> F:
        """Add a fighter with this id and name, and return him."""
        self.draft.put(who, "name", name)
        if who not in self._newcomers:
            self._newcomers.append(who)
        return self.fighter(who)

    @property
    def fighters(self) -> list[F]:
        """All who have not been removed, in the order they were added."""
        ids = (*self.draft.state.names, *self._newcomers)
        return [self.fighter(who) for who in ids if not self.draft.get(who, "removed")]

    @property
    def standing(self) -> list[F]:
        return [fighter for fighter in self.fighters if not fighter.out]

    def is_auto(self, who: Fighter | None) -> bool:
        """Whether the program rolls and chooses for a fighter."""
        if who is None or self.draft.get(who.id, "auto") is not True:
            return False
        field = self.system.fields.get("auto")
        return field is Fighter.auto if field else self.options.book == "full"

    # Modifiers and traits

    def gather(
        self,
        named: NamedSum,
        who: Fighter,
        other: Fighter | None,
        first: Term,
        *own: Term | None,
        tags: Collection[str] = (),
        key: Key | None = None,
        label: str = "",
    ) -> Sum:
        """A named sum of `who`, facing `other`: the rule's own terms, and then every modifier."""
        modifiers = self.modifiers(named, who, other, tags, key)
        return Sum.of(label or named.label, first, *own, *modifiers)

    def modifiers(
        self,
        named: NamedSum,
        who: Fighter,
        other: Fighter | None = None,
        tags: Collection[str] = (),
        key: Key | None = None,
    ) -> list[Term]:
        """What traits, conditions, house rules and the line add to a named sum of `who`.

        `tags` describe the occasion, for a `Modifier` with `only`. Give `key` if the roll is not
        under the sum's usual keys.
        """
        return self.gatherer.terms(named, who, other, tags, key.name if key else "")

    def one_offs(self, who: Fighter | None, key: Key) -> list[Term]:
        """The line's `KEY.mod=` for a roll that has no named sum."""
        return list(self.gatherer.one_offs(who, (key.name,), is_test=False))

    def modified(self, who: Fighter, key: Key, target: Target) -> Target:
        """In a system that names no sums of its own, a target with the modifiers to `tests`."""
        if self.system.names_sums or not (terms := self.modifiers(TESTS, who, key=key)):
            return target
        return replace(target, needed=target.needed.plus(*negated(terms) if target.over else terms))

    def forbidding(self, who: Fighter, what: str) -> Trait | None:
        """The trait or condition of his that forbids an action, a defence or `ACT`, if any."""
        for trait in self.system.forbidders.get(what, ()):
            if trait.is_on(who):
                return trait
        return None

    def can_use(self, who: Fighter, defence: Defence, round: int) -> bool:
        """Whether he has a use of the defence left in a round. Ask `forbidding` as well."""
        read = partial(self.draft.get, who.id)
        return defences.is_available(self.system.book, defence.entry, read, round)

    def has_own(self, who: Fighter, defence: Defence, round: int) -> bool:
        """Whether that would be the round's own use, and not a spare one."""
        read = partial(self.draft.get, who.id)
        return defences.has_own(self.system.book, defence.entry, read, round)

    # Questions

    @abstractmethod
    def roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        """Have `who` roll, and return only what `read` makes of the faces.

        The fewer readings there are, the quicker the odds. With just one, the die is not asked for.
        """

    @abstractmethod
    def choose(
        self,
        who: Fighter | None,
        key: Key,
        choices: Sequence[str],
        rule: Rule,
        default: str | None = None,
        needs: Needs | None = None,
    ) -> str:
        """Have `who`, or the referee, pick one of the legal `choices`: words or fighters' ids.

        `needs` lets the question show what each choice would have to roll, at or under. It is
        called only for that, or to choose for an `auto` fighter, and must change nothing.
        """

    def number(self, who: Fighter, key: Key, dice: Dice) -> int:
        """Ask for a total that the players work out themselves. The program would roll `dice`."""
        return self.roll(who, key, dice, sum)

    def needed_for(self, choices: Sequence[str], needs: Needs | None) -> dict[str, Sum]:
        """What each choice needs, leaving out any that lacks a field. It leaves no trace."""
        if needs is None:
            return {}
        found, gatherer = {}, self.gatherer
        before = dict(self.draft.options_read), set(gatherer.used_one_offs)
        for choice in choices:
            with suppress(MissingField):
                if needed := needs(choice):
                    found[choice] = needed
        self.draft.options_read, gatherer.used_one_offs = before
        return found

    def automatic_choice(
        self, choices: Sequence[str], default: str | None, needs: Needs | None
    ) -> str:
        """The choice of an `auto` fighter: the likeliest test, else the default, else the first."""
        if needed := self.needed_for(choices, needs):
            return max(needed, key=lambda choice: needed[choice].total)
        return choices[0] if default is None else default

    def asks(self, who: Fighter | None, key: Key) -> bool:
        """Whether to ask one of the rarer questions: under `book=full`, or if it is answered."""
        return self.options.book == "full" or self.is_answered(who, key)

    @abstractmethod
    def is_answered(self, who: Fighter | None, key: Key) -> bool:
        """Whether the line holds an answer to `key` that `who` could use now."""

    def last_roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        """A `roll` whose reading the stage returns as it is, with nothing more to do.

        The odds then run the stage once for all the readings, and not once for each.
        """
        return self.roll(who, key, dice, read, target)

    def test(self, who: Fighter, key: Key, dice: Dice, target: Target) -> bool:
        """Roll against a target, and say whether it passed."""
        target = self.modified(who, key, target)
        return self.roll(who, key, dice, Stepped(target.judge(), target.edges), target)

    def successes(self, who: Fighter, key: Key, dice: Dice, needed: Sum) -> int:
        """How many of the dice show `needed` or more."""
        target = self.modified(who, key, Target(needed, over=True, each=True))
        passes = target.judge()

        def count(faces: Faces) -> int:
            return sum(map(passes, faces))

        return self.roll(who, key, dice, count, target)

    def failures(self, who: Fighter, key: Key, dice: Dice, needed: Sum) -> int:
        """How many of the dice show less than `needed`."""
        return dice.count - self.successes(who, key, dice, needed)

    def total(self, who: Fighter | None, key: Key, dice: Expression, rule: Rule) -> list[Term]:
        """Roll an expression, and return the terms that add up to it."""
        return rolling.total(self, who, key, dice, rule)

    def typed_ahead(
        self, who: Fighter, key: Key, dice: Expression, set_aside: int = 0
    ) -> list[int]:
        """The totals of the throws that were typed by key and have not been asked for yet.

        The first `set_aside` of them are kept as spare answers of this scope, for a roll that is
        not made and its rerolls. The odds see none.
        """
        return []

    # Results

    @abstractmethod
    def resolve(
        self,
        rule: Rule,
        outcome: str = "",
        who: Fighter | None = None,
        whom: Fighter | None = None,
        *sums: Sum,
        **details: Value,
    ) -> None:
        """Say what a rule decided, with the tests and effects since the last resolution.

        The phrase `RULE.OUTCOME` puts it into words, with `details` in its slots. Leave the
        outcome out for bookkeeping.
        """

    def warn(self, rule: Rule, message: str, about: Fighter | None = None) -> None:
        """Point out a likely slip, and say what to type instead. It changes no result.

        The message is shown with the step, but not to players if `about` has any secret.
        """
        return

    # The shape of an exchange

    @contextmanager
    def scope(self, name: str) -> Iterator[None]:
        """Mark a blow or a bout, so that under a what-if its answers never slide to another.

        A fighter's id in the name is shown as what he is called.
        """
        self._scopes.append(name)
        try:
            yield
        finally:
            self._scopes.pop()

    @property
    def current_scope(self) -> str:
        return ", ".join(filter(None, self._scopes))

    @contextmanager
    def stopping_once(self, is_settled: Callable[[], bool]) -> Iterator[None]:
        """Within this, `successes` and `failures` accept too few dice, and count just those.

        If the matter is not settled by the end, the rest of the dice are asked for after all.
        """
        yield

    def endless(self) -> Iterator[int]:
        """Count 1, 2, 3... along a chain that has no fixed end. The odds cut it off, and say so."""
        yield from range(1, limits.CHAIN + 1)
        raise Refused(f"The rolls went on {limits.CHAIN:,} times without an end.")

    def until_decided(self, attempt: Callable[..., R | None], *arguments: Hashable) -> R:
        """Repeat `attempt(table, *arguments)` while it returns None, as for a rerolled tie."""
        tries = self.endless()
        while True:
            with self._reroll(next(tries) - 1):
                if (result := self._run_attempt(attempt, arguments)) is not None:
                    return result

    def _reroll(self, number: int) -> AbstractContextManager[None]:
        return self.scope(f"reroll {number}" if number else "")

    def _run_attempt(self, attempt: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        return attempt(self, *arguments)

    def fold(
        self, rule: Callable[..., R], items: Sequence[Hashable], start: R, *arguments: Hashable
    ) -> R:
        """Call `rule(table, so_far, item, *arguments)` for each item, as for a run of bouts.

        It is a plain loop, but the odds can merge its paths after every item.
        """
        for item in items:
            start = rule(self, start, item, *arguments)
        return start

    def keep_time(self, part: Callable[..., R], *arguments: Hashable) -> R:
        """Call `part(table, *arguments)`, a part of a `Schedule` that reads or moves the clock.

        The round and the turn order seldom recur together with the rest of a line, so a simulation
        may remember such a part by itself, as it does a `stage`.
        """
        return part(self, *arguments)

    def run_stage(self, rule: Callable[..., R], arguments: tuple[Hashable, ...]) -> R:
        return rule(self, *arguments)


AnyTable = Table[Any, Any]
"""The table of whichever system is being played."""


def stage(rule: Callable[Concatenate[T, P], R]) -> Callable[Concatenate[T, P], R]:
    """Mark a part of an exchange whose paths the odds may merge when they end alike.

    It changes no result. The arguments are positional, and they and the result are hashable.
    A `Sum` among them must matter only by its total: the odds merge those that add up alike.
    """

    @wraps(rule)
    def staged(table: T, /, *arguments: P.args, **named: P.kwargs) -> R:
        assert not named, "a stage takes positional arguments only"
        return table.run_stage(rule, arguments)

    return staged
