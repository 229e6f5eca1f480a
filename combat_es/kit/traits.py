"""Traits and conditions: one entry holds all that a quality, a talent or a condition does."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, cast

from combat_es.kit.fields import BaseField, Field, FieldOwner
from combat_es.kit.kinds import FLAG
from combat_es.kit.rule import Rule
from combat_es.kit.sums import Modifier
from combat_es.model.data import Value
from combat_es.model.modifiers import FieldTest, FieldTests
from combat_es.model.rulebook import DefenceEntry, Origin, Role, TraitEntry

ACT = "act"
"""In `forbids`: every action. One who cannot act is passed over when the next fighter acts."""

TurnHook = Callable[[Any, Any], None]
"""Called with the table and the bearer."""


class Trait:
    """A quality, talent or other property, which a fighter has by virtue of one of his fields.

    He has it while the field `among` is or holds `name`; with no `among`, while the field called
    `name` is neither no nor 0. For a field of a weapon, that is the weapon in use. `unless` may
    name an exception, given the fighter.

    It is a rule of the same name, unless `rule` gives one to cite instead. `forbids` holds names of
    actions or defences, or `ACT`. The hooks run as each of the bearer's turns begins and ends, and
    may ask for the system's `turn_keys`. `refusal` is the message, with `{who}` in it, and the hint
    for an action that it forbids, where the usual ones would not serve.
    """

    def __init__(
        self,
        name: str,
        summary: str,
        origin: Origin = "source",
        *,
        among: str = "",
        modifiers: Sequence[Modifier] = (),
        forbids: Sequence[str] = (),
        unless: Callable[[Any], object] | None = None,
        at_turn_start: TurnHook | None = None,
        at_turn_end: TurnHook | None = None,
        rule: Rule | None = None,
        refusal: tuple[str, str] | None = None,
    ) -> None:
        self.refusal = refusal
        self.name, self.summary, self.origin, self.among = name, summary, origin, among
        self.modifiers, self.forbids, self.unless = tuple(modifiers), tuple(forbids), unless
        self.at_turn_start, self.at_turn_end = at_turn_start, at_turn_end
        self.rule = rule or Rule(name, summary, origin)
        self.field_name = among or name

    def __str__(self) -> str:
        return self.name.replace("-", " ")

    @property
    def full_name(self) -> str:
        """Its name in the rulebook, where a quality and a condition may be called alike."""
        return f"{self.among}={self.name}" if self.among else self.name

    @property
    def is_cited(self) -> bool:
        """Whether a term or a refusal can cite its rule."""
        return bool(self.modifiers or self.forbids)

    def field_of(self, fighter: FieldOwner) -> BaseField[Any]:
        return _fields_of(cast(Any, type(fighter)))[self.field_name]

    def is_on(self, fighter: FieldOwner) -> bool:
        """Whether the fighter has it now."""
        held = _fields_of(cast(Any, type(fighter)))[self.field_name].stored(fighter)
        if not held or (self.among and self.name not in str(held).split(",")):
            return False
        return not (self.unless and self.unless(fighter))

    @property
    def entry(self) -> TraitEntry:
        value: Value = self.name if self.among else True
        effects = tuple(map(str, self.modifiers))
        return TraitEntry(self.summary, self.origin, self.field_name, value, effects, self.forbids)


@cache
def _fields_of(fighter: Any) -> dict[str, BaseField[Any]]:
    return {member.name: member for field in fighter.declared() for member in field.members()}


class Condition(Field[bool]):
    """A flag of a fighter that is also a trait. Declare it among his fields.

    A line or a rule can give it for a time. One that lasts `until_next_turn` ends as the bearer's
    next turn begins, unless it was given with an end of its own. The other arguments are as for
    `Trait` and `Field`.
    """

    trait: Trait

    def __init__(
        self,
        summary: str,
        origin: Origin = "source",
        *,
        modifiers: Sequence[Modifier] = (),
        forbids: Sequence[str] = (),
        until_next_turn: bool = False,
        at_turn_start: TurnHook | None = None,
        at_turn_end: TurnHook | None = None,
        rule: Rule | None = None,
        role: Role = "passing",
        of_weapon: bool = False,
        refusal: tuple[str, str] | None = None,
    ) -> None:
        super().__init__(
            FLAG, summary, default=False, role=role, board="condition", of_weapon=of_weapon
        )
        self.until_next_turn = until_next_turn
        self._trait_called: Callable[[str], Trait] = lambda name: Trait(
            name,
            summary,
            origin,
            modifiers=modifiers,
            forbids=forbids,
            at_turn_start=at_turn_start,
            at_turn_end=at_turn_end,
            rule=rule or Rule(f"is-{name}", f"{summary}.", origin),
            refusal=refusal,
        )

    def __set_name__(self, owner: type, attribute: str) -> None:
        super().__set_name__(owner, attribute)
        self.trait = self._trait_called(self.name)


class Defence:
    """A way to meet a hit, such as a parry, described so that the board can say who still has it.

    The arguments are those of `DefenceEntry`. A rule asks `Table.can_use` and `Table.has_own`.
    """

    def __init__(
        self,
        name: str,
        *,
        used_in: str = "",
        needs: Sequence[FieldTest] = (),
        readied_by: Sequence[FieldTest] = (),
        spare: str = "",
        able: FieldTests | None = None,
    ) -> None:
        self.name = name
        self.entry = DefenceEntry(used_in, tuple(needs), tuple(readied_by), spare, able)
