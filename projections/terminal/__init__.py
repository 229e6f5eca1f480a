"""Views as text for a terminal or a chat. Each module has `lines` for the view of its name."""

from collections.abc import Iterable

from projections.text import TextLine, render


def plain_text(lines: Iterable[TextLine]) -> str:
    """Rendered lines as one string, with no colour."""
    return "\n".join(map(render, lines))
