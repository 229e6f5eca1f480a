"""The board as a table."""

from collections.abc import Iterator, Sequence

from combat_es.model.lines import ActionLine
from projections.text import Span, TextLine, columns, dim, strong, width
from projections.views.board import Board, Column
from projections.views.places import Place
from projections.views.squads import RowGroup, grouped_rows
from projections.wording import board as words
from projections.wording.questions import asked

NAMES_WIDTH = 50


def lines(board: Board) -> list[TextLine]:
    fight, status, rows = board.fight, words.status(board.status), grouped_rows(board)
    facts = (
        f"{fight.book.name}, step {board.step.number}, digest {fight.digest[: words.SHORT_DIGEST]}"
    )
    top: list[TextLine] = [[strong(fight.listing.name), dim(f"  ({facts})")]]
    top += [status, ""] if status else [""]
    top += (
        _table(board.columns, rows) if rows else ["Nobody is here yet. Record `add NAME` for each."]
    )
    top += (dim(f"   {text}") for text in words.legend(fight.book, board.columns))
    top += ["", *_places(places)] if (places := board.places) else []
    return top + (["", waiting(board)] if board.question else [])


def waiting(board: Board) -> TextLine:
    """What the waiting step needs."""
    assert board.question
    return Span(f"Waiting: {asked(board.fight.book, board.fight.state, board.question)}", "warn")


def who_is_due(board: Board) -> list[TextLine]:
    """The status after a write, where it is news. With nobody due, it is only after an action."""
    status, has_acted = board.status, isinstance(board.step.line, ActionLine)
    is_news = not board.question and (has_acted or status.due or status.winner)
    return [dim(f"{text}.")] if is_news and (text := words.status(status)) else []


def _table(shown: Sequence[Column], groups: Sequence[RowGroup]) -> list[TextLine]:
    can = "can still" if any(group.rows[0].defences for group in groups) else ""
    headers = ("fighter", "side", *map(words.header, shown), can)
    rows: list[list[TextLine]] = [[" ", *map(dim, headers), ""]]
    cells = [list(map(words.cell, group.rows[0].cells)) for group in groups]
    for group, values in zip(groups, cells, strict=True):
        row = group.rows[0]
        name = Span(
            words.group_name(group), "dim" if row.is_out else "strong" if row.is_due else ""
        )
        notes = Span(", ".join(words.markers(row)), "bad" if row.is_out else "warn")
        mark = strong(">" if row.is_due else "")
        rows.append([mark, name, row.side, *values, ", ".join(row.defences), notes])
    by_column = enumerate(zip(*cells, strict=True), 3)
    numeric = [n for n, values in by_column if not any(value[:1].isalpha() for value in values)]
    return columns(rows, right=numeric)


def _places(shown: Sequence[Place]) -> list[TextLine]:
    rows: list[list[TextLine]] = []
    for place in shown:
        told: list[TextLine] = [*_wrapped(place.fighters)]
        if distance := words.distance(place):
            told[-1] = [told[-1], dim(f"  ({distance})")]
        told += [Span(pair, "warn") for pair in words.pairs(place)]
        rows.append([[dim("Place "), strong(place.name)], told[0]])
        rows += [["", line] for line in told[1:]]
    return columns(rows)


def _wrapped(names: Sequence[str]) -> Iterator[str]:
    """Unlike `textwrap`, it never breaks a line inside a name."""
    line, *others = names
    for name in others:
        if width(f"{line}, {name}") > NAMES_WIDTH:
            yield f"{line},"
            line = name
        else:
            line += f", {name}"
    yield line
