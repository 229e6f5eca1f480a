"""Views as the JSON that is promised to programs. Each shape is written out as a `TypedDict`."""
