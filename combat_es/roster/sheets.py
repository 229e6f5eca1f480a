"""Reads a grid of cells, from CSV or a workbook: a fighter in each row, or in each column."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from combat_es.errors import Refused
from combat_es.language.words import storable
from combat_es.limits import LINE_CHARACTERS, at_most
from combat_es.roster import limits
from combat_es.roster.cells import ParsedRoster, Record, RosterCell
from combat_es.roster.headers import Headers, Meaning
from combat_es.roster.problems import gathered
from combat_es.roster.spellings import STAGES
from combat_es.spelling import folded

TOTAL_LABELS = ("total", "totals", "sum", "average")


class SheetRow(Struct, frozen=True):
    """A row's cells, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def text(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Layout(Struct, frozen=True):
    """Where a sheet's headers are. Of two readings of a file, the higher `score` is the likelier.

    In a sideways sheet they run down `header_column`, and `header` is the row of names.
    """

    header: SheetRow
    score: tuple[int, ...]
    header_column: int | None = None


def no_header() -> Refused:
    return Refused(
        "No row has a column headed name.",
        "Put a row of headers above the fighters, such as: name,side",
    )


def filled_rows(numbered: Iterable[tuple[int, list[str]]]) -> Iterator[SheetRow]:
    """The rows that are not empty, each cell on one line and with single spaces."""
    rows = 0
    for number, cells in numbered:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            rows += 1
            at_most(limits.ROWS, rows, "rows")
            at_most(limits.COLUMNS, len(cells), f"columns in row {number}")
            yield SheetRow(number, [_cleaned(cell, number, n) for n, cell in enumerate(cells)])


def find_layout(headers: Headers, top: Sequence[SheetRow]) -> Layout | None:
    """The layout of a sheet that starts with these rows, if it has headers."""
    across = [sum(map(headers.is_statistic, row.cells)) for row in top]
    named = [row for row in top if ["name"] in map(headers.known, row.cells)]
    is_headed = any(any(map(headers.is_statistic, row.cells)) for row in named)
    if not is_headed and (sideways := _sideways(headers, top, more_than=max([1, *across]))):
        return sideways
    found = []
    for row, statistics in zip(top, across, strict=True):
        filled = sum(map(bool, row.cells))
        if row in named:
            known = sum(bool(headers.known(cell)) for cell in row.cells)
            found.append(Layout(row, (1, known, filled)))
        elif filled > 1 and _has_names_below(top, row, _name_column(headers, row)):
            found.append(Layout(row, (0, statistics, filled)))
    return max(found, key=lambda layout: layout.score, default=None)


def parse(
    headers: Headers, rows: Iterable[SheetRow], layout: Layout, sheet: str = ""
) -> ParsedRoster:
    """A record for each fighter. `sheet` goes in front of every position."""
    header = layout.header
    if layout.header_column is not None:
        below = _turned(rows, header, layout.header_column)
        header = below.pop(layout.header_column)
    else:
        below = [row for row in rows if row.number > header.number]
    return _Table(headers, header, below, sheet, layout.header_column is not None).parsed()


def _sideways(headers: Headers, top: Sequence[SheetRow], more_than: int) -> Layout | None:
    """The layout of a sheet with enough statistics down one column, each beside its numbers."""
    wide = [row for row in top if sum(map(bool, row.cells)) > 1]
    named = [
        (row, column)
        for row in wide
        for column, cell in enumerate(row.cells)
        if headers.known(cell) == ["name"]
    ]
    firsts = (next(n for n, cell in enumerate(row.cells) if cell) for row in wide)
    column = named[0][1] if named else min(firsts, default=0)
    with_numbers = [row for row in wide if any(cell[:1].isdigit() for cell in row.cells)]
    down = [row for row in with_numbers if headers.is_statistic(row.text(column))]
    # Where no fields are declared, S and T count only beside a statistic such as WS.
    if headers.system.any_action and any(len(row.text(column)) == 2 for row in down):
        down = [row for row in with_numbers if row in down or _is_letter(row.text(column))]
    if len(down) <= more_than:
        return None
    # The names are in the row headed name, or else just above the first statistic.
    above = [row for row in top if row.number < down[0].number and len(row.cells) > column + 1]
    names = [row for row, _ in named] or above[-1:]
    return Layout(names[0], (2, len(down)), header_column=column) if names else None


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isalpha()


def _name_column(headers: Headers, header: SheetRow) -> int | None:
    """The column headed name or the like, or else a first one that is followed by statistics."""
    for column, meaning in enumerate(headers.meanings(tuple(header.cells))):
        if meaning.fields == ["name"]:
            return column
    first, *others = map(headers.is_statistic, header.cells)
    return 0 if not first and sum(others) > 1 else None


def _has_names_below(top: Sequence[SheetRow], header: SheetRow, column: int | None) -> bool:
    """Whether a column holds words, other than the labels of one character's rows."""
    below = [row.text(column) for row in top if column is not None and row.number > header.number]
    return any(map(str.isalpha, "".join(below))) and set(STAGES).isdisjoint(map(folded, below))


def _turned(rows: Iterable[SheetRow], names: SheetRow, header_column: int) -> list[SheetRow]:
    """A sideways sheet's columns as rows. Titles and captions, which fill one cell, are blanked."""
    kept = {
        row.number: row.cells
        for row in rows
        if sum(map(bool, row.cells)) > 1 and not _is_remark(row)
    }
    kept[names.number] = [*names.cells[:header_column], "name", *names.cells[header_column + 1 :]]
    at_most(limits.COLUMNS, max(kept), "rows in a sideways sheet")
    grid = (kept.get(number, []) for number in range(1, max(kept) + 1))
    columns = zip_longest(*grid, fillvalue="")
    return [SheetRow(number, list(cells)) for number, cells in enumerate(columns, 1)]


class _Table:
    """A header and the rows below it."""

    def __init__(
        self,
        headers: Headers,
        header: SheetRow,
        below: Sequence[SheetRow],
        sheet: str,
        is_turned: bool,
    ) -> None:
        self._headers, self._header = headers, header
        self._sheet, self._is_turned = sheet, is_turned
        self._rows = [row for row in below if not _is_remark(row) and not self._is_header(row)]
        self._name_column = _name_column(headers, header) or 0
        self._meanings = list(headers.meanings(tuple(header.cells)))
        self._meanings[self._name_column] = Meaning(["name"])
        self._has_full_rows = any(not self._is_name_alone(row) for row in self._rows)

    def parsed(self) -> ParsedRoster:
        problems: list[Refused] = []
        fields: dict[int, str] = {}
        for column, meaning in enumerate(self._meanings):
            with gathered(problems, self._where(self._header, column)):
                if field := meaning.field(self._header.text(column)):
                    fields[column] = field
        records = [self._record(row, fields) for row in self._rows]
        return ParsedRoster(records, list(self._ignored_columns()), problems)

    def _record(self, row: SheetRow, fields: dict[int, str]) -> Record:
        cells = [
            RosterCell(field, row.text(n), self._where(row, n), self._meanings[n].is_loose)
            for n, field in fields.items()
            if row.text(n) or field == "name"
        ]
        line = f"column {_letters(row.number - 1)}" if self._is_turned else f"row {row.number}"
        return Record(cells, self._sheet + line, problems=list(self._shape_problems(row)))

    def _shape_problems(self, row: SheetRow) -> Iterator[Refused]:
        if len(row.cells) > len(self._header.cells):
            yield Refused(
                f'"{row.cells[-1][:60]}" has no header.',
                "Give the column one, or put quotation marks round a cell that holds the "
                "separator.",
            ).at(self._where(row, len(row.cells) - 1))
        name = row.text(self._name_column)
        is_caption = self._has_full_rows and self._is_name_alone(row)
        if is_caption or folded(name).rstrip(":") in TOTAL_LABELS:
            yield Refused(
                f'"{name[:60]}" may not be a fighter.',
                "If it is a caption, a note or a total, delete it or begin it with # and a space. "
                "If it is a fighter, fill in the rest, or record it with `add`.",
            ).at(self._where(row, self._name_column))

    def _is_header(self, row: SheetRow) -> bool:
        return list(map(folded, row.cells)) == list(map(folded, self._header.cells))

    def _is_name_alone(self, row: SheetRow) -> bool:
        return bool(row.text(self._name_column)) and sum(map(bool, row.cells)) == 1

    def _ignored_columns(self) -> Iterator[str]:
        """A warning for each column that is not a field."""
        for column, meaning in enumerate(self._meanings):
            if meaning.fields:
                continue
            line = f"Row {column + 1}" if self._is_turned else f"Column {_letters(column)}"
            line = self._sheet + line.lower()[0] + line[1:] if self._sheet else line
            if title := self._header.text(column):
                yield f'{line}, "{title[:60]}", {self._why_left_out(title)}'
            elif any(row.text(column) for row in self._rows):
                yield f"{line} has no header, and was left out."

    def _why_left_out(self, title: str) -> str:
        if field := self._headers.loosely(title):
            return f"was left out, since {field} is already given."
        guess = self._headers.guess(title)
        hint = f" Did you mean {guess}?" if guess else ""
        return f"is not a field of {self._headers.system.name}, and was left out.{hint}"

    def _where(self, row: SheetRow, column: int) -> str:
        down, across = (column + 1, row.number - 1) if self._is_turned else (row.number, column)
        title = self._header.text(column)[:60]
        return f"{self._sheet}row {down}, column {_letters(across)}" + f" ({title})" * bool(title)


def _is_remark(row: SheetRow) -> bool:
    """Whether a row is blank, a ruled line or a comment."""
    if not any(cell.strip("-=_: ") for cell in row.cells):
        return True
    first = row.cells[0]
    return first.startswith("# ") or (first.startswith("#") and len(row.cells) == 1)


def _cleaned(cell: str, row: int, column: int) -> str:
    try:
        at_most(LINE_CHARACTERS, len(cell), "characters in a cell")
    except Refused as refusal:
        raise refusal.at(f"row {row}, column {_letters(column)}") from None
    return " ".join(storable(cell).split()) if cell else ""


def _letters(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    more, last = divmod(column, 26)
    return (_letters(more - 1) if more else "") + chr(ord("A") + last)
