"""A fight told in sentences. `telling.tell` is the way in."""

from typing import Literal

Detail = Literal["story", "dice", "full"]
"""How much goes with the words: nothing, each roll, or all the arithmetic too."""
