"""A rule system's reference as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from combat_es.spelling import quote
from projections.reference import Subject
from projections.reference.lookup import InstalledSystem, Reference
from projections.reference.topics import UNCHECKED, Item, origin
from projections.text import Span, TextLine, columns, dim, indented, strong
from projections.text import width as text_width

MARGIN = 18
"""Where an entry's text begins. Names that do not fit before it take a line of their own."""


def systems(installed: Sequence[InstalledSystem]) -> list[TextLine]:
    rows: list[list[TextLine]] = [
        [strong(each.name), Span(each.fault, "bad") if each.fault else str(each.title)]
        for each in installed
    ]
    return [*columns(rows), "", dim("`combat rules SYSTEM` describes one.")]


def lines(reference: Reference, width: int) -> Iterator[TextLine]:
    subject, shown, is_whole = reference.subject, reference.topics, reference.is_whole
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
    if is_whole:
        yield from ("", dim(f"For less, add a topic or any word: combat rules {book.name} options"))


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


def _entry(entry: Item, width: int) -> Iterator[TextLine]:
    names = ", ".join(entry.names)
    text = [line for spans in _paragraphs(entry) for line in _wrapped(spans, width - MARGIN)]
    if text and len(names) < MARGIN:
        yield [strong(names.ljust(MARGIN)), text.pop(0)]
    else:
        yield from _wrapped([strong(names)], width)
    yield from indented(text, MARGIN)


def _paragraphs(entry: Item) -> Iterator[list[Span]]:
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


def _origin(entry: Item) -> Span:
    if entry.origin == UNCHECKED:
        return Span(f"[{origin(entry).replace(UNCHECKED, UNCHECKED.upper())}]", "warn")
    return dim(f"[{origin(entry)}]" if entry.origin else "")


def _wrapped(spans: Iterable[Span], width: int) -> Iterator[TextLine]:
    """The words of the spans, in their tones, on as many lines as they need."""
    line: list[TextLine] = []
    for word in (Span(word, tone) for text, tone in spans for word in text.split()):
        if line and text_width([line, " ", word]) > width:
            yield line
            line = []
        line += [" ", word] if line else [word]
    if line:
        yield line
