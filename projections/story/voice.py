"""Names and pronouns. A pronoun is used only where it can mean nobody else."""

import re
from typing import Literal

from combat_es.errors import listed
from combat_es.model.data import Value
from combat_es.model.state import State
from projections.story.clauses import SLOT, Clause
from projections.wording.phrases import fill
from projections.wording.pronouns import THEY, Pronouns, pronouns
from projections.wording.words import owning

Case = Literal["subject", "object", "possessive", "unknown"]

_AFTER_AN_OBJECT = re.compile(
    r"$|[,;:]| (?:an?|across|again|and|apart|aside|at|away|back|by|down|flying|for|from|hard|in"
    r"|into|no|off|on|once|out|over|the|to|up|with|without)\b| \{"
)
_UP_TO_19 = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def _value(value: Value | None, noun: str | None, before: str) -> str:
    words = fill(f"{{it:{noun}}}" if noun else "{it}", {} if value is None else {"it": value})
    if type(value) is int and 0 < value < 100 and before.rstrip()[-1:].isdigit():
        # "Cost Goblin 1 4 wounds" would read as 14.
        return words.replace(str(value), _in_words(value), 1)
    return words


def _in_words(number: int) -> str:
    small, (tens, units) = _UP_TO_19.split(), divmod(number, 10)
    if number < 20:
        return small[number - 1]
    return _TENS.split()[tens - 2] + (f"-{small[units - 1]}" if units else "")


class Voice:
    """Fills in the clauses of one exchange, remembering who has been named.

    Its first clause may still refer to those named `just_before`.
    """

    def __init__(self, state: State, just_before: set[str]) -> None:
        self.state = state
        self.named: set[str] = set()
        self.lately: set[str] = set()
        """Those of them who are in the latest sentence."""
        self._just_before = just_before

    def subject_pronoun(self, who: str) -> str | None:
        forms = self._forms(who)
        # In a fight, "they" at the head of a sentence would read as everyone.
        return None if forms is None or forms == THEY or self._rivals(who) else forms.subject

    def say(self, clause: Clause, subject: str | None = None) -> str:
        """The clause in words. `subject` stands in for the fighter whom it begins with."""
        if who := clause.subject:
            if subject is None:
                subject = self.subject_pronoun(who) or self.state.name(who)
            self.named.add(who)
            self.lately.add(who)
            words = subject + self._filled(clause, clause.template.partition("}")[2])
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
                case: Case = "object" if _AFTER_AN_OBJECT.match(template, done) else "unknown"
                case = "possessive" if owns or name == "their" else case
                is_opening = not words and clause.subject is None
                words += self._refer(clause, name, case, is_opening)
            else:
                words += _value(clause.facts.get(name), noun, words) + (owns or "")
        return words + template[done:]

    def _refer(self, clause: Clause, slot: str, case: Case, is_opening: bool) -> str:
        people = clause.people[slot]
        pronoun = self._pronoun(people[0], case, clause.subject) if len(people) == 1 else None
        if is_opening and pronoun == THEY.possessive:
            pronoun = None
        self.named.update(people)
        self.lately.update(people)
        names = listed(map(self.state.name, people), "and")
        return pronoun or (owning(names) if case == "possessive" else names)

    def _pronoun(self, who: str, case: Case, subject: str | None) -> str | None:
        if (forms := self._forms(who)) is None:
            return None
        if case == "possessive" and (who == subject or not self._rivals(who)):
            return forms.possessive
        # With no name in its sentence, "Kurt killed them" would read as everyone.
        if forms == THEY and who not in self.lately:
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
