"""What the reader has lately been told, and so need not be told again."""

from combat_es.model.lines import ActionLine
from projections.story.beats import Beat

UNHURRIED = 3
"""So many exchanges at the start of a fight are told in full."""
REST = 50
"""For so many exchanges after an action or a lesser outcome is told, it goes without saying."""


class Memory:
    """Counts the `exchanges` of a fight. One that `is_weary` finds nothing fresh."""

    def __init__(self, *, is_weary: bool = False) -> None:
        self.exchanges = 0
        self._is_weary = is_weary
        self._told_at: dict[object, int] = {}

    @property
    def is_unhurried(self) -> bool:
        return not self._is_weary and self.exchanges < UNHURRIED

    def is_fresh(self, key: object) -> bool:
        is_rested = self.exchanges - self._told_at.get(key, -REST) >= REST
        return self.is_unhurried or (is_rested and not self._is_weary)

    def note(self, *keys: object) -> None:
        self._told_at |= dict.fromkeys(keys, self.exchanges)

    def is_stale(self, beat: Beat) -> bool:
        """Whether it is an idle action that was lately told of someone, or just ends a turn."""
        if not beat.is_idle or not beat.opening or beat.opening.key == "declared":
            return False
        facts = beat.opening.facts
        is_afterthought = facts.get("continuing") and not (beat.targets or "text" in facts)
        return not self.is_fresh(habit(beat)) or bool(is_afterthought and not self.is_unhurried)


def action(beat: Beat) -> object:
    """What makes two actions the same to a reader."""
    line = beat.step.line
    return (line.action, *sorted(line.arguments)) if isinstance(line, ActionLine) else None


def habit(beat: Beat) -> object:
    """What makes two idle actions the same to a reader."""
    if not isinstance(line := beat.step.line, ActionLine):
        return None
    aim = (line.who, *line.targets) if line.targets and not beat.outcomes else ()
    return line.action, line.text, line.weapon, aim
