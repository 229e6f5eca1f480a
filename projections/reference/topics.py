"""A rulebook as topics and entries: what `combat rules` and the reference pages both say."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from combat_es.errors import Refused, listed
from combat_es.model.data import Value, spelled
from combat_es.model.rulebook import ORIGINS, FieldEntry, Origin, Rulebook, RuleEntry
from combat_es.spelling import folded, unknown
from projections.reference import Subject
from projections.wording.words import capitalised

UNCHECKED = "unchecked"
SHORTEST_MENTION = 4
"""A shorter word, such as `a` or `ws`, is looked for in names alone."""


class Item(Struct, frozen=True):
    """`names` are as they are typed. `facts` go by heading, and those that are empty are unsaid."""

    names: tuple[str, ...]
    summary: str
    facts: dict[str, str]
    origin: Origin | None = None


class Topic(Struct, frozen=True):
    name: str
    intro: str
    entries: tuple[Item, ...]


def topics(subject: Subject) -> list[Topic]:
    book, present = subject.book, subject.present
    every = (
        ("actions", "What can be declared.", _actions(book)),
        ("arguments", "Declared with an action, as NAME=VALUE.", _arguments(book)),
        ("keys", "The rolls and choices that an action may ask for, as KEY=VALUE.", _keys(book)),
        (
            "fields",
            "For `add`, `set` and `expect`. Lasting state is kept with `keep=`.",
            _fields(book),
        ),
        ("sums", "For SUM+=N and SUM-=N on a `condition` or a `ruling`.", _sums(book)),
        ("traits", "Conditions, qualities and talents, with what each does.", _traits(book)),
        ("options", "Readings and house rules, for `fight` and `ruling`.", _options(book, present)),
        ("rules", "What the program applies. `why` cites them by these names.", _rules(book)),
        ("gear", 'Weapons and armour, for `gear="A, B"` on `add` and `set`.', _gear(subject)),
        ("fighters", "Ready-made, for `add NAME like=KIND`.", _fighters(subject.ready_made)),
    )
    return [Topic(name, intro, found) for name, intro, each in every if (found := tuple(each))]


def _actions(book: Rulebook) -> Iterator[Item]:
    for name, action in book.actions.items():
        facts = {
            "usage": action.usage,
            "cost": action.cost,
            "keys": ", ".join(action.keys),
            "arguments": ", ".join(action.arguments),
        }
        rule = RuleEntry(action.summary, "program") if action.common else book.rules[name]
        yield Item((name,), rule.summary, facts, rule.origin)


def _arguments(book: Rulebook) -> Iterator[Item]:
    # Two actions may mean different things by one name.
    unlike = dict.fromkeys(pair for act in book.actions.values() for pair in act.arguments.items())
    for name, argument in sorted(unlike, key=lambda pair: pair[0]):
        yield Item((name,), argument.summary, {"takes": argument.accepts})


def _keys(book: Rulebook) -> Iterator[Item]:
    for name, key in book.keys.items():
        yield Item((name,), capitalised(key.summary), {"takes": key.accepts})


def _fields(book: Rulebook) -> Iterator[Item]:
    """Fields that differ only in their location, such as armour, share an entry."""
    shown = (name for name, field in book.fields.items() if field.role != "bookkeeping")
    for field, run in groupby(shown, key=book.fields.__getitem__):
        members = list(run)
        groups = [name for name, some in book.groups.items() if set(some) <= set(members)]
        facts = {
            "takes": field.accepts,
            "default": _default(field),
            "kind": _KINDS[field.role],
        }
        yield Item(tuple(_forms(field, [*groups, *members])), field.summary, facts)


_KINDS = {"profile": "", "lasting": "lasting state", "passing": "state"}


def _default(field: FieldEntry) -> str:
    if field.starts_as:
        return f"as {field.starts_as}"
    return "" if field.default is None else spelled(field.default)


def _forms(field: FieldEntry, names: list[str]) -> Iterator[str]:
    for name in names:
        yield f"{name}.FIGHTER" if field.per_fighter else name
        if field.of_weapon:
            yield f"WEAPON.{name}"


def _sums(book: Rulebook) -> Iterator[Item]:
    return (Item((name,), total.summary, {}) for name, total in book.sums.items())


def _traits(book: Rulebook) -> Iterator[Item]:
    for name, trait in book.traits.items():
        facts = {
            "given by": "`condition`" if trait.value is True else f"{trait.field}=",
            "modifiers": "; ".join(trait.effects),
            "forbids": f"forbids {listed(trait.forbids, 'and')}" if trait.forbids else "",
        }
        yield Item((name,), trait.summary, facts, trait.origin)


def _options(book: Rulebook, present: Mapping[str, Value | None] | None) -> Iterator[Item]:
    for name, option in sorted(book.options.items(), key=lambda pair: pair[1].housekeeping):
        facts = {"takes": option.accepts, "default": spelled(option.readings[0])}
        if present and name in present:
            value = present[name]
            facts = {"in this fight": "hidden" if value is None else spelled(value)} | facts
        yield Item((name,), option.summary, facts)


def _rules(book: Rulebook) -> Iterator[Item]:
    """The system's own first, and then those that every system has."""
    for id, rule in sorted(book.rules.items(), key=lambda pair: pair[1].origin == "program"):
        if id not in book.actions or book.actions[id].summary not in ("", rule.summary):
            yield Item((id,), rule.summary, {}, rule.origin)


def _gear(subject: Subject) -> Iterator[Item]:
    for name, gear in subject.gear.items():
        yield Item((name, *gear.aliases), gear.fields, {}, gear.origin)


def _fighters(ready_made: Mapping[str, str]) -> Iterator[Item]:
    return (Item((kind,), fields, {}) for kind, fields in ready_made.items())


def origin(entry: Item) -> str:
    return ORIGINS[entry.origin] if entry.origin else ""


def narrowed(every: list[Topic], typed: str) -> list[Topic]:
    """One topic, the unchecked rules, or the entries that are named for a word or mention it."""
    word = folded(typed)
    if whole := [topic for topic in every if topic.name in (word, f"{word}s")]:
        return whole
    used = _used_by(every, word.replace(" ", "-"))

    def is_wanted(topic: Topic, entry: Item) -> bool:
        if word == UNCHECKED:
            return entry.origin == UNCHECKED
        return (topic.name, entry.names[0]) in used or _mentions(entry, word)

    kept = (replace(t, entries=tuple(e for e in t.entries if is_wanted(t, e))) for t in every)
    if found := [topic for topic in kept if topic.entries]:
        return found
    if word == UNCHECKED:
        return [Topic(UNCHECKED, "None of these rules is unchecked.", ())]
    topic_names = [topic.name for topic in every]
    names = [name for topic in every for entry in topic.entries for name in entry.names]
    raise Refused(
        unknown("topic", typed, [*topic_names, *names]).message,
        f"Give {listed([*topic_names, UNCHECKED, 'a word to look for'])}.",
    )


def _used_by(every: list[Topic], action: str) -> set[tuple[str, str]]:
    """The keys and arguments of an action, each with its topic."""
    return {
        (heading, name)
        for topic in every
        for entry in topic.entries
        if topic.name == "actions" and action in entry.names
        for heading in ("keys", "arguments")
        for name in entry.facts[heading].split(", ")
    }


def _mentions(entry: Item, word: str) -> bool:
    letters = "[- ]".join(map(re.escape, re.split("[- ]", word)))
    if len(word) < SHORTEST_MENTION:
        return any(re.search(rf"(?<!\w){letters}(?!\w)", name) for name in entry.names)
    return bool(re.search(rf"(?<!\w){letters}", folded(" ".join((*entry.names, entry.summary)))))
