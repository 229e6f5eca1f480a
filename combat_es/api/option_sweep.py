"""The changes that try every other reading of the options that a fight has touched."""

from collections.abc import Iterator

from combat_es.model.chronicle import Chronicle
from combat_es.model.data import spelled
from combat_es.model.lines import FightLine, RulingLine
from combat_es.model.rulebook import Rulebook


def other_readings(fight: Chronicle, book: Rulebook) -> Iterator[str]:
    """One change for each, from the start of the fight and from each ruling on the option."""
    steps, options = fight.steps, book.options
    touched = {name for step in steps for resolved in step.resolutions for name in resolved.options}
    for step in steps:
        if isinstance(line := step.line, FightLine | RulingLine):
            prefix = f"{step.number}:" if step.number else ""
            for name, value in line.options.items():
                readings = options[name].readings if name in touched and name in options else ()
                yield from (f"{prefix}{name}={spelled(each)}" for each in readings if each != value)
