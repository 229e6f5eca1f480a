"""Everything that the program refuses, as exceptions with a message and a code."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

MOST_LISTED = 24


class Grounds(NamedTuple):
    """What a rule's refusal could have been made from.

    `named` are the fighters on the line, and `reads` the fields read, each with its owner first.
    """

    named: frozenset[str]
    reads: frozenset[tuple[str, str]]
    is_line_secret: bool


class Refused(Exception):
    """Something was wrong, and nothing was stored.

    Attributes:
        hint: What to type instead.
        problems: The separate faults that the message sums up, where there are several.
        rule: The id of the rule that forbids it.
        code: The kind of refusal, for programs. A front end may add a hint of its own by it.
        grounds: Finds what a rule had read when it refused. None for any other refusal.
    """

    code = "refused"
    problems: Sequence[str] = ()
    grounds: Callable[[], Grounds | None] | None = None

    def __init__(self, message: str, hint: str = "", *, rule: str = "", code: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.rule = rule
        self.code = code or self.code

    @property
    def headline(self) -> str:
        return f"{self.message} (Rule: {self.rule}.)" if self.rule else self.message

    @property
    def reason(self) -> str:
        return "\n".join((self.headline, *self.problems))

    def __str__(self) -> str:
        return f"{self.reason}\n{self.hint}" if self.hint else self.reason

    def at(self, place: str) -> "Refused":
        """The same refusal, saying where it arose."""
        self.message = f"{place}: {self.message}"
        return self


class CheckFailed(Refused):
    """An `expect` line did not hold."""

    code = "check-failed"


class StillWaiting(Refused):
    """A line cannot be recorded until the waiting step has what it needs."""

    code = "still-waiting"


class NothingWaiting(Refused):
    """An answer was given when no step waits for one."""

    code = "nothing-waiting"

    def __init__(self) -> None:
        super().__init__(
            "No step is waiting for an answer.",
            "To correct a finished step, use `undo`, or `amend last:KEY=VALUE`.",
        )


class Forbidden(Refused):
    """The actor may not make that write, or the viewer may not see that report."""

    code = "forbidden"


class NoFight(Refused):
    """The log has no fight to use."""

    code = "no-fight"


class MovedOn(Refused):
    """Someone else wrote to the fight first."""

    code = "moved-on"

    def __init__(self) -> None:
        super().__init__(
            "The fight has moved on since you last saw it, so nothing was stored.",
            "Look at the board, then try again.",
        )


class LogError(Refused):
    """The log cannot be opened, read or written."""

    code = "log-error"


class Damaged(LogError):
    """Part of the log is missing or unreadable."""

    code = "damaged"


def given_twice(name: str) -> Refused:
    return Refused(f"{name}= is given twice.", "Give it once.")


def listed(names: Iterable[object], last: str = "or") -> str:
    """`a, b or c`, cut short when there are too many to read."""
    words = [str(name) for name in names]
    if len(words) > MOST_LISTED:
        words[MOST_LISTED - 1 :] = [f"{len(words) - MOST_LISTED + 1} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
