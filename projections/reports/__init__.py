"""The reading half of `View`: every report on one fight.

Each report's module is imported when it is first asked for, which keeps start-up short.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from combat_es import REFEREE, Actor, Changes, Fight, Forbidden, Progress, Revision, Runs
from combat_es.model.chronicle import StepName
from combat_es.model.runs import USUAL_RUNS
from projections.secrecy.seen import Seen, revision_for_referee
from projections.secrecy.viewpoint import Viewpoint
from projections.views.board import Board, board

if TYPE_CHECKING:
    from combat_es.model.odds import Odds
    from combat_es.model.simulation import Simulation
    from projections.reference.lookup import CurrentRules
    from projections.story import Detail
    from projections.story.telling import Story
    from projections.views.chances import Chances
    from projections.views.comparison import Comparison, Sweep
    from projections.views.field_history import FighterHistory
    from projections.views.history import Audit, History
    from projections.views.log import Exported
    from projections.views.luck import Luck
    from projections.views.play_out import PlayOut, Ranking
    from projections.views.step import StepView
    from projections.views.verification import Verified
    from projections.views.why import Why


class Reports:
    """The reports on one fight, each as its viewer may see it. `View` adds the writes."""

    def __init__(
        self, fight: Fight, viewer: Actor = REFEREE, *, actor: Actor | None = None
    ) -> None:
        self.fight, self.viewer, self.actor = fight, viewer, actor or viewer
        self._viewpoint = Viewpoint(fight, viewer, self.actor)

    @property
    def seen(self) -> Seen:
        """The viewer's own chronicle. It holds only until the next report, write or refresh."""
        return self._viewpoint.seen()

    def board(self, at: StepName | None = None) -> Board:
        """The board now, or as it stood just after a step."""
        return board(self.seen if at is None else self.seen.until(at))

    def latest(self, count: int = 1) -> "list[StepView]":
        """The last few steps, oldest first."""
        from projections.views.step import latest_steps

        return latest_steps(self.seen, count)

    def history(self, first: StepName | None = None, last: StepName = "last") -> "History":
        """The steps that stand, or those from `first` to `last`."""
        from projections.views.history import history

        return history(self.seen, first, last)

    def audit(self) -> "Audit":
        """Every write as it happened, undone ones included. It is the referee's alone."""
        from projections.views.history import audit

        return audit(self.seen)

    def why(self, step: StepName | None = None, rules: Sequence[str] = ()) -> "Why":
        """How a step came out as it did; by default the latest action. `rules` narrows it."""
        from projections.views.why import why

        return why(self.seen, step, rules)

    def fighter_history(self, fighter: str, field: str | None = None) -> "FighterHistory":
        """Every step that changed a fighter's field, or with no field, each that is of interest."""
        from projections.views.field_history import fighter_history

        censor = self._viewpoint.censor()
        shows = censor.secrets.shows if censor else lambda who, field: True
        return fighter_history(self.seen, fighter, field, shows)

    def whatif(self, changes: Changes | Sequence[str]) -> "Comparison":
        """The same dice replayed with changes. A player may change only what he can see."""
        return self._compared(Changes.of(changes), check_drift=True)

    def other_readings(self) -> "Sweep":
        """A what-if for every other reading of each option that the fight has touched."""
        from combat_es.api.option_sweep import other_readings
        from projections.views.comparison import Sweep

        unchanged, tried = self.whatif(()), []
        for change in other_readings(self.seen, self.fight.system.book):
            # A reading that the viewer may not see is passed over.
            with suppress(Forbidden):
                tried.append(self._compared(Changes([change]), check_drift=False))
        return Sweep(unchanged, tuple(tried))

    def _compared(self, changes: Changes, check_drift: bool) -> "Comparison":
        from projections.views.comparison import Comparison

        def replay() -> Revision:
            return self.fight.whatif(
                changes, check_drift=check_drift, known=self._viewpoint.known()
            )

        if (censor := self._viewpoint.censor()) is None:
            return Comparison(revision_for_referee(replay()))
        from projections.secrecy.revisions import censored_revision, check_changes

        check_changes(self.fight.system, changes, self.seen, censor, self.fight.next_number)
        with self._viewpoint.censoring_refusals():
            return Comparison(censored_revision(replay(), censor.secrets.own))

    def odds(
        self,
        line: str | None = None,
        *,
        at: StepName | None = None,
        variants: Sequence[str] = (),
        progress: Progress | None = None,
    ) -> "Odds":
        """The chances of a line, or of the waiting step, unless they rest on a secret."""
        if (censor := self._viewpoint.censor()) is None:
            return self.fight.odds(line, at=at, variants=variants, progress=progress)
        from projections.secrecy.odds import censored_odds

        return censored_odds(self._viewpoint, censor.secrets.own, line, at, variants, progress)

    def simulate(
        self,
        *,
        at: StepName | None = None,
        variants: Sequence[str] = (),
        runs: Runs = USUAL_RUNS,
        progress: Progress | None = None,
    ) -> "Simulation":
        """The fight played to its end many times, as it is and under each of the `variants`."""
        from projections.reports.playing_on import simulate

        return simulate(self._viewpoint, at, variants, runs, progress)

    def play_out(
        self,
        changes: Changes | Sequence[str],
        *,
        runs: Runs = USUAL_RUNS,
        progress: Progress | None = None,
    ) -> "PlayOut":
        """A what-if, played on with new dice from wherever the recorded ones give out."""
        from projections.reports.playing_on import play_out
        from projections.views.play_out import PlayOut

        comparison = self.whatif(changes := Changes.of(changes))
        return PlayOut(comparison, play_out(self._viewpoint, [changes], runs, progress))

    def rank_readings(
        self, *, runs: Runs = USUAL_RUNS, progress: Progress | None = None
    ) -> "Ranking":
        """`other_readings`, each played out, to see which moves the result most."""
        from projections.reports.playing_on import play_out
        from projections.views.play_out import Ranking

        sweep = self.other_readings()
        whatifs = [each.revision.changes for each in (sweep.unchanged, *sweep.tried)]
        return Ranking(sweep, play_out(self._viewpoint, whatifs, runs, progress))

    def chances(self, *, runs: Runs = USUAL_RUNS, progress: Progress | None = None) -> "Chances":
        """Each side's chance of winning, at the start and at the end of each round."""
        from projections.reports.playing_on import chances

        return chances(self._viewpoint, runs, progress)

    def luck(self, *, progress: Progress | None = None) -> "Luck":
        """The dice that fell, against those to be expected."""
        return luck_of([self], progress)

    def story(self, detail: "Detail" = "story") -> "Story":
        """The fight in sentences. `export` lays it out as a file."""
        from projections.story.telling import tell

        return tell(self.seen, detail)

    def export(
        self,
        format: str = "md",
        *,
        detail: "Detail" = "story",
        as_messages: bool = False,
        chances: Runs | None = None,
        progress: Progress | None = None,
        after: StepName | None = None,
    ) -> "Exported":
        """The fight as a file, or with `as_messages`, cut up for Discord.

        With `chances`, it is played on that often from each round, to find its turning point.
        With `after`, it is only the story since that step, for a game by post.
        """
        from projections.export.exporting import exported

        return exported(
            [self.fight], self.viewer, format, detail, "", as_messages, chances, progress, after
        )

    def current_rules(self) -> "CurrentRules":
        """The fight's stored rulebook and its present options, with None for a hidden one."""
        shown = self.seen.state.options
        return self.seen.book, {name: shown.get(name) for name in self.fight.peek().state.options}

    def verify(self, digest: str | None = None, *, progress: Progress | None = None) -> "Verified":
        """Check the hash chain, today's rules and the kept fighters. Players get no details."""
        from projections.views.verification import verified

        found = self.fight.verify(digest, progress=progress)
        return verified(self.fight.name, found, self.seen if found.fight else None)


def luck_of(fights: Sequence[Reports], progress: Progress | None) -> "Luck":
    """The luck over several fights."""
    from projections.views.luck import luck

    swings = {}
    for each in fights:
        censor = each._viewpoint.censor()
        secrets = censor.ever_hidden if censor else None
        swings[each.fight.name] = each.fight.swings(progress=progress, secrets=secrets)
    return replace(luck([each.seen for each in fights]), swings=swings)
