"""Fields that go by location, said as briefly as a line could give them."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

from combat_es.model.rulebook import Rulebook

T = TypeVar("T", bound=Hashable)


def by_group(book: Rulebook, values: Mapping[str, T]) -> dict[str, T]:
    """A group's name in place of its members, where all are given and most agree.

    The exceptions follow it, as in `armour=2 armour-head=0`.
    """
    names: dict[str, tuple[str, T]] = {}
    for group, members in sorted(book.groups.items(), key=lambda pair: -len(pair[1])):
        if all(member in values and member not in names for member in members):
            usual, count = Counter(values[member] for member in members).most_common(1)[0]
            if count > max(1, len(members) / 2):
                names |= {member: (group, usual) for member in members if values[member] == usual}
    told: dict[str, T] = {}
    for field, value in values.items():
        for group, usual in names.values():
            if field in book.groups[group]:
                told.setdefault(group, usual)
        if field not in names:
            told[field] = value
    return told
