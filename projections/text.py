"""Text for a terminal: lines made of spans, each with a tone that may become a colour."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import Literal, NamedTuple

Tone = Literal["", "strong", "dim", "good", "bad", "warn"]

WIDTH = 79
"""The columns that paragraphs are wrapped to."""

_CODES: dict[Tone, str] = {"strong": "1", "dim": "2", "good": "32", "bad": "31", "warn": "33"}
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class Span(NamedTuple):
    text: str
    tone: Tone = ""


Line = str | Span | list["Line"]
"""A list is its parts side by side."""


def strong(text: str) -> Span:
    return Span(text, "strong")


def dim(text: str) -> Span:
    return Span(text, "dim")


def printable(text: str) -> str:
    """Escape codes and the like, spelled out so that they stay text."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def spans(line: Line) -> Iterator[Span]:
    if isinstance(line, list):
        for part in line:
            yield from spans(part)
    else:
        yield line if isinstance(line, Span) else Span(line)


def render(line: Line, *, colour: bool = False) -> str:
    return "".join(
        f"\x1b[{_CODES[tone]}m{printable(text)}\x1b[0m"
        if colour and tone and text
        else printable(text)
        for text, tone in spans(line)
    ).rstrip()


def width(line: Line) -> int:
    """How many columns a line takes."""
    text = "".join(printable(span.text) for span in spans(line))
    if text.isascii():
        return len(text)
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)


def columns(rows: Sequence[Sequence[Line]], right: Iterable[int] = ()) -> list[Line]:
    """Rows with their cells lined up. The columns numbered in `right` are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    to_right = set(right)

    def padded(cell: Line, column: int) -> Line:
        gap = " " * (widths[column] - width(cell))
        return [gap, cell, "  "] if column in to_right else [cell, gap, "  "]

    return [[padded(cell, n) for n, cell in enumerate(row) if widths[n]] for row in rows]


def indented(lines: Iterable[Line], depth: int = 2) -> list[Line]:
    return [[" " * depth, line] for line in lines]


def wrapped(text: str, indent: str = "", hanging: str = "", tone: Tone = "") -> list[Line]:
    parts = wrap(
        text,
        WIDTH,
        initial_indent=indent,
        subsequent_indent=hanging or indent,
        break_on_hyphens=False,
    )
    return [Span(part, tone) for part in parts]


def counted(number: int, noun: str) -> str:
    """`1 wound`, `7 wounds`. Give an irregular plural as `life/lives`."""
    one, _, many = noun.partition("/")
    return f"{number} {one if number == 1 else many or one + 's'}"
