"""The story as it grows: the latest steps, each told by itself, and what was last taken back.

The cost of a new step does not grow with the fight.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.fold import AuditItem
from combat_es.model.lines import ActionLine, NoteLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import FIGHT, State
from combat_es.model.step import Step
from combat_es.spelling import quote
from projections.secrecy.seen import Seen, is_stand_in
from projections.story.telling import tell_alone
from projections.views.step import step_view
from projections.views.writes import moved
from projections.wording.audit import what_was_done
from projections.wording.changes import by_fighter
from projections.wording.step import worded

REVISIONS = ("amended", "undone", "rewound", "redone")
_QUERY = re.compile(r"Query on step (\d{1,9})\b")


class FeedItem(Struct, frozen=True):
    """One step.

    Attributes:
        text: The story's words for it, or else what was declared.
        outcomes: Each result with its dice.
        latest: Its latest outcome, or else what was declared.
        by: Who wrote it, if it is a note.
        queried: The step that it asks about, if it is a query.
    """

    step: int
    round: int | None
    text: str
    outcomes: tuple[str, ...]
    latest: str
    changes: tuple[str, ...]
    cautions: tuple[str, ...]
    is_action: bool
    is_secret: bool
    is_waiting: bool
    by: str = ""
    queried: int | None = None


def query_line(step: int, text: str) -> str:
    """The note that questions a step."""
    said = f"Query on step {step}: {text.strip()}".removesuffix(": ")
    return f"note {quote(said, always=True)}"


class Feed:
    """Follows one viewer's copy of a fight.

    Attributes:
        news: What the latest undo, redo, rewind or amendment changed, until play goes on.
    """

    def __init__(self) -> None:
        self.news: tuple[str, ...] = ()
        self._told: dict[int, tuple[Step, FeedItem]] = {}
        self._steps: list[Step] = []
        self._state = State()
        self._writes_read: int | None = None

    def follow(self, fight: Seen, audit: Sequence[AuditItem]) -> None:
        """Take in what has been written since. Of the referee's `audit`, nothing is shown."""
        if self._writes_read == len(audit):
            return
        written = audit[self._writes_read :] if self._writes_read else ()
        if revisions := [item for item in written if item.deed in REVISIONS]:
            before = replace(fight, steps=self._steps, state=self._state)
            result = moved(before, fight, revisions)
            said = (*map(what_was_done, result.moves), *by_fighter(result.changes))
            self.news, self._steps, self._told = said or self.news, list(fight.steps), {}
        else:
            # Only the last step can have been answered, or have had another put before it.
            kept = max(len(self._steps) - 1, 0)
            if self._steps[kept:] != fight.steps[kept:]:
                self.news, self._steps[kept:] = (), fight.steps[kept:]
        self._state, self._writes_read = fight.state.copy(), len(audit)

    def latest(self, fight: Seen, count: int) -> list[FeedItem]:
        """The last few steps, newest first."""
        steps = fight.steps[: -count - 1 : -1]
        known = self._told
        untold = [n for n, s in enumerate(steps) if known.get(s.number, (None,))[0] is not s]
        state = fight.state.copy()
        for step in steps[: untold[-1] + 1] if untold else ():
            known[step.number] = step, _item(fight.book, state, step)
            state.revert(step)
        self._told = {step.number: known[step.number] for step in steps}
        return [item for _, item in self._told.values()]


def _item(book: Rulebook, state: State, step: Step) -> FeedItem:
    line, told = step.line, worded(step_view(book, state, step))
    text, by, round = told.heading, "", None
    if isinstance(line, NoteLine):
        text, by = line.text, "" if is_stand_in(step) else step.by
    elif isinstance(line, ActionLine):
        begun = state.get(FIGHT, "begun")
        round = begun if isinstance(begun, int) else state.round
        if not (line.quiet or step.question):
            story = tell_alone(book, state, step, line)
            # A bare `next` has no story, and its heading says less than its outcome.
            is_bare = not (story or line.who or line.targets)
            if is_bare and told.outcomes and (len(told.outcomes) == 1 or line.action == "next"):
                story = ". ".join(each.sentence for each in told.outcomes)
                told = replace(told, outcomes=())
            text = story or text
    elif line.reason:
        text += f" ({line.reason})"
    outcomes = (
        ": ".join(filter(None, (each.sentence, "; ".join(each.evidence)))) for each in told.outcomes
    )
    query = _QUERY.match(text) if by else None
    return FeedItem(
        step.number,
        round,
        text,
        tuple(outcomes),
        next((each.sentence for each in told.outcomes[::-1] if each.sentence), told.heading),
        tuple(by_fighter(told.changes)),
        told.cautions,
        isinstance(line, ActionLine) and not line.quiet,
        line.secret and not is_stand_in(step),
        step.question is not None,
        by,
        int(query[1]) if query else None,
    )
