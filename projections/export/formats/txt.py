"""The story as plain text, wrapped for an email."""

import textwrap

from projections.export.templating import Markup
from projections.text import width

COLUMNS = 74


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, COLUMNS, break_on_hyphens=False, break_long_words=False)


FORMAT = Markup("story.txt.jinja", str, wrapped=wrapped, width=width).format(".txt")
