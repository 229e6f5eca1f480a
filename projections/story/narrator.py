"""Deciding which beats to tell together, and putting them into sentences."""

from collections.abc import Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from projections.story import runs
from projections.story.abridging import abridged, fresh_preludes, joined, leads_into, led_in
from projections.story.beats import Beat
from projections.story.clauses import ClausePicker
from projections.story.memory import Memory, idle_key
from projections.story.mentions import Mention, together
from projections.story.sentences import closed, narrate
from projections.story.voice import Voice

LONGEST_RUN = 12
SEQUEL = "Then {}"


class Narrator:
    """Tells the beats of one fight, in order."""

    def __init__(self, title: str) -> None:
        self.picker = ClausePicker(title)
        self._memory = Memory()
        self._was_sequel = False
        self._last_actor: str | None = None
        self._last_subject: str | None = None
        self._last_named: set[str] = set()

    def one_by_one(self, beats: Sequence[Beat]) -> dict[int, str]:
        """The words for each step, by its number, with nothing left out or told together."""
        return {
            beat.step.number: self._said(beat, joined(beat.opening, beat.outcomes))
            for beat in beats
        }

    def in_runs(self, beats: Sequence[Beat]) -> dict[int, str]:
        """The words by step number. Like steps in a round form a run, told on its last step."""
        told: dict[int, str] = {}
        for _, round in groupby(beats, key=lambda beat: beat.round):
            self._last_subject = None
            audible, done = [beat for beat in round if not beat.is_silent], 0
            while done < len(audible):
                first, *later = audible[done : done + LONGEST_RUN]
                unbroken = takewhile(lambda beat: not beat.before, later)
                run, mentions = self._next_run([replace(first, before=()), *unbroken])
                last = replace(run[-1], before=tuple(fresh_preludes(first.before, self._memory)))
                told[run[-1].step.number] = self._said(last, mentions)
                self._memory.exchanges += sum(beat.actor is not None for beat in run)
                done += len(run)
        return told

    def gist(self, beat: Beat, previous: Beat | None, coda: Sequence[Mention], lead: str) -> str:
        """What mattered in a beat, in words that need nothing before them."""
        self._last_subject = None
        mentions = [each for each in beat.before if each.matters]
        if is_told := not mentions or any(each.matters for each in beat.outcomes):
            mentions = abridged(beat, Memory(is_terse=True))
            # A friend would tell the blow, and at most one thing that it did.
            conditions = [each for each in mentions if each.key.startswith("conditions.")]
            mentions = [each for each in mentions if not any(each is c for c in conditions[:-1])]
        if is_told and previous and not beat.actor and leads_into(previous, beat):
            mentions = led_in(previous, mentions)
        remarks = beat.remarks if is_told else ()
        gist = replace(beat, before=(), after=(), verbatim="", remarks=remarks)
        return self._said(gist, [*mentions, *coda], lead)

    def _next_run(self, beats: Sequence[Beat]) -> tuple[Sequence[Beat], list[Mention]]:
        """The leading beats that are told together, and the mentions that tell them."""
        first, memory = beats[0], self._memory
        if first.is_bare:
            return self._bare_run(beats)
        if memory.is_stale(first) or (beats[1:] and runs.is_retried(first, beats[1])):
            return [first], []
        if runs.is_failure(first) and not memory.is_opening:
            run = list(takewhile(lambda b: runs.is_failure(b) or memory.is_stale(b), beats))
            return run, runs.failures([beat for beat in run if beat.failure])
        run = list(takewhile(lambda b: runs.is_scratch(b) and b.targets == first.targets, beats))
        if len(run) > 1 and not memory.is_opening:
            return run, [runs.scratches(run)]
        if (slain := runs.kills(beats))[0]:
            return slain
        if run := list(takewhile(lambda beat: runs.is_like_remark(beat, first), beats)):
            return run, together(beat.outcomes[0] for beat in run)
        if first.is_idle:
            memory.note(idle_key(first))
        return [first], abridged(first, memory)

    def _bare_run(self, beats: Sequence[Beat]) -> tuple[Sequence[Beat], list[Mention]]:
        """Bare actions, of which the last may lead into what its fighter did next."""
        bare = list(takewhile(lambda beat: beat.is_bare, beats))
        told = [beat for beat in bare if not self._memory.is_stale(beat)]
        following = beats[len(bare) : len(bare) + 1]
        if told and following and leads_into(told[-1], following[0]):
            if len(told) == 1:
                self._memory.note(idle_key(told[0]))
                return [*bare, *following], led_in(told[0], self._next_run(following)[1])
            # The last begins a run of its own.
            bare = bare[: bare.index(told.pop())]
        self._memory.note(*map(idle_key, told))
        return bare, together(beat.opening for beat in told if beat.opening)

    def _said(self, beat: Beat, mentions: Sequence[Mention], lead: str = "{}") -> str:
        sections = filter(None, (beat.before, mentions, beat.after))
        sentences = [
            self._sentence(
                beat, each, beat.remarks if each is (mentions or beat.before) else (), lead
            )
            for each in sections
        ]
        self._last_actor = beat.actor
        if beat.verbatim or beat.is_secret:
            self._last_subject = None
        return " ".join(filter(None, (*sentences, beat.verbatim)))

    def _sentence(
        self, beat: Beat, mentions: Sequence[Mention], remarks: Sequence[str], lead: str
    ) -> str:
        clauses = list(map(self.picker.clause, mentions))
        who, voice = clauses[0].subject, Voice(beat.names, set())
        if who and who == self._last_subject and not beat.is_secret:
            going_on = Voice(beat.names, self._last_named)
            voice = going_on if going_on.subject_pronoun(who) else voice
            is_sequel = who == beat.actor == self._last_actor and not self._was_sequel
            lead = SEQUEL if is_sequel else lead
        self._was_sequel = lead == SEQUEL
        words = narrate(clauses, voice, lead)
        self._last_subject = who if who in voice.in_sentence else None
        self._last_named = voice.named
        return closed(words, remarks)
