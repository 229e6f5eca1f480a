"""Parses the sheets of an Excel or OpenDocument workbook."""

import warnings
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element

from combat_es.errors import Refused
from combat_es.limits import at_most
from combat_es.model.data import spelled
from combat_es.roster import archives, limits, safe_xml, sheets
from combat_es.roster.cells import ParsedRoster
from combat_es.roster.headers import Headers

Sheets = dict[str, list[sheets.SheetRow] | None]
"""Each sheet's rows by its title, or None for a hidden sheet."""


def parse(headers: Headers, book: Sheets) -> ParsedRoster:
    """The records of every sheet that lists fighters."""
    layouts = {
        title: layout
        for title, rows in book.items()
        if rows and (layout := sheets.find_layout(headers, rows[: limits.TITLE_ROWS]))
    }
    if not layouts:
        raise sheets.no_header()
    found = {
        title: sheets.parse(
            headers, book[title] or [], layout, f'Sheet "{title[:60]}", ' * (len(layouts) > 1)
        )
        for title, layout in layouts.items()
    }
    found = {title: each for title, each in found.items() if _has_profiles(headers, each)} or found
    whole = ParsedRoster([])
    for title, rows in book.items():
        if parsed := found.get(title):
            whole.records.extend(parsed.records)
            whole.warnings.extend(parsed.warnings)
            whole.problems.extend(parsed.problems)
        elif rows != []:
            why = "is hidden" if rows is None else "lists no fighters"
            whole.warnings.append(f'The sheet "{title[:60]}" {why}, and was left out.')
    return whole


def _has_profiles(headers: Headers, parsed: ParsedRoster) -> bool:
    """Whether a sheet has more than names and weapons' fields, as a price list would."""
    fields = {cell.field for record in parsed.records for cell in record.cells} - {"name", "count"}
    return not all(map(headers.is_weapons, fields))


def excel_sheets(files: Mapping[str, bytes]) -> Sheets:
    """The sheets of an unpacked `.xlsx` file. A formula gives the value that was last saved."""
    from openpyxl import load_workbook

    parts = {name: data for name, data in files.items() if name.endswith((".xml", ".rels"))}
    safe_xml.check(parts.values())
    budget = _Budget()
    try:
        # It warns of features that it would lose on saving, and nothing is saved.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(
                archives.repacked(parts), read_only=True, data_only=True, keep_links=False
            )
            return {
                sheet.title: list(sheets.filled_rows(_excel_rows(sheet, budget)))
                if sheet.sheet_state == "visible"
                else None
                for sheet in book.worksheets
            }
    except Refused:
        raise
    except Exception:  # A damaged workbook can make the library raise nearly anything.
        raise Refused("This Excel workbook is damaged.", "Save it again, or as CSV.") from None


def open_document_sheets(content: str) -> Sheets:
    """The sheets in the `content.xml` of an `.ods` file, with each cell as it is shown.

    Rows are unfolded here, not by a library, because a few bytes can repeat a cell a billion times.
    """
    root, budget = safe_xml.parse(content), _Budget()
    hidden = {
        style.get("name")
        for style in root.iterfind("automatic-styles/style")
        if style.find("table-properties[@display='false']") is not None
    }
    return {
        table.get("name", ""): None
        if table.get("style-name", "") in hidden
        else list(sheets.filled_rows(_open_document_rows(table, budget)))
        for table in root.iterfind("body/spreadsheet/table")
    }


class _Budget:
    """Counts the cells of all a workbook's sheets against the limit."""

    def __init__(self) -> None:
        self._cells = 0

    def spend(self, cells: int) -> None:
        self._cells += cells
        at_most(limits.PARTS, self._cells, "cells")


def _excel_rows(sheet: Any, budget: _Budget) -> Iterator[tuple[int, list[str]]]:
    # Some programs state a sheet's size wrongly.
    sheet.reset_dimensions()
    for number, row in enumerate(sheet.iter_rows(), 1):
        budget.spend(len(row) + 1)
        yield number, [_excel_text(cell) for cell in row]


def _excel_text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, bool):
        return "" if value is None else spelled(value)
    if not isinstance(value, int | float):
        return str(value)
    # 44% is stored as 0.44. A % that is quoted or escaped is only a suffix.
    shown_as = cell.number_format.replace('"%"', "").replace("\\%", "")
    return f"{value * 100:.12g}%" if "%" in shown_as else f"{value:.12g}"


def _open_document_rows(table: Element, budget: _Budget) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for row in table.iter("table-row"):
        cells: list[str] = []
        column = 0
        for cell in row:
            repeats = _repeats(cell, "columns")
            if text := " ".join(map(_open_document_text, cell.iterfind("p"))):
                at_most(limits.COLUMNS, column + repeats, f"columns in row {number}")
                cells.extend(chain([""] * (column - len(cells)), [text] * repeats))
            column += repeats
        repeats = _repeats(row, "rows")
        if cells:
            # Long text counts as many cells, since each repeat of it is copied.
            budget.spend((len(cells) + sum(map(len, cells)) // 30) * repeats)
            yield from ((number + each, list(cells)) for each in range(repeats))
        number += repeats


def _open_document_text(element: Element) -> str:
    own = " " if element.tag in ("s", "tab", "line-break") else element.text or ""
    return own + "".join(_open_document_text(child) + (child.tail or "") for child in element)


def _repeats(element: Element, what: str) -> int:
    text = element.get(f"number-{what}-repeated", "1")
    return int(text[:12]) if text.isdecimal() else 1
