"""A fight told in sentences. `telling.tell` is the way in."""

from typing import Literal

Detail = Literal["highlights", "story", "dice", "full"]
"""How much is told: the highlights, the whole story, each roll too, or all the arithmetic too."""
