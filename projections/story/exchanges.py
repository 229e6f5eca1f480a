"""An exchange in words."""

from collections.abc import Iterator

from combat_es.errors import listed
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections import phrasing
from projections.story import changes, facts, verbs
from projections.story.clauses import Clause, Wording, slots_of
from projections.story.sentences import closed, narrate
from projections.story.voice import Voice

SEQUELS = ("Then {}", "{} then")


class Narrator:
    """Tells the exchanges of one fight, in order. `state` is the one just after each step."""

    def __init__(self, book: Rulebook, wording: Wording) -> None:
        self.book, self.wording = book, wording
        self._last_actor: str | None = None
        self._last_named: set[str] = set()
        self._last_deeds: dict[str | None, tuple[str, tuple[str, ...]]] = {}

    def pause(self) -> None:
        """Something comes between two exchanges, so the next names everyone afresh."""
        self._last_actor = None

    def exchange(self, state: State, step: Step, line: ActionLine) -> str:
        remarks = [line.reason, line.force and f"allowed by the referee: {line.force}"]
        if not self._has_story(line):
            self.pause()
            return self._bare(state, step, line, remarks)
        goes_on = line.who is not None and line.who == self._last_actor
        deed = (line.action, line.targets)
        known, people = facts.of_action(state, step, line)
        known |= {"continuing": goes_on, "again": self._last_deeds.get(line.who) == deed}
        opening = self.wording.clause(self.book.phrases[line.action], known, people)
        clauses = [*filter(None, [opening]), *self._outcomes(state, step)]
        if line.text and not (opening and "text" in slots_of(opening.template)):
            remarks.insert(0, f'"{line.text}"')
        if not clauses:
            return closed(phrasing.heading(self.book, state, step), remarks) if any(remarks) else ""
        voice, lead = Voice(state, set()), "{}"
        if goes_on and (who := clauses[0].subject) and who == line.who:
            voice, lead = self._going_on(state, who)
        words = narrate(clauses, voice, lead)
        self._last_actor, self._last_deeds[line.who] = line.who, deed
        self._last_named = voice.named
        return " ".join((closed(words, remarks), *self._unphrased(state, step)))

    def aftermath(self, state: State, step: Step) -> str:
        """What the rules made of a line that is no action."""
        clauses = list(self._outcomes(state, step))
        return closed(narrate(clauses, Voice(state, set()))) if clauses else ""

    def _going_on(self, state: State, who: str) -> tuple[Voice, str]:
        """How a second action leads on from the first. A name that comes again needs a "then"."""
        voice = Voice(state, self._last_named)
        if voice.subject_pronoun(who):
            return voice, self.wording.pick((*SEQUELS, "{}"))
        return Voice(state, set()), self.wording.pick(SEQUELS)

    def _has_story(self, line: ActionLine) -> bool:
        phrase = self.book.phrases.get(line.action)
        return line.action in self.book.actions and bool(phrase and (phrase.story or phrase.when))

    def _outcomes(self, state: State, step: Step) -> Iterator[Clause]:
        for resolved, (known, people) in facts.of_outcomes(self.book, state, step):
            phrase = self.book.phrases.get(facts.key(resolved))
            if phrase and (clause := self.wording.clause(phrase, known, people)):
                yield clause

    def _unphrased(self, state: State, step: Step) -> list[str]:
        """What changed, if there was an outcome that the system has no words for."""
        if all(facts.key(r) in self.book.phrases for r in step.resolutions if r.outcome):
            return []
        return [closed(words) for words in changes.sentences(self.book, state, step)]

    def _bare(self, state: State, step: Step, line: ActionLine, remarks: list[str]) -> str:
        """For an action with no story clauses: what was declared, and what changed."""
        book = self.book
        told = [r for r in step.resolutions if r.outcome and r.rule != "force"]
        if line.action in book.actions and line.action in book.phrases:
            first = closed(phrasing.heading(book, state, step), remarks)
        else:
            terms = changes.described(state, line.arguments)
            text = line.text and f'"{line.text}"'
            first = closed(_declared(state, line), [text, terms, *remarks])
        results = [closed(changes.result(book, state, resolved)) for resolved in told]
        changed = map(closed, changes.sentences(book, state, step))
        return " ".join((first, *results, *(self._unphrased(state, step) if told else changed)))


def _declared(state: State, line: ActionLine) -> str:
    targets = listed(map(state.name, line.targets), "and")
    weapon = f" with {line.weapon}" if line.weapon else ""
    if not line.who:
        return f'The referee called "{line.action}"'
    if verb := verbs.past(line.action):
        return f"{state.name(line.who)} {verb} {targets}".strip() + weapon
    return f'{state.name(line.who)} declared "{line.action}"{targets and f" on {targets}"}{weapon}'
