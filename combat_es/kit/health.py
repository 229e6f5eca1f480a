"""How a system takes damage from no weapon, heals, and tests a characteristic.

The lines `hurt`, `heal` and `test`, and the conditions that do those things, all come here.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from combat_es.kit.common import HEALING, HURTING
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key
from combat_es.kit.sums import TEST
from combat_es.kit.table import Table
from combat_es.model.arithmetic import Sum


class Harm(Struct, frozen=True):
    """Damage from no weapon, before any protection.

    `location` is one of the system's, or empty if it has none. `ignore` holds what does not
    protect against it, and `by` is whoever caused it.
    """

    amount: Sum
    location: str = ""
    ignore: frozenset[str] = frozenset()
    by: Any = None


class Health:
    """A system's way of being hurt and healed. This one takes damage straight off its health field.

    A system with toughness, armour or criticals subclasses it. `protections` are the words that
    `ignore=` takes. `locations` are the places that can be hit, and `usual_location` is hit unless
    the line says otherwise. `keys` are all that `hurt` may ask for.
    """

    protections: Sequence[str] = ()
    locations: Sequence[str] = ()
    usual_location = ""
    keys: Sequence[Key] = ()

    def locate(self, table: Table[Any, Any], roll: int) -> str:
        """The location for a d100. By default each is as likely as the next."""
        return self.locations[(roll - 1) * len(self.locations) // 100]

    def hurt(self, table: Table[Any, Any], victim: Any, harm: Harm) -> None:
        """Apply the harm and resolve it. By default, one whose health runs out is out."""
        field = self.field_of(table, victim)
        now, floor = self._current(table, victim), self.floor(table, victim)
        lost = harm.amount.total
        if not self.counts_up(table):
            lost = min(lost, max(0, now - floor))
        self._change(table, victim, lost if self.counts_up(table) else -lost)
        outcome = "loses" if lost else "unharmed"
        table.resolve(HURTING, outcome, harm.by, victim, harm.amount, lost=lost, field=field)
        table.system.adjust(table, victim, [field])
        if self.is_spent(table, victim) and not victim.out:
            victim.out = True
            table.resolve(HURTING, "out", harm.by, victim)

    def heal(self, table: Table[Any, Any], patient: Any, amount: Sum) -> None:
        """Give back health, never beyond full, and resolve it."""
        field, now = self.field_of(table, patient), self._current(table, patient)
        missing = now if self.counts_up(table) else self.full(table, patient) - now
        gained = max(0, min(amount.total, missing))
        self._change(table, patient, -gained if self.counts_up(table) else gained)
        outcome = "gains" if gained else "none"
        table.resolve(HEALING, outcome, patient, None, amount, gained=gained, field=field)

    def field_of(self, table: Table[Any, Any], fighter: Fighter) -> str:
        """The name of the field that holds his health."""
        if not table.system.health:
            raise HURTING.refuses(f"{table.system.name} keeps no health.", "Use `set` instead.")
        return table.system.health

    def counts_up(self, table: Table[Any, Any]) -> bool:
        """Whether the field starts at 0 and totals the damage taken."""
        field = table.system.fields.get(table.system.health)
        return field is not None and field.default == 0 and not field.entry.starts_as

    def full(self, table: Table[Any, Any], fighter: Fighter) -> int:
        """His health when unhurt: the field that it starts as, or else its default."""
        fields = table.system.fields
        field = fields[table.system.health]
        if source := fields.get(field.entry.starts_as):
            return int(source.require(fighter, source.name))
        if field.default is None:
            raise HEALING.refuses(f"{table.system.name} does not say what full {field.name} is.")
        return int(field.default)

    def floor(self, table: Table[Any, Any], fighter: Fighter) -> int:
        """The least that damage can leave."""
        return 0

    def is_spent(self, table: Table[Any, Any], fighter: Fighter) -> bool:
        """Whether his health now puts him out."""
        return not self.counts_up(table) and self._current(table, fighter) <= 0

    def _current(self, table: Table[Any, Any], fighter: Fighter) -> int:
        name = self.field_of(table, fighter)
        field = table.system.fields.get(name)
        return int(
            field.require(fighter, name) if field else table.draft.get(fighter.id, name) or 0
        )

    def _change(self, table: Table[Any, Any], fighter: Fighter, by: int) -> None:
        table.draft.put(
            fighter.id, self.field_of(table, fighter), self._current(table, fighter) + by
        )


class Tests:
    """A system's test on a characteristic, for the `test` line and for `until=`.

    `fields` maps each field that can be tested to its label in `why`. The function
    `passes(table, who, field, needed)` rolls under the first of `keys`, and says whether he
    passed. `needed` already has its modifiers.
    """

    __test__ = False

    def __init__(
        self,
        fields: Mapping[str, str],
        passes: Callable[[Any, Any, str, Sum], bool],
        keys: Sequence[Key] = (TEST,),
    ) -> None:
        self.fields, self.passes, self.keys = dict(fields), passes, tuple(keys)

    def results(
        self, table: Any, fighters: Sequence[Any], field: str, test: Callable[[Any], bool]
    ) -> Iterator[tuple[Any, bool]]:
        """Each fighter of a `test` line, and whether he passed. Override it to share a test."""
        return ((fighter, test(fighter)) for fighter in fighters)
