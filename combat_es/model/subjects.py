"""Which fighters a line is about."""

from combat_es.model import lines
from combat_es.model.state import is_fighter


def subjects_of(line: lines.Line) -> tuple[str, ...]:
    """The ids of the fighters whom a line names or adds."""
    match line:
        case lines.ActionLine():
            return (line.who, *line.targets) if line.who else line.targets
        case lines.SetLine() | lines.RemoveLine():
            return line.fighters
        case lines.AddLine() | lines.FightLine():
            return tuple(recruit.id for recruit in line.recruits)
        case lines.RollLine() if line.who:
            return (line.who,)
    return ()


def named_in(line: lines.Line) -> tuple[str, ...]:
    """Its subjects, and those whom its arguments name, as `by=` does."""
    given = line.arguments.values() if isinstance(line, lines.ActionLine) else ()
    return (*subjects_of(line), *filter(is_fighter, map(str, given)))
