"""A fight as the lines that would record it again, with every die written out."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat_es.language.writer import Writer
from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import AddLine, FightLine, RulingLine
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import quote

STILL_WAITING = "# Still waiting: "


def script(fights: Sequence[Chronicle]) -> str:
    """Only a script's last line may wait, so any other that would is a comment."""
    return "\n".join("".join(f"{line}\n" for line in _lines(f, f is fights[-1])) for f in fights)


def _lines(fight: Chronicle, is_last: bool) -> Iterator[str]:
    state, round = State(), None
    # Steps are numbered afresh when the script is run.
    renumbered: dict[int | None, int] = {}
    next_number = 0
    for step in fight.steps:
        if isinstance(step.line, FightLine):
            step = replace(step, line=replace(step.line, name=fight.listing.name))
        first, *others = Writer(fight.book, state).spell(step)
        if isinstance(step.line, FightLine):
            first += f" session={quote(fight.listing.session)}"
        if isinstance(step.line, RulingLine) and step.line.raised_by in renumbered:
            first += f" step={renumbered[step.line.raised_by]}"
        renumbered[step.number], next_number = next_number, next_number + 1 + len(others)
        if state.round != round:
            round = state.round
            yield from ("", f"# Round {round}")
        prefix = (
            STILL_WAITING if step.question and not (is_last and _waits_last(step, others)) else ""
        )
        yield from (prefix + line for line in (first, *others))
        state.apply(step)


def _waits_last(step: Step, further_lines: Sequence[str]) -> bool:
    """Whether, of the lines that a waiting step is written as, just the last would wait."""
    if not (further_lines and step.question and isinstance(step.line, AddLine)):
        return not further_lines
    return step.question.who == step.line.recruits[-1].id
