"""The fields that every system has."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from combat_es.kit.draft import Draft
from combat_es.kit.fields import BaseField, Field, FieldOwner, OptionalField
from combat_es.kit.kinds import FIGHTER, FLAG, NAME, TEXT, Number, OneOf
from combat_es.model.state import FIGHT
from combat_es.spelling import folded, quote


class Fighter(FieldOwner):
    name = Field(NAME, "What the fighter is called")
    side = Field(NAME, "Whose side the fighter is on; by default their own")
    pronouns = Field(NAME, "For the story: she, he, it, they, or xe/xem/xyr", default="they")
    out = Field(FLAG, "Out of the fight: cannot act or be attacked", default=False, role="lasting")
    unseen = OptionalField(FLAG, "Players see nothing of the fighter, not even that they exist")
    auto = OptionalField(FLAG, "The program rolls the fighter's dice and makes the choices")
    tactics = OptionalField(TEXT, "Actions for the program to take: the first that is legal")
    targets = OptionalField(
        OneOf("first", "weakest", "random", "last-attacker"),
        "Whom the program has the fighter fight",
    )
    removed = Field(FLAG, "Has left the fight", default=False, role="bookkeeping")

    def __str__(self) -> str:
        return self.name

    @property
    def typed(self) -> str:
        """The name as it goes on a line, for a hint."""
        return quote(self.name)

    def is_enemy_of(self, other: "Fighter") -> bool:
        return folded(self.side) != folded(other.side)


class ArmedFighter(Fighter):
    """A fighter who may carry named weapons.

    Plain weapon fields describe the weapon he was added with, and any that has no fields of its
    own. A weapon with fields of its own takes the system's defaults for the rest.
    """

    weapon = OptionalField(NAME, "The weapon in hand")
    first_weapon = OptionalField(
        NAME, "The weapon that plain weapon fields describe; at first, `weapon`"
    )

    always_at_hand: tuple[str, ...] = ()
    """Weapons that `with=` may name though nobody was given them."""

    @property
    def wielded(self) -> str:
        """The weapon used for this action, in lower case; empty if it has no name."""
        return folded(self.draft.wielded.get(self.id) or self.weapon or "")

    @contextmanager
    def wielding(self, weapon: str | None) -> Iterator[None]:
        """Use another weapon during someone else's action. None is the one in hand."""
        self.draft.wielded[self.id] = weapon or ""
        try:
            yield
        finally:
            del self.draft.wielded[self.id]

    @property
    def named_weapons(self) -> list[str]:
        """Those that have fields of their own."""
        kind: Any = type(self)
        own = _weapon_fields(kind)
        parts = [name.rpartition(".") for name in self.draft.field_names(self.id) if "." in name]
        return list(dict.fromkeys(weapon for weapon, _, field in parts if weapon and field in own))

    @property
    def weapons(self) -> list[str]:
        held = [folded(name) for name in (self.weapon, self.first_weapon) if name]
        return list(dict.fromkeys((*held, *self.named_weapons, *self.always_at_hand)))

    def stored_name(self, field: BaseField[Any]) -> str:
        if not field.entry.of_weapon or not (weapon := self.wielded):
            return field.name
        own = f"{weapon}.{field.name}"
        if self.draft.get(self.id, own) is not None:
            return own
        is_plain = weapon == folded(self.first_weapon or "") or weapon not in self.named_weapons
        return field.name if is_plain else own


@cache
def _weapon_fields(fighter: Any) -> frozenset[str]:
    return frozenset(field.name for field in fighter.declared() if field.of_weapon)


class Clock(FieldOwner):
    """The fight's own fields. A system may subclass it to keep more."""

    round = OptionalField(Number(1), "The round that is due")
    turn = OptionalField(FIGHTER, "The fighter who is due")

    def __init__(self, draft: Draft) -> None:
        self.draft, self.id = draft, FIGHT
