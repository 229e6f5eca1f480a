"""The state of a fight: fields and their values, changed only by effects."""

import re
from collections.abc import Iterable

from combat_es.model.data import Value
from combat_es.model.events import Resolved
from combat_es.model.step import Step
from combat_es.spelling import folded

FIGHT = "fight"
OPTIONS = "options"

IDENTITY = ("name", "side", "pronouns")
"""What everyone knows of a fighter, even one whose profile is hidden."""

ORDERING = frozenset(("name", "removed", "initiative", "ag"))
"""The fields that decide who is present, and in what order they act."""


def fighter_id(step: int, position: int = 0) -> str:
    """The permanent id of a fighter: the step that added him, and his position in it."""
    return f"#{step}.{position}" if position else f"#{step}"


def adding_step(who: str) -> int:
    return int(who[1:].partition(".")[0])


def is_fighter(who: str) -> bool:
    return who.startswith("#")


class _RollCall:
    """The names of the fighters. It is kept up to date, so that those who have left cost nothing.

    Attributes:
        present: The names of those who have not been removed, by id.
        removed: The same for the last to be removed under each name that is now free.
    """

    def __init__(self, fields: dict[str, dict[str, Value]]) -> None:
        named = {who: str(each["name"]) for who, each in fields.items() if "name" in each}
        self.present = {who: name for who, name in named.items() if not fields[who].get("removed")}
        taken = {name.casefold() for name in self.present.values()}
        self._last_bearer = {
            n.casefold(): who for who, n in named.items() if n.casefold() not in taken
        }
        self.removed = {who: named[who] for who in self._last_bearer.values()}

    def follow(self, who: str, field: str, new: Value | None, old: Value | None) -> bool:
        """Take in a change. Returns False if it was neither an arrival nor a plain removal."""
        if field == "name" and old is None and new is not None:
            self.present[who] = str(new)
            self.removed.pop(self._last_bearer.pop(str(new).casefold(), ""), None)
        elif field == "removed" and new and who in self.present:
            name = self.removed[who] = self.present.pop(who)
            self._last_bearer[name.casefold()] = who
        elif field in ("name", "removed"):
            return False
        return True


class State:
    """Fields by owner: each fighter's id in order of arrival, `FIGHT` and `OPTIONS`."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.fields: dict[str, dict[str, Value]] = {}
        self._roll: _RollCall | None = None
        self.turn_order: tuple[str, ...] | None = None
        """The kit's cache of the ids in order of initiative. A change in `ORDERING` clears it."""
        for step in steps:
            self.apply(step)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.fields == other.fields

    def copy(self) -> "State":
        twin = State()
        twin.fields = {who: dict(fields) for who, fields in self.fields.items()}
        return twin

    def apply(self, step: Step) -> None:
        for event in step.happenings:
            if type(event) is Resolved:
                for effect in event.effects:
                    self.put(effect.who, effect.field, effect.new)

    def revert(self, step: Step) -> None:
        """Go back to just before the step that was applied last."""
        for event in reversed(step.happenings):
            if type(event) is Resolved:
                for effect in reversed(event.effects):
                    self.put(effect.who, effect.field, effect.old)

    def put(self, who: str, field: str, value: Value | None) -> None:
        if field in ORDERING:
            self.turn_order = None
            if self._roll and not self._roll.follow(who, field, value, self.get(who, field)):
                self._roll = None
        fields = self.fields.get(who)
        if fields is None:
            fields = self.fields[who] = {}
        if value is not None:
            fields[field] = value
            return
        fields.pop(field, None)
        if not fields:
            del self.fields[who]

    def get(self, who: str, field: str) -> Value | None:
        fields = self.fields.get(who)
        return fields.get(field) if fields else None

    def name(self, who: str | None) -> str:
        """A fighter's name. A question that is nobody's is the referee's."""
        return "the referee" if who is None else str(self.get(who, "name") or who)

    def side_key(self, who: str) -> str:
        """A fighter's side in the form that is compared, so that `Orcs` and `orcs` are one."""
        return folded(str(self.get(who, "side")))

    def with_names(self, scope: str) -> str:
        """A scope as it is shown: each fighter's id in it gives way to his name."""
        return re.sub(r"#\d+(\.\d+)?", lambda who: self.name(who[0]), scope)

    @property
    def names(self) -> dict[str, str]:
        """The names of those who have not been removed, by id."""
        return dict(self._roll_call().present)

    @property
    def nameable(self) -> dict[str, str]:
        """Those whom a line may name. A removed `Dan` is among them, or he would mean `Daniel`."""
        roll = self._roll_call()
        return roll.present | roll.removed

    def _roll_call(self) -> _RollCall:
        if self._roll is None:
            self._roll = _RollCall(self.fields)
        return self._roll

    @property
    def options(self) -> dict[str, Value]:
        return self.fields.get(OPTIONS, {})

    @property
    def round(self) -> int | None:
        number = self.get(FIGHT, "round")
        return number if isinstance(number, int) else None

    @property
    def turn(self) -> str | None:
        """The id of the fighter who is due."""
        who = self.get(FIGHT, "turn")
        return who if isinstance(who, str) else None
