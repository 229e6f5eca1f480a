"""The front door for a screen that stays open: what to draw, and writes that cannot go astray."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from weakref import WeakKeyDictionary

from combat_es import Fight, Move, MovedOn, Progress, Refused
from combat_es.api.fight import require_referee
from combat_es.completion import Suggestion
from combat_es.completion.legality import Legality
from combat_es.completion.upcoming import upcoming
from combat_es.model.group_rolls import is_group_roll
from combat_es.model.lines import ROLL_IT
from combat_es.model.odds import Odds
from combat_es.spelling import quote
from projections.secrecy.playable import playable_state
from projections.story.feed import Feed, FeedItem, query_line
from projections.view import View
from projections.views.asks import Ask, ask, fingerprint
from projections.views.controls import Controls
from projections.views.sheet import FighterSheet, fighter_sheet
from projections.views.writes import Recorded


class LiveView(View):
    """A `View` with the controls, questions and growing story of a live table."""

    _last_odds: tuple[object, Odds | None] = None, None

    @property
    def moment(self) -> str:
        """What a screen shows, in a few letters. Unlike a digest, no secret goes into it."""
        seen = self.seen
        if seen.is_whole:
            return seen.digest[:20]
        step = seen.steps[-1]
        progress = step.number, step.text, len(step.happenings), step.spare, step.question
        return fingerprint((seen.listing.id, len(seen.steps), progress, seen.state.fields))

    def digest_at(self, moment: str) -> str:
        """The `if_digest` for a write from a screen. Raises `MovedOn` if the screen is stale."""
        if moment != self.moment:
            raise MovedOn
        return self.fight.digest

    @property
    def own_fighters(self) -> list[str]:
        """The ids of a player's fighters who are present. The referee has none of his own."""
        state = self.seen.state
        own = self.viewer.own_fighters(state)
        return [who for who in state.names if who in own]

    def sheet(self, who: str) -> FighterSheet:
        """The sheet of the fighter with this id."""
        if who not in self.seen.state.names:
            raise Refused("That fighter is not in the fight.")
        return fighter_sheet(self.seen, who)

    def feed(self, count: int) -> list[FeedItem]:
        """The latest steps in the story's words, newest first."""
        return self._followed().latest(self.seen, count)

    @property
    def news(self) -> tuple[str, ...]:
        """What the latest undo, redo, rewind or amendment changed, until play goes on."""
        return self._followed().news

    def _followed(self) -> Feed:
        self._feed.follow(self.seen, self.fight.peek().audit)
        return self._feed

    @cached_property
    def _feed(self) -> Feed:
        return Feed()

    def controls(self) -> Controls:
        """What the viewer may declare. A player's are judged only by what he knows."""
        fight, censor = self.fight, self._viewpoint.censor()
        state = fight.peek().state
        if censor and censor.has_secrets:
            state = playable_state(self.seen.state, state, censor.secrets)
            legality = Legality(fight.system, state, fight.next_number)
        else:
            legality = _open_legality(fight)
        return Controls(fight.system, state, legality, self.viewer)

    def odds_if_any(self, line: str | None, progress: Progress | None = None) -> Odds | None:
        """`odds`, or None where they are refused. The last answer is kept for the next button."""
        asked = self.fight.digest, line
        if self._last_odds[0] != asked:
            self._last_odds = asked, None
            with suppress(Refused):
                self._last_odds = asked, self.odds(line, progress=progress)
        return self._last_odds[1]

    def suggest(self, text: str) -> list[Suggestion]:
        """What may be typed next in a line or a reply. It is the referee's alone."""
        require_referee(self.viewer, "have lines completed")
        return self.fight.suggest(text)

    def asks(self) -> list[Ask]:
        """The waiting question if it is the viewer's, then his rolls that can be given early."""
        seen, whole, own = self.seen, self.fight.peek(), self.own_fighters
        if seen.question is None or not (own or seen.is_whole):
            return []
        group_roll = whole.steps[-1] if is_group_roll(whole.steps[-1]) else None
        questions = [seen.question, *(upcoming(self.fight.system, whole) if group_roll else ())]
        return [
            ask(seen, question, group_roll=group_roll, is_early=place > 0)
            for place, question in enumerate(questions)
            if seen.is_whole or question.who in own
        ]

    def give(self, ids: Sequence[str], typed: str) -> Recorded:
        """Answer one of `asks`, or have several rolled. Raises `MovedOn` if any is gone."""
        open_asks, digest = {each.id: each for each in self.asks()}, self.fight.digest
        if not ids or not open_asks.keys() >= set(ids):
            raise MovedOn
        first, *others = (open_asks[id] for id in dict.fromkeys(ids))
        if first.question.kind == "field":
            line = f"set {quote(first.name, always=True)} {first.question.key}={quote(typed)}"
            return self.record(line, if_digest=digest, ask=True)
        rolls = " ".join(each.keyed(ROLL_IT) for each in (first, *others))
        return self.answer(rolls if others else first.reply(typed), if_digest=digest, ask=True)

    def query(self, step: str, text: str, *, if_digest: str | None = None) -> Recorded:
        """Log a question about a step, as a note that names it."""
        seen = self.seen
        number = seen.steps[seen.position(step)].number
        return self.record(query_line(number, text), if_digest=if_digest, ask=True)

    def move(self, who: str, action: str, targets: Sequence[str]) -> Move:
        """A `Move` from fighters' ids. With no `who`, it is a line such as `start` or `hurt`."""
        state = self.seen.state
        if not state.names.keys() >= {*filter(None, [who]), *targets}:
            raise Refused("That fighter is not in the fight.")
        return Move(state.name(who) if who else None, action, list(map(state.name, targets)))


_legalities: WeakKeyDictionary[Fight, tuple[str, Legality]] = WeakKeyDictionary()


def _open_legality(fight: Fight) -> Legality:
    """The one for everyone from whom nothing is hidden. Trying the actions is most of a screen."""
    known = _legalities.get(fight)
    if known is None or known[0] != fight.digest:
        legality = Legality(fight.system, fight.peek().state.copy(), fight.next_number)
        known = _legalities[fight] = fight.digest, legality
    return known[1]
