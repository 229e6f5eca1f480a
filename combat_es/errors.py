"""Everything that the program refuses, as exceptions fit to show a player."""

from collections.abc import Iterable

MOST_LISTED = 24


class Refused(Exception):
    """Something was wrong, and nothing was stored.

    `hint` says what to type instead, and `rule` is the id of the rule that forbids it. `code` is
    the kind of refusal, for programs.
    """

    code = "refused"

    def __init__(self, message: str, hint: str = "", *, rule: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.rule = rule

    @property
    def reason(self) -> str:
        return f"{self.message} (Rule: {self.rule}.)" if self.rule else self.message

    def __str__(self) -> str:
        return f"{self.reason}\n{self.hint}" if self.hint else self.reason

    def at(self, place: str) -> "Refused":
        """The same refusal, saying where it arose."""
        self.message = f"{place}: {self.message}"
        return self


class CheckFailed(Refused):
    """An `expect` line did not hold."""


class StillWaiting(Refused):
    """A line cannot be recorded until the waiting step has what it needs."""


class MovedOn(Refused):
    """Someone else wrote to the fight first."""

    def __init__(self) -> None:
        super().__init__(
            "The fight has moved on since you last saw it, so nothing was stored.",
            "Look at `combat show`, then try again.",
        )


class LogError(Refused):
    """The log cannot be opened, read or written."""


class Damaged(LogError):
    """Part of the log is missing or unreadable."""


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
