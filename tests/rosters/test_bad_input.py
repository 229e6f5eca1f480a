import random
import struct
import tracemalloc
import zipfile

import pytest

from combat_es import Refused
from combat_es.roster import limits
from tests.rosters import test_battlescribe, test_json, test_stat_blocks
from tests.rosters.support import loaded, ods, ods_cell, ods_row, refusal, xlsx, zipped
from tests.support.games import FIXTURES, Game

ENTITIES = '<!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><catalogue name="&b;"/>'
BOOK = {"A": [["name", "ws"], ["Ana", 31]]}


@pytest.mark.parametrize(
    ("content", "what"),
    [
        (b"%PDF-1.7\n", "a PDF document"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"{\\rtf1\\ansi", "a rich text document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "an old Excel or Word file"),
        (b"SQLite format 3\0", "a database"),
        (b"\x1f\x8b\x08", "a compressed archive"),
        (zipped({"word/document.xml": ""}), "a Word document"),
        (zipped({"a.csv": "", "b.csv": ""}), "a zip archive"),
        (b"<!DOCTYPE html>\n<html>", "a web page"),
        (b'<?xml version="1.0"?><svg/>', "XML that begins with <svg>"),
        (b"fight A rules=wfrp2\nadd Ana ws=31", "a script"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_called_what_it_is(content, what):
    assert refusal(content, "party.csv").startswith(f"party.csv: This is {what}")


def understated():
    data = bytearray(zipped({"a.ros": b" " * (limits.UNPACKED_BYTES + 1)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 100)
    return bytes(data)


def far_cell(book):
    for row in range(3, 200):
        book["A"].cell(row, 16_384, " ")


BOMBS = {
    "unpacked": lambda: zipped({"a.ros": b" " * (limits.UNPACKED_BYTES + 1)}),
    "damaged": understated,
    "unusual way": lambda: zipped({"a.ros": "<roster/>"}, zipfile.ZIP_BZIP2),
    "files in an archive": lambda: zipped({str(n): "" for n in range(limits.ARCHIVE_FILES + 1)}),
    "entities": lambda: ENTITIES,
    "declares entities": lambda: zipped({"xl/workbook.xml": ENTITIES}),
    "document type": lambda: zipped({"a.ros": ENTITIES.encode("utf-16")}),
    "XML tags": lambda: "<roster>" + "<a/>" * limits.PARTS,
    "levels": lambda: "<roster>" + "<a>" * 100_000,
    "of nesting": lambda: '{"a":' * 100_000,
    "nesting": lambda: '{"a":' * 101 + "1" + "}" * 101,
    "values in JSON": lambda: "[" + "{}," * limits.PARTS,
    "cells": lambda: ods({"A": [ods_row(ods_cell("x", 1_000), 10**9)]}),
    "too many cells": lambda: "name\n" + "," * limits.PARTS + "x",
    "columns": lambda: ods({"A": [ods_row(ods_cell("x", 10**9))]}),
    "many cells": lambda: xlsx(BOOK, far_cell),
}


@pytest.mark.parametrize("cause", BOMBS)
def test_what_would_exhaust_memory_is_refused_within_a_cap(cause):
    content = BOMBS[cause]()
    tracemalloc.start()
    try:
        said = refusal(content)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert cause in said
    assert peak < 40_000_000


def test_empty_rows_at_the_end_do_not_count_against_the_limit():
    assert list(loaded("name,ws\nAna,31\n" + ",,\n" * 1_000_000)[0]) == ["Ana"]


def test_the_manual_states_every_limit():
    page = (FIXTURES.parent / "docs" / "rosters.md").read_text(encoding="utf-8")
    stated = [f"| {value:,} |" in page for name, value in vars(limits).items() if name.isupper()]
    assert stated == [True] * 8


SAMPLES = {
    "foundry": test_json.ARMED.encode(),
    "army": test_battlescribe.ARMY.encode(),
    "blocks": test_stat_blocks.TWO_BLOCKS.encode(),
    "xlsx": xlsx(BOOK),
    "ods": ods(BOOK),
}


@pytest.mark.parametrize("rules", ["w40k-rpg", "freeform"])
@pytest.mark.parametrize("name", SAMPLES)
def test_any_mangled_file_gives_fighters_or_a_refusal(name, rules):
    draw = random.Random(name + rules)
    pieces = [*(bytes([each]) for each in b'"<>(),:\n 0-\xff'), b"\\ud800", b"9" * 5000, b""]
    for _ in range(60):
        data = SAMPLES[name]
        for _ in range(draw.randint(1, 2)):
            at = draw.randrange(len(data))
            data = data[:at] + draw.choice(pieces) + data[at + draw.randrange(3) :]
        game = Game(f"fight A rules={rules}")
        try:
            game.fight.add_roster(data)
        except Refused:
            assert game.state["step"] == 0
        else:
            assert game.state["fighters"]
