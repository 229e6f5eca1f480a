"""Everything fits a terminal of 80 columns, and a pipe gets whole lines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.text import Span, fitted, render, width
from tests.support.games import FIXTURES

WORDS = st.text("ab-é漢", min_size=1, max_size=5)


def wrapped(line, room):
    return [render(part) for part in fitted(line, room)]


def test_a_long_line_is_broken_at_spaces_and_hangs():
    assert wrapped("  choose from mount-m or force=yes", 22) == [
        "  choose from mount-m",
        "    or force=yes",
    ]


def test_a_row_hangs_under_its_last_column():
    assert wrapped("12  Hans shoots at the Bandit", 20) == ["12  Hans shoots at", "    the Bandit"]


def test_a_word_too_long_for_any_line_is_left_whole():
    assert wrapped(f"see {'x' * 30} now", 20) == ["see", f"  {'x' * 30}", "  now"]


def test_a_tone_goes_on_over_the_break():
    last = fitted(["one ", Span("two three", "warn")], 8)[-1]
    assert render(last, colour=True) == "  \x1b[33mthree\x1b[0m"


@given(st.lists(st.tuples(WORDS, st.integers(1, 3)), max_size=30), st.integers(20, 60))
def test_wrapping_fits_and_loses_no_word(words, room):
    text = "".join(word + " " * gap for word, gap in words)
    lines = wrapped(text, room)
    assert " ".join(lines).split() == text.split()
    assert all(width(line) <= room for line in lines)


def test_a_pipe_gets_whole_lines(combat):
    combat("new Road rules=freeform")
    assert "word " * 39 + "word" in combat(["record", "note", "word " * 39 + "word"])


@pytest.mark.parametrize(
    ("fixture", "command"),
    [
        ("the-ferry", "luck"),
        ("templars", "odds Templars attack Mutants bouts=3 --at 2 --with Mutants.lv=4..7"),
        ("gertrude", "odds Sergeant charge Gertrude --at 7 --with Gertrude.t=40"),
    ],
)
def test_a_table_fits_80_columns(combat, fixture, command):
    combat(["run", FIXTURES / f"{fixture}.fight"])
    rows = [line for line in combat(command).splitlines() if "  " in line.strip()]
    rows = [row for row in rows if not row.lstrip().startswith("1 in")]
    assert rows
    assert max(map(len, rows)) < 80


def test_a_certainty_is_100_percent_though_a_chain_is_cut_off(combat):
    combat(["run", FIXTURES / "gertrude.fight"])
    printed = combat("odds Sergeant charge Gertrude hit=48 defence=none --at 7")
    assert "unresolved" in printed
    assert next(row for row in printed.splitlines() if "Gertrude hit " in row).split()[2] == "100%"
