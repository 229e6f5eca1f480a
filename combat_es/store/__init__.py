"""The append-only store: hash-chained streams of events in a database."""
