"""How a table fills the gaps in its answers."""

from typing import Literal

from combat_es.model.data import Data


class Manner(Data, frozen=True):
    """How gaps are filled. A replay rolls nothing unasked; a terminal takes no defaults."""

    may_roll: bool
    take_defaults: bool
    seed: str = ""
    """For a fight that has no seed of its own."""
    needless: Literal["never", "by-key", "any"] = "by-key"
    """Which faces a die takes when it cannot matter."""


LIVE = Manner(may_roll=True, take_defaults=True)
ASKING = Manner(may_roll=True, take_defaults=False)
REPLAY = Manner(may_roll=False, take_defaults=True)
