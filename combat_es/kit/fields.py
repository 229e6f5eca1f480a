"""Typed access to the state. A system declares its fields as attributes, and rules use them so.

    class Duellist(Fighter):
        skill = Field(COUNT, "Skill")
        blood = Field(COUNT, "Blood left", default=3, role="lasting", board="column")

Assigning to a field drafts an effect, which the next `table.resolve` puts under its rule.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, Generic, Self, TypeVar, overload

from combat_es.errors import Refused
from combat_es.kit.draft import Draft
from combat_es.kit.kinds import FLAG, FighterName, Flag, Kind, Name, OneOf, SomeOf
from combat_es.model.data import Value
from combat_es.model.rulebook import FieldEntry, Placement, Role
from combat_es.spelling import quote

T = TypeVar("T")


class MissingField(Refused):
    """The refusal when a rule reads a field that was never given."""

    def __init__(self, owner: "FieldOwner", field: str, summary: str) -> None:
        name = str(owner.draft.get(owner.id, "name"))
        word = quote(name)
        super().__init__(
            f"{name} has no {field} ({summary}) yet.", f"Give it with: set {word} {field}=..."
        )
        self.who, self.field = owner.id, field


class FieldOwner:
    """Typed access to the fields of one owner: a fighter, or the fight."""

    def __init__(self, draft: Draft, id: str) -> None:
        self.draft = draft
        self.id = id

    def stored_name(self, field: "BaseField[Any]") -> str:
        return field.name

    @classmethod
    def declared(cls) -> Iterator["BaseField[Any]"]:
        """Every field of this class, its bases' first."""
        attributes: dict[str, object] = {}
        for base in reversed(cls.__mro__):
            attributes |= vars(base)
        return (field for field in attributes.values() if isinstance(field, BaseField))


View = FieldOwner
"""Its name in 1.0, for plug-ins."""


class BaseField(Generic[T]):
    """The declaration of a field.

    `default` is in its stored form. `starts_as` names the field that gives the first value.
    A field `of_weapon` may also be given for a named weapon, as in `bow.damage`.

    Players see a `public` field even of a fighter whose profile is hidden. Unless it says, only a
    flag, a word or a name is public, and only if it is passing state or a condition on the board.
    """

    per_fighter = False

    def __init__(
        self,
        kind: Kind[T],
        summary: str,
        *,
        default: Value | None = None,
        role: Role = "profile",
        board: Placement = "",
        starts_as: str = "",
        of_weapon: bool = False,
        public: bool | None = None,
    ) -> None:
        if public is None:
            is_state = role == "passing" or (role == "lasting" and board == "condition")
            public = is_state and isinstance(kind, Flag | OneOf | SomeOf | Name)
        self.name = ""
        self.kind = kind
        self.default, self.of_weapon = default, of_weapon
        self.entry = FieldEntry(
            summary,
            kind.accepts,
            role,
            default,
            board,
            starts_as,
            isinstance(kind, FighterName),
            self.per_fighter,
            of_weapon,
            public,
            isinstance(kind, SomeOf),
        )
        self.is_plain = type(kind).load is Kind.load and type(kind).store is Kind.store
        """Whether a rule gets the value just as it is stored."""
        self.is_condition = isinstance(kind, Flag) and board == "condition" and not default

    def __set_name__(self, owner_type: type, attribute: str) -> None:
        self.name = attribute.replace("_", "-")

    def members(self) -> Sequence["BaseField[T]"]:
        """The fields that this one is stored as."""
        return (self,)

    def groups(self) -> dict[str, tuple[str, ...]]:
        return {}

    def stored(self, owner: FieldOwner) -> Value | None:
        """The value as it is stored, or else the default, which may be None."""
        value = owner.draft.get(owner.id, owner.stored_name(self) if self.of_weapon else self.name)
        return self.default if value is None else value

    def require(self, owner: FieldOwner, name: str) -> T:
        stored = owner.draft.get(owner.id, name)
        if stored is None and (stored := self.default) is None:
            raise MissingField(owner, self.entry.starts_as or name, self.entry.summary)
        return self.kind.load(stored)

    def write(self, owner: FieldOwner, name: str, value: T | None) -> None:
        stored: Any = value if self.is_plain or value is None else self.kind.store(value)
        # Bookkeeping at its default is not worth an effect.
        if self.entry.role == "bookkeeping" and stored == self.default:
            stored = None
        owner.draft.put(owner.id, name, stored)
        if self.is_condition and not stored:
            owner.draft.forget_condition(owner.id, self.name)


class Field(BaseField[T]):
    """A field that a rule needs. If it has no value, the player is told which `set` to type."""

    @overload
    def __get__(self, owner: None, owner_type: type) -> Self: ...
    @overload
    def __get__(self, owner: FieldOwner, owner_type: type) -> T: ...
    def __get__(self, owner: FieldOwner | None, owner_type: type) -> Self | T:
        if owner is None:
            return self
        name = owner.stored_name(self) if self.of_weapon else self.name
        # Rules spend most of their time here, so the usual case takes no further call.
        if self.is_plain:
            stored: Any = owner.draft.get(owner.id, name)
            if stored is not None or (stored := self.default) is not None:
                return stored  # type: ignore[return-value]
        return self.require(owner, name)

    def __set__(self, owner: FieldOwner, value: T) -> None:
        self.write(owner, owner.stored_name(self) if self.of_weapon else self.name, value)


class OptionalField(BaseField[T]):
    """A field that is None until something sets it."""

    @overload
    def __get__(self, owner: None, owner_type: type) -> Self: ...
    @overload
    def __get__(self, owner: FieldOwner, owner_type: type) -> T | None: ...
    def __get__(self, owner: FieldOwner | None, owner_type: type) -> Self | T | None:
        if owner is None:
            return self
        name = owner.stored_name(self) if self.of_weapon else self.name
        stored: Any = owner.draft.get(owner.id, name)
        return stored if self.is_plain or stored is None else self.kind.load(stored)

    def __set__(self, owner: FieldOwner, value: T | None) -> None:
        self.write(owner, owner.stored_name(self), value)


class Slots(Generic[T]):
    """One fighter's values of a field that goes by location or by other fighter."""

    def __init__(self, field: BaseField[T], owner: FieldOwner) -> None:
        self._field, self._owner = field, owner

    def __getitem__(self, slot: str | FieldOwner) -> T:
        return self._field.require(self._owner, self._name(slot))

    def __setitem__(self, slot: str | FieldOwner, value: T | None) -> None:
        self._field.write(self._owner, self._name(slot), value)

    def _name(self, slot: str | FieldOwner) -> str:
        return self._field.name + (f"-{slot}" if isinstance(slot, str) else f".{slot.id}")


class PerFighter(BaseField[T]):
    """One value for each other fighter: `ana.ranges[ork]` is the field `ranges.Ork`."""

    per_fighter = True

    def __get__(self, owner: FieldOwner, owner_type: type) -> Slots[T]:
        return Slots(self, owner)


class ByLocation(BaseField[T]):
    """One value for each location: `orc.armour["head"]` is the field `armour-head`.

    `armour-legs` sets both legs, and `armour` sets all unless another field has that name. Give
    `name` when the attribute cannot be called what the fields are.
    """

    def __init__(
        self, kind: Kind[T], summary: str, locations: Sequence[str], name: str = "", **how: Any
    ) -> None:
        super().__init__(kind, summary, **how)
        self.locations = locations
        self._own_name = name

    def __set_name__(self, owner_type: type, attribute: str) -> None:
        super().__set_name__(owner_type, self._own_name or attribute)

    def __get__(self, owner: FieldOwner, owner_type: type) -> Slots[T]:
        return Slots(self, owner)

    def members(self) -> Sequence[BaseField[T]]:
        members = [copy(self) for _ in self.locations]
        for member, location in zip(members, self.locations, strict=True):
            member.name = f"{self.name}-{location}"
        return members

    def groups(self) -> dict[str, tuple[str, ...]]:
        names = tuple(member.name for member in self.members())
        limbs: Mapping[str, tuple[str, ...]] = {
            f"{self.name}-{limb}s": tuple(name for name in names if name.endswith(f"-{limb}"))
            for limb in ("arm", "leg")
        }
        return {self.name: names} | {group: pair for group, pair in limbs.items() if pair}


def condition(summary: str, *, default: bool = False, of_weapon: bool = False) -> Field[bool]:
    """A flag that ends with the fight, and is on the board while it is not at its default.

    For one that modifies sums or forbids actions, use `Condition`.
    """
    return Field(
        FLAG, summary, default=default, role="passing", board="condition", of_weapon=of_weapon
    )
