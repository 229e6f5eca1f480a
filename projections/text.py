"""Text for a terminal: lines made of spans, each with a tone that may become a colour."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import wrap
from typing import Literal, NamedTuple

Tone = Literal["", "strong", "dim", "good", "bad", "warn"]

WIDTH = 79
"""The columns that paragraphs are wrapped to."""

_CODES: dict[Tone, str] = {"strong": "1", "dim": "2", "good": "32", "bad": "31", "warn": "33"}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Latin letters, dashes and quotation marks are not worth the time that wcwidth takes to load.
_ONE_COLUMN_EACH = re.compile("[ -~\xa0-\xac\xae-\u024f\u2010-\u2027]*")


class Span(NamedTuple):
    text: str
    tone: Tone = ""


TextLine = str | Span | list["TextLine"]
"""A list is its parts side by side."""

Line = TextLine
"""Its name in 1.0, for programs."""


def strong(text: str) -> Span:
    return Span(text, "strong")


def dim(text: str) -> Span:
    return Span(text, "dim")


def printable(text: str) -> str:
    """Escape codes and the like, spelled out so that they stay text."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def spans(line: TextLine) -> Iterator[Span]:
    if isinstance(line, list):
        for part in line:
            yield from spans(part)
    else:
        yield line if isinstance(line, Span) else Span(line)


def render(line: TextLine, *, colour: bool = False) -> str:
    return "".join(
        f"\x1b[{_CODES[tone]}m{printable(text)}\x1b[0m"
        if colour and tone and text
        else printable(text)
        for text, tone in spans(line)
    ).rstrip()


def width(line: TextLine) -> int:
    """How many columns a line takes."""
    text = "".join(printable(span.text) for span in spans(line))
    if text.isascii() or _ONE_COLUMN_EACH.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth

    return int(wcswidth(text))


def columns(rows: Sequence[Sequence[TextLine]], right: Iterable[int] = ()) -> list[TextLine]:
    """Rows with their cells lined up. The columns numbered in `right` are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    to_right = set(right)

    def padded(cell: TextLine, column: int) -> TextLine:
        gap = " " * (widths[column] - width(cell))
        return [gap, cell, "  "] if column in to_right else [cell, gap, "  "]

    return [[padded(cell, n) for n, cell in enumerate(row) if widths[n]] for row in rows]


def indented(lines: Iterable[TextLine], depth: int = 2) -> list[TextLine]:
    return [[" " * depth, line] for line in lines]


def wrapped(text: str, indent: str = "", hanging: str = "", tone: Tone = "") -> list[TextLine]:
    parts = wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=hanging or indent,
        break_on_hyphens=False,
    )
    return [Span(part, tone) for part in parts]


def fitted(line: TextLine, room: int, hanging: int = 2) -> list[TextLine]:
    """A line broken at spaces to fit. The rest hangs under a row's last column, or is set in."""
    if width(line) <= room:
        return [line]
    letters = [Span(letter, tone) for text, tone in spans(line) for letter in printable(text)]
    text = "".join(letter.text for letter in letters).rstrip()
    margin = " " * _margin(text, room, hanging)
    rows: list[tuple[int, int]] = []
    used = room
    for word in re.finditer("( *)([^ ]+)", text):
        if rows and used + width(word[0]) <= room:
            rows[-1], used = (rows[-1][0], word.end()), used + width(word[0])
        else:
            used = len(margin) + width(word[2]) if rows else width(word[0])
            rows.append((word.start(2) if rows else 0, word.end()))
    return [[margin if start else "", *_joined(letters[start:end])] for start, end in rows] or [""]


def _margin(text: str, room: int, hanging: int) -> int:
    indent = len(text) - len(text.lstrip(" "))
    cells = (width(text[: gap.end()]) for gap in re.finditer("(?<=[^ ])  +", text[:room]))
    return max((at for at in cells if at <= room // 2), default=min(indent + hanging, room // 2))


def _joined(letters: Iterable[Span]) -> Iterator[Span]:
    for tone, run in groupby(letters, key=lambda letter: letter.tone):
        yield Span("".join(letter.text for letter in run), tone)
