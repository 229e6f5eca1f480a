"""The live table: a log served to browsers and programs. See docs/live-table.md."""
