"""Gathering a roster's problems, so that one run reports them all."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from combat_es.errors import Refused
from combat_es.roster.limits import PROBLEMS_SHOWN


@contextmanager
def gathered(problems: list[Refused], where: str = "") -> Iterator[None]:
    """Add a refusal to `problems`, with its position in front, and carry on after the block."""
    try:
        yield
    except Refused as refusal:
        problems.append(refusal.at(where) if where else refusal)


def refuse_if_any(problems: Sequence[Refused]) -> None:
    """Raise one refusal that lists the problems, a line each."""
    if len(problems) == 1:
        raise problems[0]
    if problems:
        lines = [f"{each.message} {each.hint}".rstrip() for each in problems[:PROBLEMS_SHOWN]]
        if more := len(problems) - len(lines):
            lines.append(f"There are {more:,} more.")
        refusal = Refused(f"There are {len(problems):,} problems, so nobody was added.")
        refusal.problems = lines
        raise refusal
