"""Parses a CSV roster, with any separator."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from combat_es.errors import Refused
from combat_es.limits import at_most
from combat_es.roster import limits, sheets
from combat_es.roster.cells import ParsedRoster
from combat_es.roster.headers import Headers

SEPARATORS = ",;\t|"


def parse(headers: Headers, text: str) -> ParsedRoster | None:
    """The records, by the separator that shows the most headers. None if none shows any."""
    # A spreadsheet may save a million empty rows.
    text = text.rstrip(SEPARATORS + " \n") + "\n"
    at_most(limits.PARTS, max(map(text.count, SEPARATORS)) + text.count("\n"), "cells")
    found: list[tuple[sheets.Layout, str]] = []
    refusals: list[Refused] = []
    for separator in SEPARATORS:
        top: list[sheets.SheetRow] = []
        try:
            top.extend(islice(sheets.filled_rows(_rows(text, separator)), limits.TITLE_ROWS))
        except Refused as refusal:
            # It may only be the wrong separator.
            refusals.append(refusal)
        if layout := sheets.find_layout(headers, top):
            found.append((layout, separator))
    if not found and len(refusals) == len(SEPARATORS):
        raise refusals[0]
    if not found:
        return None
    layout, separator = max(found, key=lambda each: each[0].score)
    return sheets.parse(headers, sheets.filled_rows(_rows(text, separator)), layout)


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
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
            yield number, cells
    except csv.Error:
        raise Refused(
            f"row {number + 1}: A quotation mark is never closed.",
            'Put a " at the end of the cell.',
        ) from None
