"""The exchanges of a recorded fight, as lines to ask the odds of."""

from msgspec.structs import replace

from combat_es.language.writer import Writer
from combat_es.model.lines import ActionLine
from combat_es.model.state import State


def exchanges(fight):
    """Each action with a target, less its dice and choices, after the number of the step before."""
    state = State(fight.steps[:1])
    for before, step in zip(fight.steps, fight.steps[1:], strict=False):
        if isinstance(step.line, ActionLine) and step.line.targets:
            bare = replace(step, happenings=(), spare=(), question=None)
            yield before.number, Writer(fight.book, state).spell(bare)[0]
        state.apply(step)
