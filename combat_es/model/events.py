"""Every event that a fight can hold. The set is closed: rule systems add none.

A step is a `Declared`, then its `Rolled`, `Chosen` and `Resolved` events, then a `Settled` or a
`Suspended`. Each tag is the event's topic in the store, and never changes.
"""

from datetime import datetime
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from combat_es.model.arithmetic import Check, Sum
from combat_es.model.data import Data, Value
from combat_es.model.lines import Answer, Line, Source
from combat_es.model.rulebook import Rulebook

FORMAT = 2
"""The version of the log format that this program writes."""


class Effect(Data, frozen=True, array_like=True, omit_defaults=False):
    """A field going from one value to another. `who` is a fighter's id, `fight` or `options`."""

    who: str
    field: str
    old: Value | None
    new: Value | None


class Question(Data, frozen=True):
    """What a rule needs next: `count` dice, one of `choices`, or a field that was never given.

    A choice with no `choices` takes any whole number. `needs` has the number to roll for each
    choice that leads to a test. For an offer to reroll, `failed` is the test that failed.
    """

    kind: Literal["roll", "choice", "field"]
    who: str | None
    key: str
    scope: str = ""
    count: int = 0
    sides: int = 0
    needed: Sum | None = None
    over: bool = False
    choices: tuple[str, ...] = ()
    default: str | None = None
    needs: dict[str, Sum] = {}  # noqa: RUF012 - msgspec copies it
    failed: Check | None = None


class BaseEvent(Data, frozen=True, tag_field="type"):
    pass


class RulebookAdopted(BaseEvent, frozen=True, tag="rulebook-adopted"):
    """Opens every fight, and recurs when the installed system has changed."""

    format: int
    book: Rulebook


class Declared(BaseEvent, frozen=True, tag="declared"):
    """Begins a step. A `staged` one waits for an `Amended`, `Interposed` or `Reopened`."""

    step: int
    line: Line
    text: str
    rules_version: int
    staged: bool = False


class Rolled(BaseEvent, frozen=True, tag="rolled"):
    step: int
    who: str | None
    key: str
    sides: int
    faces: tuple[int, ...]
    source: Source
    scope: str = ""


class Chosen(BaseEvent, frozen=True, tag="chosen"):
    step: int
    who: str | None
    key: str
    choice: str
    source: Source
    scope: str = ""


class Resolved(BaseEvent, frozen=True, tag="resolved"):
    """A rule applied. With no `outcome` it is bookkeeping. `options` are those that it read.

    One with a `warning` points out a likely slip in the line, and decides nothing.
    """

    step: int
    rule: str
    outcome: str = ""
    who: str | None = None
    whom: str | None = None
    details: dict[str, Value] = {}  # noqa: RUF012 - msgspec copies it
    checks: tuple[Check, ...] = ()
    sums: tuple[Sum, ...] = ()
    effects: tuple[Effect, ...] = ()
    options: tuple[str, ...] = ()
    warning: str = ""

    @property
    def phrase_key(self) -> str:
        """`RULE.OUTCOME`, which is how a rulebook names it."""
        return f"{self.rule}.{self.outcome}"


class Settled(BaseEvent, frozen=True, tag="settled"):
    """Ends a step, keeping the answers that nothing asked for."""

    step: int
    spare: tuple[Answer, ...] = ()


class Suspended(BaseEvent, frozen=True, tag="suspended"):
    """Leaves a step waiting. Later events of the same step go on from here."""

    step: int
    question: Question
    spare: tuple[Answer, ...] = ()


class Reopened(BaseEvent, frozen=True, tag="reopened"):
    """The waiting step gives way to its staged revision, as when an answer is taken back."""

    step: int


class Interposed(BaseEvent, frozen=True, tag="interposed"):
    """The staged `step` goes before the `waiting` one, which was decided again."""

    step: int
    waiting: int


class Amended(BaseEvent, frozen=True, tag="amended"):
    """After its first `keep` steps, the timeline is now `order`, in the latest revisions."""

    keep: int
    order: tuple[int, ...]
    changes: tuple[str, ...]
    reason: str = ""


class Undone(BaseEvent, frozen=True, tag="undone"):
    """Removes the newest piece of work, be it a step or an amendment."""


class Rewound(BaseEvent, frozen=True, tag="rewound"):
    """Keeps `step` and drops what follows."""

    step: int


class Redone(BaseEvent, frozen=True, tag="redone"):
    """Reverses the latest undo or rewind."""


Happening = Rolled | Chosen | Resolved
Event = (
    RulebookAdopted
    | Declared
    | Happening
    | Settled
    | Suspended
    | Reopened
    | Interposed
    | Amended
    | Undone
    | Rewound
    | Redone
)

E = TypeVar("E")


class Entry(Struct, Generic[E], frozen=True, gc=False):
    """An event as it is stored: with its link in the hash chain, its time and its author."""

    digest: str
    at: datetime
    by: str
    event: E
