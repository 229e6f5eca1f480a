"""An exchange in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.story import facts, generic_wording
from projections.story.clauses import Clause, Wording, slots_of
from projections.story.sentences import closed, narrate
from projections.story.voice import Voice
from projections.wording import phrases

SEQUELS = ("Then {}", "{} then")


class Narrator:
    """Tells the exchanges of one fight, in order. `state` is the one just after each step."""

    def __init__(self, book: Rulebook, wording: Wording) -> None:
        self.book, self.wording = book, wording
        self._last_actor: str | None = None
        self._last_named: set[str] = set()
        self._was_led = False
        self._last_deeds: dict[str | None, tuple[str, tuple[str, ...]]] = {}

    def pause(self) -> None:
        """Something comes between two exchanges, so the next names everyone afresh."""
        self._last_actor = None

    def exchange(self, state: State, step: Step, line: ActionLine) -> str:
        remarks = [line.reason, line.force and f"allowed by the referee: {line.force}"]
        if not self._has_story(line):
            self.pause()
            return generic_wording.exchange(self.book, state, step, line, remarks)
        goes_on = line.who is not None and line.who == self._last_actor
        deed = (line.action, line.targets)
        known, people = facts.of_action(state, step, line)
        known |= {"continuing": goes_on, "again": self._last_deeds.get(line.who) == deed}
        opening = self.wording.clause(self.book.phrases[line.action], known, people)
        if opening and line.text and "text" not in slots_of(opening.template):
            opening = replace(opening, template=opening.template + ' ("{text}")')
        clauses = [*filter(None, [opening]), *self._outcomes(state, step)]
        if not clauses:
            has_words = any((line.text, *remarks))
            return closed(phrases.heading(self.book, state, step), remarks) if has_words else ""
        voice, lead = Voice(state, set()), "{}"
        if goes_on and (who := clauses[0].subject) and who == line.who:
            voice, lead = self._going_on(state, who)
        words = narrate(clauses, voice, lead)
        self._last_actor, self._last_deeds[line.who] = line.who, deed
        self._last_named = voice.named if line.who in voice.lately else set()
        self._was_led = lead != "{}"
        return " ".join(
            (closed(words, remarks), *generic_wording.unphrased(self.book, state, step))
        )

    def aftermath(self, state: State, step: Step) -> str:
        """What the rules made of a line that is no action."""
        clauses = list(self._outcomes(state, step))
        return closed(narrate(clauses, Voice(state, set()))) if clauses else ""

    def _going_on(self, state: State, who: str) -> tuple[Voice, str]:
        """How a second action leads on from the first. A name that comes again needs a "then"."""
        voice = Voice(state, self._last_named)
        has_pronoun = bool(voice.subject_pronoun(who))
        leads = ("{}",) if self._was_led else (*SEQUELS, "{}") if has_pronoun else SEQUELS
        return voice if has_pronoun else Voice(state, set()), self.wording.pick(leads)

    def _has_story(self, line: ActionLine) -> bool:
        """A system's own line, such as `round`, needs no words: its outcomes have them."""
        is_known = self.book.action(line.action, line.who)
        phrase = self.book.phrases.get(line.action) if is_known else None
        return phrase is not None and bool(phrase.story or phrase.when or not line.who)

    def _outcomes(self, state: State, step: Step) -> Iterator[Clause]:
        for resolved, (known, people) in facts.of_outcomes(self.book, state, step):
            phrase = self.book.phrases.get(resolved.phrase_key)
            if phrase and (clause := self.wording.clause(phrase, known, people)):
                yield clause
