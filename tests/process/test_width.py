"""Columns line up in any script, and plain text does not pay for that."""

import pytest

from projections.text import width


@pytest.mark.parametrize(
    ("text", "columns"),
    [("Łucja’s", 7), ("Zoe\u0308", 3), ("東京", 4), ("กิน", 2), ("👨\u200d👩\u200d👧", 2), ("❤️", 2)],
)
def test_text_is_as_wide_as_a_terminal_draws_it(text, columns):
    assert width(text) == columns


@pytest.mark.parametrize(("name", "is_loaded"), [("Bo", False), ("Zoë", False), ("東京", True)])
def test_wcwidth_is_loaded_only_where_it_is_needed(process, combat, name, is_loaded):
    combat(f"record add {name} hp=3")
    report = "import atexit, sys; atexit.register(lambda: print('wcwidth' in sys.modules))"
    assert process("show", report).stdout.endswith(f"{is_loaded}\n")
