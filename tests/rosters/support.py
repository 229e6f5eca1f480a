import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from combat_es import Refused
from tests.support.games import Game

FILES = Path(__file__).parent / "files"


def loaded(content, source="party.csv", rules="wfrp2", **options):
    """The fighters that a roster adds to a new fight, and its warnings."""
    game = Game(f"fight A rules={rules}")
    _, warnings = game.fight.add_roster(content, source=source, **options)
    return game.state["fighters"], warnings


def added(lines, rules="wfrp2"):
    return Game(f"fight A rules={rules}\n{lines}").state["fighters"]


def refusal(content, source="party", rules="wfrp2", **options):
    """The text of a roster's refusal, which must have stored nothing."""
    game = Game(f"fight A rules={rules}")
    with pytest.raises(Refused) as raised:
        game.fight.add_roster(content, source=source, **options)
    assert game.state["step"] == 0
    return str(raised.value)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def xlsx(sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    edit(book)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def ods(sheets):
    """A workbook whose rows are lists of values, or XML."""
    tables = "".join(
        f'<table:table table:name="{title}">{"".join(map(_ods_row, rows))}</table:table>'
        for title, rows in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def ods_cell(value, repeats=1):
    text = "" if value is None else f"<text:p>{value}</text:p>"
    return f'<table:table-cell table:number-columns-repeated="{repeats}">{text}</table:table-cell>'


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def _ods_row(row):
    return row if isinstance(row, str) else ods_row("".join(map(ods_cell, row)))
