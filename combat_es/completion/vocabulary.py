"""Words to offer someone who is typing: names, and `key=value` pairs with their values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from combat_es import installed
from combat_es.kit.kinds import FLAG, FighterName, Kind, SomeOf
from combat_es.kit.system import System
from combat_es.language.words import KEYWORDS
from combat_es.model.data import spelled
from combat_es.spelling import candidates, folded, quote


class Suggestion(Struct, frozen=True):
    """What may replace the word being typed. `text` is `word`, quoted as a line needs."""

    word: str
    text: str
    about: str = ""


class Setting(Struct, frozen=True):
    """Something that is typed as `name=value`, with the values worth offering."""

    about: str
    values: Sequence[str] = ()
    is_list: bool = False


REMARKS = {
    "reason": Setting("Why, for the record"),
    "secret": Setting("Hide it from the players", FLAG.suggestions),
    "quiet": Setting("Leave it out of the story", FLAG.suggestions),
}


def words(partial: str, known: Mapping[str, str]) -> Iterator[Suggestion]:
    """Those of a fixed vocabulary that begin so. Each is given with what it is about."""
    start = folded(partial)
    return (Suggestion(w, w, about) for w, about in known.items() if folded(w).startswith(start))


def names(partial: str, known: Mapping[str, str], reserved: Iterable[str] = ()) -> list[Suggestion]:
    """Those that begin so, or that it is short for, as `gob3` is."""
    start = folded(partial)
    found = [name for name in known if folded(name).startswith(start)]
    special = {*KEYWORDS, *reserved}
    return [
        Suggestion(name, quote(name, always=folded(name) in special), known[name])
        for name in found or candidates(partial, {name: name for name in known})
    ]


def pairs(partial: str, settings: Mapping[str, Setting]) -> list[Suggestion]:
    """The names that begin so; or after the `=`, the values."""
    name, equals, value = partial.partition("=")
    if not equals:
        return [
            Suggestion(f"{each}=", f"{'.'.join(map(quote, each.rsplit('.', 1)))}=", setting.about)
            for each, setting in settings.items()
            if folded(each).startswith(folded(name))
        ]
    owner, dot, key = name.rpartition(".")
    if (setting := settings.get(folded(key))) is None:
        return []
    before, comma, last = value.rpartition(",") if setting.is_list else ("", "", value)
    typed_name = f"{quote(owner)}.{key}" if dot else key
    return [
        Suggestion(f"{name}={given}", f"{typed_name}={quote(given)}")
        for each in names(last, dict.fromkeys(setting.values, ""))
        if (given := before + comma + each.word)
    ]


def of_kind(about: str, kind: Kind[Any], fighters: Sequence[str]) -> Setting:
    values = fighters if isinstance(kind, FighterName) else kind.suggestions
    return Setting(about, values, isinstance(kind, SomeOf))


def fields(system: System, fighters: Sequence[str]) -> dict[str, Setting]:
    settings: dict[str, Setting] = {}
    groups = {members[0]: group for group, members in reversed(system.groups.items())}
    for name, field in system.fields.items():
        setting = of_kind(field.entry.summary, field.kind, fighters)
        if field.entry.role == "bookkeeping":
            continue
        if field.per_fighter:
            settings |= {f"{name}.{other}": setting for other in fighters}
        else:
            settings |= {groups.get(name, name): setting, name: setting}
    return settings | {group: settings[members[0]] for group, members in system.groups.items()}


def options(system: System) -> dict[str, Setting]:
    return {
        name: Setting(
            option.entry.summary,
            option.kind.suggestions or [spelled(each) for each in option.entry.readings],
        )
        for name, option in system.options.items()
    }


def option_pairs(partial: str, system: System) -> list[Suggestion]:
    return pairs(partial, options(system))


def systems(partial: str) -> Iterator[Suggestion]:
    """The installed rule systems that begin so."""
    return words(partial, dict.fromkeys(installed.names(), ""))


def opening(given: Sequence[str], partial: str, fights: Sequence[str]) -> list[Suggestion]:
    """For a `fight` line, whose words after its name are `given`."""
    systems = installed.names()
    settings = {
        "rules": Setting("The rule system", systems),
        "from": Setting("An earlier fight whose rules and options it takes", fights),
        "keep": Setting("A side of that fight, as it ended"),
        "session": Setting("The game session's label"),
        "precedents": Setting("Adopt the log's earlier rulings", FLAG.suggestions),
    }
    for name in systems:
        if f"rules={name}" in map(folded, given):
            settings |= options(installed.system(name))
    return pairs(partial, settings)
