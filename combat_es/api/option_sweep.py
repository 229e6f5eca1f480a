"""Trying every other reading of every option that a fight has touched."""

from collections.abc import Iterator

from combat_es.api.fight import Fight
from combat_es.model.data import spelled
from combat_es.model.lines import FightLine, RulingLine
from combat_es.model.revision import Revision


def other_readings(fight: Fight) -> Iterator[Revision]:
    """One what-if for each, from the start of the fight and from each ruling on the option."""
    steps, options = fight.chronicle.steps, fight.system.book.options
    touched = {name for step in steps for resolved in step.resolutions for name in resolved.options}
    for step in steps:
        if isinstance(line := step.line, FightLine | RulingLine):
            prefix = f"{step.number}:" if step.number else ""
            for name, value in line.options.items():
                readings = options[name].readings if name in touched and name in options else ()
                for other in (reading for reading in readings if reading != value):
                    yield fight.whatif(f"{prefix}{name}={spelled(other)}", check_drift=False)
