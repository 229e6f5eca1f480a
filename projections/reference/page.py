"""The reference as a terminal shows it, and as plain values."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec

from combat_es.spelling import quote
from projections.reference import Subject
from projections.reference.topics import UNCHECKED, Entry, Topic, origin
from projections.text import Line, Span, dim, indented, strong
from projections.text import width as text_width

MARGIN = 18
"""Where an entry's text begins. Names that do not fit before it take a line of their own."""


def lines(
    subject: Subject, shown: Sequence[Topic], width: int, *, is_whole: bool
) -> Iterator[Line]:
    book = subject.book
    yield from _wrapped([strong(f"{book.name}:"), Span(book.title)], width)
    yield from _wrapped([dim(book.credit)], width)
    if is_whole:
        yield from ("", strong("For example:"))
        yield from indented(Span(line, "good") for line in example(subject))
        names = ", ".join(topic.name for topic in shown)
        yield from _wrapped([dim(f"Dice that are left out are asked for. Below: {names}.")], width)
    for topic in shown:
        yield ""
        yield from _wrapped([strong(f"{topic.name.upper()}:"), dim(topic.intro)], width)
        for entry in topic.entries:
            yield from indented(_entry(entry, width - 2))


def example(subject: Subject) -> Iterator[str]:
    """Two fighters arrive, and one sets on the other."""
    kinds = [f" like={quote(kind)}" for kind in subject.ready_made] or [""]
    yield f"add Ana side=party{kinds[0]}"
    yield f"add Bo side=foes{kinds[len(kinds) // 2]}"
    actions = subject.book.actions
    aimed = [name for name, action in actions.items() if f"FIGHTER {name} TARGET" in action.usage]
    # The rules list their actions in the order of play, so the first may be one that begins it.
    first = next(iter(actions.values())).usage
    if "TARGET" not in first:
        yield first.replace("FIGHTER", "Ana")
    yield f"Ana {aimed[0] if aimed else 'attacks'} Bo"


def _entry(entry: Entry, width: int) -> Iterator[Line]:
    names = ", ".join(entry.names)
    text = [line for spans in _paragraphs(entry) for line in _wrapped(spans, width - MARGIN)]
    if text and len(names) < MARGIN:
        yield [strong(names.ljust(MARGIN)), text.pop(0)]
    else:
        yield from _wrapped([strong(names)], width)
    yield from indented(text, MARGIN)


def _paragraphs(entry: Entry) -> Iterator[list[Span]]:
    facts = {heading: fact for heading, fact in entry.facts.items() if fact}
    usage, cost, now = (facts.pop(each, "") for each in ("usage", "cost", "in this fight"))
    if usage:
        yield [Span(usage, "good"), dim(cost and f"(cost: {cost})")]
        yield [Span(entry.summary), _origin(entry)]
        yield from ([dim(f"{heading}: {fact}")] for heading, fact in facts.items())
        return
    if now:
        yield [Span(f"Now {now}.", "good" if now == facts["default"] else "warn")]
    said = "; ".join(f"default {f}" if heading == "default" else f for heading, f in facts.items())
    yield [Span(entry.summary), dim(said and f"({said})"), _origin(entry)]


def _origin(entry: Entry) -> Span:
    if entry.origin == UNCHECKED:
        return Span(f"[{origin(entry).replace(UNCHECKED, UNCHECKED.upper())}]", "warn")
    return dim(f"[{origin(entry)}]" if entry.origin else "")


def _wrapped(spans: Iterable[Span], width: int) -> Iterator[Line]:
    """The words of the spans, in their tones, on as many lines as they need."""
    line: list[Line] = []
    for word in (Span(word, tone) for text, tone in spans for word in text.split()):
        if line and text_width([line, " ", word]) > width:
            yield line
            line = []
        line += [" ", word] if line else [word]
    if line:
        yield line


def data(subject: Subject, shown: Iterable[Topic]) -> dict[str, Any]:
    """Each topic that is shown, with its entries by name, as the rulebook holds them."""
    book, present = subject.book, subject.present
    arguments = {
        name: argument
        for action in book.actions.values()
        for name, argument in action.arguments.items()
    }
    everything: dict[str, Mapping[str, object]] = {
        "actions": {
            name: _plain(action)
            | _plain(book.rules[name])
            | ({"summary": action.summary} if action.common else {})
            for name, action in book.actions.items()
        },
        "arguments": arguments,
        "keys": book.keys,
        "fields": book.fields,
        "options": {
            name: _plain(option)
            | {"default": option.readings[0]}
            | ({"value": present.get(name)} if present else {})
            for name, option in book.options.items()
        },
        "rules": book.rules,
        "fighters": subject.ready_made,
    }
    about = {"system": book.name, "title": book.title, "version": book.version}
    chosen: dict[str, Any] = {"credit": book.credit}
    for topic in filter(lambda topic: topic.entries, shown):
        names = {n.removesuffix(".FIGHTER") for entry in topic.entries for n in entry.names}
        entries = everything[topic.name].items()
        chosen[topic.name] = {name: _plain(entry) for name, entry in entries if name in names}
    return about | chosen


def _plain(value: Any) -> Any:
    """With every attribute, though the log leaves out those at their defaults."""
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    return {k: _plain(v) for k, v in value.items()} if isinstance(value, dict) else value
