"""Names and pronouns. A pronoun is used only where it can mean nobody else."""

import re
from typing import Literal

from projections.story.clauses import Clause
from projections.story.mentions import SLOT, Facts
from projections.story.names import StoryNames
from projections.story.nouns import in_words
from projections.wording.phrases import fill
from projections.wording.pronouns import THEY, Pronouns, pronouns
from projections.wording.words import owning

GrammaticalCase = Literal["subject", "object", "possessive", "unknown"]

_AFTER_AN_OBJECT = re.compile(
    r"$|[,;:]| (?:an?|across|again|and|apart|aside|at|away|back|by|dead|down|flying|for|from|hard"
    r"|in|into|no|off|on|once|out|over|the|to|up|with|without)\b| \{"
)


def _value(facts: Facts, name: str, noun: str | None, before: str) -> str:
    value, noun = facts.get(name), str(facts.get("unit", "point")) if noun == "health" else noun
    words = fill(f"{{it:{noun}}}" if noun else "{it}", {} if value is None else {"it": value})
    if type(value) is int and (name == "times" or before.rstrip()[-1:].isdigit()):
        # "Cost Goblin 1 4 wounds" would read as 14.
        return words.replace(str(value), in_words(value), 1)
    return words


class Voice:
    """Fills in the clauses of one exchange, remembering who has been named.

    Its first clause may still refer to those named `just_before`.
    """

    def __init__(self, state: StoryNames, just_before: set[str]) -> None:
        self.state = state
        self.named: set[str] = set()
        self.in_sentence: set[str] = set()
        """Those of them who are in the latest sentence."""
        self._just_before = just_before

    def subject_pronoun(self, who: str) -> str | None:
        forms = self._forms(who)
        # At the head of a clause, "they" would read as everyone, and "it" as the blow.
        is_clear = forms is not None and forms.subject not in ("they", "it")
        return forms.subject if forms and is_clear and not self._rivals(who) else None

    def say(self, clause: Clause, subject: str | None = None) -> str:
        """The clause in words. `subject` stands in for the fighter whom it begins with."""
        if subjects := clause.subjects:
            if subject is None:
                pronoun = clause.subject and self.subject_pronoun(clause.subject)
                subject = pronoun or self.state.group(subjects, are_new="new" in clause.facts)
            self.named.update(subjects)
            self.in_sentence.update(subjects)
            rest = clause.template.partition("}")[2]
            if rest.startswith(" was ") and self.state.is_plural(subjects):
                rest = rest.replace("was", "were", 1)
            words = subject + self._filled(clause, rest)
        else:
            words = self._filled(clause, clause.template)
        self._just_before = set()
        return words.strip()

    def _filled(self, clause: Clause, template: str) -> str:
        words, done = "", 0
        for slot in SLOT.finditer(template):
            words += template[done : slot.start()]
            name, noun, owns = slot.groups()
            done = slot.end()
            if name in clause.people:
                case: GrammaticalCase = (
                    "object" if _AFTER_AN_OBJECT.match(template, done) else "unknown"
                )
                case = "possessive" if owns or name == "their" else case
                words += self._refer(clause, name, case, words)
            else:
                words += _value(clause.facts, name, noun, words) + (owns or "")
        return words + template[done:]

    def _refer(self, clause: Clause, slot: str, case: GrammaticalCase, before: str) -> str:
        people = clause.people[slot]
        # "Left Ann with their life" can only mean Ann's.
        is_own = slot == "their" and self.state.name(people[0]) in before
        subject = people[0] if is_own else clause.subject
        pronoun = self._pronoun(people[0], case, subject) if len(people) == 1 else None
        is_opening = not before and not clause.subjects
        if pronoun in THEY and (is_opening or (" their " in before and not is_own)):
            pronoun = None
        self.named.update(people)
        self.in_sentence.update(people)
        names = self.state.group(people)
        return pronoun or (owning(names) if case == "possessive" else names)

    def _pronoun(self, who: str, case: GrammaticalCase, subject: str | None) -> str | None:
        if (forms := self._forms(who)) is None:
            return None
        if case == "possessive" and (who == subject or not self._rivals(who)):
            return forms.possessive
        # With no name in its sentence, "Kurt killed them" would read as everyone.
        if forms == THEY and who not in self.in_sentence:
            return None
        # "Kurt hit him" cannot mean Kurt.
        if case == "object" and who != subject and self._rivals(who) <= {subject}:
            return forms.object
        return None

    def _forms(self, who: str) -> Pronouns | None:
        return pronouns(self.state, who) if who in self.named | self._just_before else None

    def _rivals(self, who: str) -> set[str]:
        others = (self.named | self._just_before) - {who}
        return {each for each in others if pronouns(self.state, each) == pronouns(self.state, who)}
