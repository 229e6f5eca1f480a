"""What the reader has lately been told, and so need not be told again."""

from combat_es.model.lines import ActionLine
from projections.story.beats import Beat

TOLD_IN_FULL = 3
"""So many exchanges at the start of a fight are told in full."""
REST = 50
"""For so many exchanges after an action or a lesser outcome is told, it goes without saying."""


class Memory:
    """When each thing was last told, counted in `exchanges`. If `is_terse`, nothing is fresh."""

    def __init__(self, *, is_terse: bool = False) -> None:
        self.exchanges = 0
        self._is_terse = is_terse
        self._told_at: dict[object, int] = {}

    @property
    def is_opening(self) -> bool:
        return not self._is_terse and self.exchanges < TOLD_IN_FULL

    def is_fresh(self, key: object) -> bool:
        is_rested = self.exchanges - self._told_at.get(key, -REST) >= REST
        return self.is_opening or (is_rested and not self._is_terse)

    def note(self, *keys: object) -> None:
        self._told_at |= dict.fromkeys(keys, self.exchanges)

    def is_stale(self, beat: Beat) -> bool:
        """Whether it is an idle action that was lately told of someone, or just ends a turn."""
        if not beat.is_idle or not beat.opening or beat.opening.key == "declared":
            return False
        facts = beat.opening.facts
        is_afterthought = facts.get("continuing") and not (beat.targets or "text" in facts)
        return not self.is_fresh(idle_key(beat)) or bool(is_afterthought and not self.is_opening)


def action_key(beat: Beat) -> object:
    """What makes two actions the same to a reader."""
    line = beat.step.line
    return (line.action, *sorted(line.arguments)) if isinstance(line, ActionLine) else None


def idle_key(beat: Beat) -> object:
    """What makes two idle actions the same to a reader."""
    if not isinstance(line := beat.step.line, ActionLine):
        return None
    aim = (line.who, *line.targets) if line.targets and not beat.outcomes else ()
    return line.action, line.text, line.weapon, aim
