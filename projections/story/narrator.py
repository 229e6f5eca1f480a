"""Deciding how much to say of each beat, and which to tell together."""

from collections.abc import Callable, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from combat_es.model.lines import ActionLine
from projections.story import runs
from projections.story.beats import Beat
from projections.story.clauses import Wording
from projections.story.parts import Part, together
from projections.story.sentences import closed, narrate
from projections.story.voice import Voice

UNHURRIED = 3
"""So many exchanges at the start of a fight are told in full."""
REST = 50
"""For so many exchanges after an action or a lesser outcome is told, it goes without saying."""
LONGEST_RUN = 12
SEQUEL = "Then {}"


class Narrator:
    """Tells the beats of one fight, in order."""

    def __init__(self, title: str) -> None:
        self.wording = Wording(title)
        self._exchanges = 0
        self._told_at: dict[object, int] = {}
        self._was_sequel = False
        self._last_actor: str | None = None
        self._last_subject: str | None = None
        self._last_named: set[str] = set()

    def one_by_one(self, beats: Sequence[Beat]) -> dict[int, str]:
        """The words for each step, by its number, with nothing left out or told together."""
        return {
            beat.step.number: self._said(beat, _joined(beat.opening, beat.outcomes))
            for beat in beats
        }

    def in_runs(self, beats: Sequence[Beat]) -> dict[int, str]:
        """The words by step number. A run's stand on its last step, and none outlasts a round."""
        told: dict[int, str] = {}
        for _, round in groupby(beats, key=lambda beat: beat.round):
            self._last_subject = None
            audible, done = [beat for beat in round if not beat.is_silent], 0
            while done < len(audible):
                first, *later = audible[done : done + LONGEST_RUN]
                unbroken = takewhile(lambda beat: not beat.before, later)
                run, parts = self._next_run([replace(first, before=()), *unbroken])
                last = replace(run[-1], before=self._news(first.before))
                told[run[-1].step.number] = self._said(last, parts)
                self._exchanges += sum(beat.actor is not None for beat in run)
                done += len(run)
        return told

    def gist(self, beat: Beat, previous: Beat | None, coda: Sequence[Part], lead: str) -> str:
        """What mattered in a beat, in words that need nothing before them."""
        self._last_subject = None
        parts = [each for each in beat.before if each.matters]
        if is_told := not parts or any(each.matters for each in beat.outcomes):
            parts = self._abridged(beat, is_fresh=lambda key: False)
            # A friend would tell the blow, and at most one thing that it did.
            conditions = [each for each in parts if each.key.startswith("conditions.")]
            parts = [each for each in parts if not any(each is c for c in conditions[:-1])]
        if is_told and previous and not beat.actor and _leads_into(previous, beat):
            parts = _joined(previous.opening, [_without_cause(each, previous) for each in parts])
        remarks = beat.remarks if is_told else ()
        gist = replace(beat, before=(), after=(), verbatim="", remarks=remarks)
        return self._said(gist, [*parts, *coda], lead)

    def _next_run(self, beats: Sequence[Beat]) -> tuple[Sequence[Beat], list[Part]]:
        """As many of these as go together, from the first on, with the parts that tell them."""
        first = beats[0]
        if first.is_bare:
            return self._led_in(beats)
        if self._is_stale(first) or (beats[1:] and _is_retried(first, beats[1])):
            return [first], []
        if self._is_dull(first):
            run = list(takewhile(lambda b: self._is_dull(b) or self._is_stale(b), beats))
            return run, runs.failures([beat for beat in run if beat.failure])
        if self._exchanges >= UNHURRIED and runs.is_scratch(first):
            run = list(
                takewhile(lambda b: runs.is_scratch(b) and b.targets == first.targets, beats)
            )
            if len(run) > 1:
                return run, [runs.scratches(run)]
        if _is_one_remark(first):
            run = list(takewhile(lambda beat: _is_like(beat, first), beats))
            return run, together(beat.outcomes[0] for beat in run)
        parts = self._abridged(first, self._is_fresh)
        self._told_at |= {_habit(first): self._exchanges} if first.is_idle else {}
        return [first], parts

    def _news(self, before: Sequence[Part]) -> tuple[Part, ...]:
        """What began a turn, less what recurs to no harm, such as a wound that has not killed."""
        news = []
        for each in before:
            recurs = each.key != "conditions.ended" and (not each.matters or "gained" in each.facts)
            if not recurs or self._is_fresh(key := (each.key, each.people.get("who"))):
                news.append(each)
                self._told_at |= {key: self._exchanges} if recurs else {}
        return tuple(news)

    def _led_in(self, beats: Sequence[Beat]) -> tuple[Sequence[Beat], list[Part]]:
        """Bare actions, of which the last may lead into what its fighter did next."""
        bare = list(takewhile(lambda beat: beat.is_bare, beats))
        news = [beat for beat in bare if not self._is_stale(beat)]
        following = beats[len(bare) :]
        if len(news) > 1 and following and _leads_into(news[-1], following[0]):
            # The last begins a run of its own.
            bare, news, following = bare[: bare.index(news[-1])], news[:-1], ()
        self._told_at |= {_habit(beat): self._exchanges for beat in news}
        parts = [beat.opening for beat in news if beat.opening]
        if news and following and _leads_into(news[0], following[0]):
            run, rest = self._next_run(following[:1])
            return [*bare, *run], _joined(parts[0], [_without_cause(p, news[0]) for p in rest])
        return bare, together(parts)

    def _abridged(self, beat: Beat, is_fresh: Callable[[object], bool]) -> list[Part]:
        """The outcomes that matter, with the action and the lesser ones if they are fresh."""
        opening, outcomes = beat.opening, list(beat.outcomes)
        marks = [place for place, each in enumerate(outcomes) if each.matters]
        if not opening:
            return outcomes
        is_in_full = is_fresh(_action(beat))
        is_whole = (
            marks and is_in_full and self._exchanges < UNHURRIED and not _has_several(outcomes[0])
        )
        if marks and not beat.is_unabridged and not is_whole:
            outcomes = _to_the_fall(
                [
                    each
                    for place, each in enumerate(outcomes)
                    if each.matters or _adds_colour(each, place > marks[0], is_in_full, is_fresh)
                ]
            )
            text = ["text"] if "text" in opening.facts else []
            alone = outcomes[0].naming([str(beat.actor), *beat.targets[:1]], text)
            if alone and (text or not is_in_full) and not alone.phrase.contrary:
                opening, outcomes = None, _joined(alone, outcomes[1:])
        elif beat.failure or all(each.is_miss for each in outcomes):
            outcomes = _last_blow(outcomes)
        self._told_at |= {each.key: self._exchanges for each in outcomes}
        self._told_at |= {_action(beat): self._exchanges} if opening else {}
        return _joined(opening, outcomes)

    def _is_fresh(self, key: object) -> bool:
        return (
            self._exchanges < UNHURRIED or self._exchanges - self._told_at.get(key, -REST) >= REST
        )

    def _is_dull(self, beat: Beat) -> bool:
        """Whether it came to nothing, once the fight is under way."""
        return bool(beat.failure) and beat.is_plain and self._exchanges >= UNHURRIED

    def _is_stale(self, beat: Beat) -> bool:
        """Whether it is an idle action that was lately told of someone, or just ends a turn."""
        if not beat.is_idle or not beat.opening or "deed" in beat.opening.facts:
            return False
        facts = beat.opening.facts
        is_afterthought = facts.get("continuing") and not (beat.targets or "text" in facts)
        return not self._is_fresh(_habit(beat)) or (
            bool(is_afterthought) and self._exchanges >= UNHURRIED
        )

    def _said(self, beat: Beat, parts: Sequence[Part], lead: str = "{}") -> str:
        sections = filter(None, (beat.before, parts, beat.after))
        sentences = [
            self._sentence(beat, each, beat.remarks if each is (parts or beat.before) else (), lead)
            for each in sections
        ]
        self._last_actor = beat.actor
        if beat.verbatim or beat.is_secret:
            self._last_subject = None
        return " ".join(filter(None, (*sentences, beat.verbatim)))

    def _sentence(
        self, beat: Beat, parts: Sequence[Part], remarks: Sequence[str], lead: str
    ) -> str:
        clauses = list(map(self.wording.clause, parts))
        who, voice = clauses[0].subject, Voice(beat.names, set())
        if who and who == self._last_subject and not beat.is_secret:
            going_on = Voice(beat.names, self._last_named)
            voice = going_on if going_on.subject_pronoun(who) else voice
            is_sequel = who == beat.actor == self._last_actor and not self._was_sequel
            lead = SEQUEL if is_sequel else lead
        self._was_sequel = lead == SEQUEL
        words = narrate(clauses, voice, lead)
        self._last_subject = who if who in voice.lately else None
        self._last_named = voice.named
        return closed(words, remarks)


def _action(beat: Beat) -> object:
    """What makes two actions the same to a reader."""
    line = beat.step.line
    return (line.action, *sorted(line.arguments)) if isinstance(line, ActionLine) else None


def _habit(beat: Beat) -> object:
    """What makes two idle actions the same to a reader."""
    if not isinstance(line := beat.step.line, ActionLine):
        return None
    aim = (line.who, *line.targets) if line.targets and not beat.outcomes else ()
    return line.action, line.text, line.weapon, aim


def _joined(opening: Part | None, outcomes: Sequence[Part]) -> list[Part]:
    if not opening or "who" not in opening.people:
        return [*filter(None, [opening]), *outcomes]
    return [opening, *(each.after_naming(opening.people["who"][0]) for each in outcomes)]


def _leads_into(bare: Beat, beat: Beat) -> bool:
    """Whether a beat is the same fighter's next deed, or what came of the one he declared."""
    if not bare.actor or bare.outcomes or not bare.opening or bare.is_secret or beat.is_secret:
        return False
    if beat.actor or not beat.outcomes:
        return beat.actor == bare.actor and beat.opening is not None
    first = beat.outcomes[0].people
    befell = first.get("whom") or first.get("who")
    return first.get("by") == (bare.actor,) or (bool(bare.targets) and befell == bare.targets)


def _without_cause(part: Part, bare: Beat) -> Part:
    """After "Lyra attacked the Orc", there is no need to say who hurt it."""
    if part.key not in ("hurt", "felled") or part.people.get("by") != (bare.actor,):
        return part
    each = " each" if part.key == "hurt" and len(part.people["whom"]) > 1 else ""
    return replace(part, templates=tuple(template + each for template in part.phrase.story))


def _is_retried(beat: Beat, following: Beat) -> bool:
    """Whether a failure is followed at once by the same fighter's success against the same one."""
    is_same = (beat.actor, beat.targets) == (following.actor, following.targets)
    has_failed = beat.is_plain and beat.failure is not None
    return is_same and has_failed and any(each.matters for each in following.outcomes)


def _to_the_fall(outcomes: list[Part]) -> list[Part]:
    """Less the wounds of a fighter who then falls, unless his fall is a twist on them."""
    falls = {
        each.facts["fallen"]: place
        for place, each in enumerate(outcomes)
        if "fallen" in each.facts and each.people.get("whom") and not each.phrase.contrary
    }
    return [
        each
        for place, each in enumerate(outcomes)
        if place >= falls.get((each.people.get("whom") or each.people.get("who") or ("",))[0], 0)
    ]


def _is_one_remark(beat: Beat) -> bool:
    """Whether it is a referee's line that says just one thing."""
    is_alone = len(beat.parts) == len(beat.outcomes) == 1
    return is_alone and not (beat.actor or beat.verbatim or beat.is_secret)


def _is_like(beat: Beat, first: Beat) -> bool:
    if beat is first or not _is_one_remark(beat) or beat.remarks != first.remarks:
        return beat is first
    return len(together((*first.outcomes, *beat.outcomes))) == 1 and (
        beat.outcomes[0].people != first.outcomes[0].people
    )


def _adds_colour(
    part: Part, follows_mark: bool, is_in_full: bool, is_fresh: Callable[[object], bool]
) -> bool:
    """Whether a lesser outcome is worth telling beside those that matter."""
    if part.phrase.minor or part.facts.get("repeat") or (part.is_setback and _has_several(part)):
        return False
    if part.is_setback:
        return is_in_full and is_fresh(part.key)
    return follows_mark or is_fresh(part.key)


def _last_blow(outcomes: Sequence[Part]) -> list[Part]:
    """Of several blows that all failed, the best stands for them: one that was not just a miss."""
    kept = [each for each in outcomes if not each.is_miss]
    stopped = any(each.is_setback for each in kept)
    return list({each.key: each for each in (kept if stopped else outcomes)}.values())


def _has_several(part: Part) -> bool:
    """Whether the exchange that a part belongs to had several blows."""
    return int(part.facts.get("has:to-hit", 0)) > 1
