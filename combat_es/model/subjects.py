"""Which fighters a line is about."""

from combat_es.model import lines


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
