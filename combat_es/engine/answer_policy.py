"""How a table fills the gaps in its answers."""

from collections.abc import Callable
from typing import Literal

from combat_es.model.data import Data
from combat_es.model.lines import Answer


class AnswerPolicy(Data, frozen=True):
    """What to do for a missing answer. A replay rolls nothing; a terminal takes no defaults."""

    may_roll: bool
    take_defaults: bool
    seed: str = ""
    """For a fight that has no seed of its own."""
    needless: Literal["never", "by-key", "any"] = "by-key"
    """Which faces a die takes when it cannot matter."""
    check_use: Callable[[Answer, str | None], None] | None = None
    """Is given each answer as it is used, with the fighter whom it is for, and may refuse it."""
    roller: Callable[[str, int], int] | None = None
    """Rolls every die that has no answer, whoever it is for and whatever the fight's seed."""
    chooser: Callable[..., str] | None = None
    """With a `roller`, makes every choice that has no answer. It is called as `Tactics.choose`."""


LIVE = AnswerPolicy(may_roll=True, take_defaults=True)
ASKING = AnswerPolicy(may_roll=True, take_defaults=False)
REPLAY = AnswerPolicy(may_roll=False, take_defaults=True)
