"""What a field is called in a list of changes or on the board, where its name would read badly."""

from combat_es.model.rulebook import Rulebook


def label(book: Rulebook, field: str) -> str:
    """`left leg injury` for `injury-left-leg`, and `injury:` for `injury-2`. Empty for most."""
    entry = book.fields.get(field)
    if entry is None or entry.role == "profile":
        return ""
    group, _, place = field.replace("-", " ").partition(" ")
    if place and (group == book.health or field in book.groups.get(group, ())):
        return f"{group}:" if place.isdecimal() else f"{place} {group}"
    return field.replace("-", " ") if entry.names_fighter else ""
