"""The front door to one fight: its reports and its writes, for one viewer."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from combat_es import Changes, Move, Refused, Step
from combat_es.api.fight import require_referee
from combat_es.api.requests import Values
from combat_es.errors import NothingWaiting
from combat_es.model.chronicle import StepName
from combat_es.model.fold import AuditItem
from combat_es.model.state import State
from projections.reports import Reports

if TYPE_CHECKING:
    from projections.views.comparison import Amendment, Comparison
    from projections.views.writes import Moved, Recorded


class View(Reports):
    """One fight, as one viewer may see it. Every result and every refusal is fit to show him.

    Keep a view for as long as its fight: it reads only the steps that are new since its last use.

    Args:
        fight: Call its `refresh` to read what others have written.
        viewer: Who will read the results.
        actor: Who makes the writes. By default it is the viewer.

    The writes take `if_digest` and `ask` as those of `Fight` do.
    """

    def record(
        self, line: str | Move, *, if_digest: str | None = None, ask: bool = False
    ) -> "Recorded":
        """Record a line, or an action given as data."""
        text = line if isinstance(line, str) else line.line
        with self._viewpoint.censoring_refusals(text, is_line=True):
            steps = self.fight.record_steps(
                text, if_digest=if_digest, ask=ask, actor=self.actor, known=self._known
            )
        return self._recorded(steps[-1] if steps else None, [step.number for step in steps[:-1]])

    def answer(
        self, reply: str | Values, *, if_digest: str | None = None, ask: bool = False
    ) -> "Recorded":
        """Answer the waiting step, with a reply as it is typed or with values by their keys."""
        self._check_waiting(if_digest)
        with self._viewpoint.censoring_refusals():
            step = self.fight.answer(reply, ask=ask, actor=self.actor, known=self._known)
        return self._recorded(step)

    def back(self, *, if_digest: str | None = None) -> "Recorded":
        """Take back the last answer of the waiting step."""
        self._check_waiting(if_digest)
        with self._viewpoint.censoring_refusals():
            return self._recorded(self.fight.back(actor=self.actor))

    def add_roster(
        self,
        text: str | bytes,
        *,
        source: str = "roster",
        only: Sequence[str] = (),
        side: str | None = None,
        count: int | None = None,
        encoding: str | None = None,
        if_digest: str | None = None,
        ask: bool = False,
    ) -> "tuple[Recorded, list[str]]":
        """Add a roster as one step. Also returns a warning for each thing that was left out.

        The arguments are those of `Fight.add_roster`.
        """
        from combat_es.roster import may_hold_secrets

        with self._viewpoint.censoring_refusals("secret" if may_hold_secrets(text) else ""):
            step, warnings = self.fight.add_roster(
                text,
                source=source,
                only=only,
                side=side,
                count=count,
                encoding=encoding,
                if_digest=if_digest,
                ask=ask,
                actor=self.actor,
            )
        if warnings and (censor := self._viewpoint.censor()) and censor.has_secrets:
            warnings = ["Parts of the roster were left out. Only the referee can see which."]
        return self._recorded(step), warnings

    def undo(self, count: int = 1, *, if_digest: str | None = None) -> "Moved":
        """Take back the latest steps or amendments."""
        return self._moved(lambda: self.fight.undo(count, if_digest=if_digest, actor=self.actor))

    def redo(self, count: int = 1, *, if_digest: str | None = None) -> "Moved":
        """Reverse the latest undos or rewinds."""
        return self._moved(lambda: self.fight.redo(count, if_digest=if_digest, actor=self.actor))

    def rewind(self, step: StepName, *, if_digest: str | None = None) -> "Moved":
        """Keep a step, and take back all that follows it."""
        return self._moved(lambda: [self.fight.rewind(step, if_digest=if_digest, actor=self.actor)])

    def preview_amendment(self, changes: Changes) -> "Comparison":
        """A what-if that also names the later fights which it would leave stale."""
        require_referee(self.viewer, "amend")
        comparison = self.whatif(changes)
        if changes and comparison.revision.stopped:
            return comparison
        revision = comparison.revision if changes else None
        return replace(comparison, stale=tuple(self.fight.stale_fights(revision)))

    def amend(self, preview: "Comparison", *, reason: str = "", carry: bool = False) -> "Amendment":
        """Make a preview the record. With `carry`, also mend the stale later fights."""
        from projections.views.comparison import Amendment

        require_referee(self.viewer, "amend")
        fight, changes = self.fight, preview.revision.changes
        with fight.log.batch():
            if not (changes or preview.stale):
                raise Refused("No later fight is stale, so nothing was amended.")
            if changes:
                fight.amend(preview.revision, reason=reason, actor=self.actor)
            carried = (
                fight.carry(drop_illegal=changes.drop_illegal, actor=self.actor) if carry else []
            )
        return Amendment(
            replace(preview, stale=()) if carry else preview, tuple(carried), self.board()
        )

    @property
    def _known(self) -> Callable[[], State] | None:
        """A player's names are looked up among those that the viewer knows."""
        return None if self.actor.is_referee else lambda: self.seen.state

    def _check_waiting(self, if_digest: str | None) -> None:
        """To a player, a step that waits in secret is no different from none."""
        self.fight.check_digest(if_digest)
        if not (self.actor.is_referee or self.seen.question):
            raise NothingWaiting

    def _recorded(self, step: Step | None, before: Sequence[int] = ()) -> "Recorded":
        from projections.views.writes import recorded

        return recorded(
            self.seen, step.number if step else None, self.fight.peek().steps[-1].number, before
        )

    def _moved(self, write: Callable[[], list[AuditItem]]) -> "Moved":
        from projections.views.writes import moved

        seen = self.seen
        before = replace(seen, steps=tuple(seen.steps), state=seen.state.copy())
        items = write()
        return moved(before, self.seen, items)
