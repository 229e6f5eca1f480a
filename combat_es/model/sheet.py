"""A fighter's fields as people and programs see them: flat, by name, without bookkeeping."""

from combat_es.model.data import Value
from combat_es.model.rulebook import CONDITION, ROUNDS, Rulebook
from combat_es.model.state import State

Sheet = dict[str, Value | None]


def public_name(book: Rulebook, state: State, field: str) -> str | None:
    """What a stored field is called on a line, or None if it is not for showing."""
    entry = book.field(field)
    if entry is None:
        return field
    if entry.role == "bookkeeping":
        return None
    if field.startswith(CONDITION):
        # One of the system's own conditions is shown by its flag.
        return None if (name := field.removeprefix(CONDITION)) in book.fields else name
    if field.startswith(ROUNDS):
        return f"{field.removeprefix(ROUNDS)}.rounds"
    if entry.per_fighter:
        family, _, other = field.partition(".")
        return None if state.get(other, "removed") else f"{family}.{state.name(other)}"
    return field


def public_value(book: Rulebook, state: State, field: str, value: Value | None) -> Value | None:
    entry = book.field(field)
    return state.name(str(value)) if value and entry and entry.names_fighter else value


def sheet(book: Rulebook, state: State, who: str) -> Sheet:
    """One fighter's fields. Unset state is None, and a group is listed if its members agree."""
    stored: Sheet = {
        name: None
        for name, entry in book.fields.items()
        if name in state.fields[who]
        or (entry.role in ("lasting", "passing") and not entry.per_fighter)
    }
    stored |= state.fields[who]
    shown: Sheet = {
        name: public_value(book, state, field, value)
        for field, value in stored.items()
        if field != "name" and (name := public_name(book, state, field))
    }
    for group, members in book.groups.items():
        values = {shown.get(member) for member in members}
        if len(values) == 1 and None not in values:
            shown[group] = values.pop()
    return shown


def sheets(book: Rulebook, state: State) -> dict[str, Sheet]:
    """Every fighter's sheet, by name."""
    return {name: sheet(book, state, who) for who, name in state.names.items()}
