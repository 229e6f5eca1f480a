"""Parses a CSV roster, with any separator, a title above the header, or blank rows."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec import Struct

from combat_es import limits
from combat_es.errors import Refused
from combat_es.language.words import storable
from combat_es.roster.cells import Cell, ParsedRoster, Record
from combat_es.roster.headers import Headers
from combat_es.spelling import folded

SEPARATORS = ",;\t|"
MOST_TITLE_ROWS = 30
MOST_COLUMNS = 1_000
TOTAL_LABELS = ("total", "totals", "sum", "average")


class _Row(Struct, frozen=True):
    """A row's cells, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def text(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def parse(headers: Headers, text: str) -> ParsedRoster:
    """A record for each row below the header."""
    separator, header = _find_header(headers, text)
    fields = _fields(headers, header)
    below = (row for row in _rows(text, separator) if row.number > header.number)
    filled = (row for row in below if not _is_filler(row, header))
    rows = list(islice(filled, limits.FIGHTERS + 1))
    limits.at_most(limits.FIGHTERS, len(rows), "rows")
    for row in rows:
        _check_shape(row, header, fields)
    _check_no_captions(rows, header, fields.index("name"))
    records = [
        Record(
            [
                Cell(field, row.text(n), _where(row, n, header))
                for n, field in enumerate(fields)
                if field
            ],
            f"row {row.number}",
        )
        for row in rows
    ]
    return ParsedRoster(records, list(_ignored_columns(headers, header, fields, rows)))


def _rows(text: str, separator: str) -> Iterator[_Row]:
    number, is_past_end = 0, False

    def lines() -> Iterator[str]:
        nonlocal is_past_end
        yield from io.StringIO(text)
        # The reader asks past the end before giving a row only if a quotation is open.
        is_past_end = True

    # Past its own size limit the reader fails, which would look like an open quotation. The
    # setting is shared by the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if is_past_end:
                raise csv.Error
            number += 1
            while cells and not cells[-1].strip():
                cells.pop()
            limits.at_most(MOST_COLUMNS, len(cells), f"columns in row {number}")
            yield _Row(number, [_cleaned(cell, number, n) for n, cell in enumerate(cells)])
    except csv.Error:
        raise Refused(
            f"row {number + 1}: A quotation mark is never closed.",
            'Put a " at the end of the cell.',
        ) from None


def _cleaned(cell: str, row: int, column: int) -> str:
    """A cell's text on one line, with single spaces."""
    try:
        limits.at_most(limits.LINE_CHARACTERS, len(cell), "characters in a cell")
    except Refused as refusal:
        raise refusal.at(f"row {row}, column {_letters(column)}") from None
    return " ".join(storable(cell).split())


def _find_header(headers: Headers, text: str) -> tuple[str, _Row]:
    """The separator and the header: the row with a name column and the most known fields."""
    found: list[tuple[tuple[int, int], str, _Row]] = []
    refusals: list[Refused] = []
    for separator in SEPARATORS:
        try:
            for row in islice(
                (row for row in _rows(text, separator) if row.cells), MOST_TITLE_ROWS
            ):
                known = [fields for fields in map(headers.known, row.cells) if fields]
                if ["name"] in known:
                    found.append(((len(known), sum(map(bool, row.cells))), separator, row))
        except Refused as refusal:
            # It may only be the wrong separator.
            refusals.append(refusal)
    if not found and len(refusals) == len(SEPARATORS):
        raise refusals[0]
    if not found:
        raise Refused(
            "No row has a column headed name.",
            "Put a row of headers above the fighters, such as: name,side",
        )
    _, separator, row = max(found, key=lambda each: each[0])
    return separator, row


def _fields(headers: Headers, header: _Row) -> list[str | None]:
    fields: list[str | None] = []
    for column, text in enumerate(header.cells):
        try:
            fields.append(headers.field(text))
        except Refused as refusal:
            raise refusal.at(_where(header, column, header)) from None
    return [field and headers.as_profile(field, fields) for field in fields]


def _is_filler(row: _Row, header: _Row) -> bool:
    """Whether a row is blank, a ruled line, a comment, or the header again."""
    if not any(cell.strip("-=_: ") for cell in row.cells):
        return True
    first = row.cells[0]
    is_comment = first.startswith("# ") or (first.startswith("#") and len(row.cells) == 1)
    return is_comment or list(map(folded, row.cells)) == list(map(folded, header.cells))


def _check_shape(row: _Row, header: _Row, fields: Sequence[str | None]) -> None:
    if len(row.cells) > len(header.cells):
        raise Refused(
            f'{_where(row, len(row.cells) - 1, header)}: "{row.cells[-1][:60]}" has no header.',
            "Give the column one, or put quotation marks round a cell that holds the separator.",
        )
    column = fields.index("name")
    if folded(row.text(column)).rstrip(":") in TOTAL_LABELS:
        raise _not_a_fighter(row, column, header)


def _check_no_captions(rows: Sequence[_Row], header: _Row, column: int) -> None:
    """Refuse a row with only a name among fuller rows: it is probably a caption or a note."""
    alone = [row for row in rows if row.text(column) and sum(map(bool, row.cells)) == 1]
    if alone and len(alone) < len(rows):
        raise _not_a_fighter(alone[0], column, header)


def _not_a_fighter(row: _Row, column: int, header: _Row) -> Refused:
    return Refused(
        f'{_where(row, column, header)}: "{row.text(column)[:60]}" may not be a fighter.',
        "If it is a caption, a note or a total, delete the row or begin it with # and a space. "
        "If it is a fighter, fill in the row, or record it with `add`.",
    )


def _ignored_columns(
    headers: Headers, header: _Row, fields: Sequence[str | None], rows: Sequence[_Row]
) -> Iterator[str]:
    """A warning for each column that is not a field."""
    for column, (text, field) in enumerate(zip(header.cells, fields, strict=True)):
        if text and not field:
            yield f'Column {_letters(column)}, "{text[:60]}", {headers.unknown_warning(text)}'
        elif not field and any(row.text(column) for row in rows):
            yield f"Column {_letters(column)} has no header, and was left out."


def _where(row: _Row, column: int, header: _Row) -> str:
    title = header.text(column)[:60]
    return f"row {row.number}, column {_letters(column)}" + (f" ({title})" if title else "")


def _letters(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    more, last = divmod(column, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + last)
