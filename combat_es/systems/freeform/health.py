"""Health, in whichever of the usual fields a fighter has."""

from collections.abc import Sequence
from typing import Any

from combat_es.errors import listed
from combat_es.kit import Harm, Health, Phrase, Rule, Sum
from combat_es.model.health import ADDED_WITH, USUAL_NAMES, maximum_names
from combat_es.systems.freeform.fighter import Character, Freeform
from combat_es.systems.freeform.order import check_place

HEALTH_FIELD = Rule(
    "health",
    f"Health is the first of {listed(USUAL_NAMES, 'and')} that a fighter has. Full health is in a "
    "field such as max-hp, or else is what the fighter was added with.",
    "program",
)
OUT_AT = Rule("out-at", "With out-at=N, one whose health is N or less is out.", "program")

PHRASES = {"out-at.out": Phrase("{who} is out", ("{who} went down", "{who} fell"))}


class AnyHealth(Health):
    def field_of(self, table: Freeform, fighter: Any) -> str:
        if name := _field(fighter):
            return name
        raise HEALTH_FIELD.refuses(
            f"{fighter} has no health to change.", f"Give it with: set {fighter.typed} hp=..."
        )

    def hurt(self, table: Freeform, victim: Character, harm: Harm) -> None:
        _note_full_health(victim)
        had_some = self._current(table, victim) > 0
        super().hurt(table, victim, harm)
        if had_some and self._current(table, victim) <= 0 and table.options.out_at is None:
            # It names nobody, so that it is said once however many fall.
            table.warn(
                OUT_AT,
                "One with no health left stays in the fight until you `set NAME out=yes`. "
                "From now on, `ruling out-at=0` would do that for you.",
                victim,
            )

    def heal(self, table: Freeform, patient: Character, amount: Sum) -> None:
        name, full = self.field_of(table, patient), self.full(table, patient)
        if _stated_maximum(patient) is None and (patient.number(name) or 0) >= full:
            table.warn(
                HEALTH_FIELD,
                f"Full health for {patient} is taken to be {full}. "
                f"If it is more: set {patient.typed} max-{name}=...",
                patient,
            )
        super().heal(table, patient, amount)

    def full(self, table: Freeform, fighter: Any) -> int:
        stated = _stated_maximum(fighter)
        return int(fighter.number(ADDED_WITH, _field(fighter)) if stated is None else stated)

    def floor(self, table: Freeform, fighter: Any) -> int:
        return min(0, table.options.out_at or 0)

    def is_spent(self, table: Freeform, fighter: Any) -> bool:
        """`adjust` has already applied the option out-at."""
        return False


HEALTH = AnyHealth()


def arrive(table: Freeform, newcomers: Sequence[Character]) -> None:
    for fighter in newcomers:
        _note_full_health(fighter)
        _check_out(table, fighter)
        check_place(table, fighter)


def adjust(table: Freeform, fighter: Character, fields: Sequence[str]) -> None:
    if _field(fighter) in fields and "out" not in fields:
        _check_out(table, fighter)


def _field(fighter: Character) -> str:
    return next((name for name in USUAL_NAMES if fighter.number(name) is not None), "")


def _stated_maximum(fighter: Character) -> int | None:
    return fighter.number(*maximum_names(_field(fighter)))


def _note_full_health(fighter: Character) -> None:
    if fighter.number(ADDED_WITH) is None and (name := _field(fighter)):
        fighter.draft.put(fighter.id, ADDED_WITH, fighter.number(name))


def _check_out(table: Freeform, fighter: Character) -> None:
    if fighter.out or (health := fighter.number(_field(fighter))) is None:
        return
    if (threshold := table.options.out_at) is not None and health <= threshold:
        fighter.out = True
        table.resolve(OUT_AT, "out", fighter)
