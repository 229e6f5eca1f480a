"""How large a roster may be. docs/rosters.md states each limit."""

UNPACKED_BYTES = 50_000_000
ARCHIVE_FILES = 2_000
PARTS = 1_500_000
"""Of a file: a table's cells, XML's tags and attributes, or JSON's values."""
DEPTH = 100
ROWS = 20_000
COLUMNS = 1_000
TITLE_ROWS = 30
PROBLEMS_SHOWN = 50
