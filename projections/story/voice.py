"""Names and pronouns. A pronoun is used only where it can mean nobody else."""

import re
from typing import Literal, NamedTuple

from combat_es.errors import listed
from combat_es.model.state import State
from projections.phrasing import fill
from projections.story.clauses import SLOT, Clause

Case = Literal["subject", "object", "possessive", "unknown"]


class Pronouns(NamedTuple):
    subject: str
    object: str
    possessive: str


THEY = Pronouns("they", "them", "their")
_USUAL = {
    forms.subject: forms
    for forms in (
        THEY,
        Pronouns("she", "her", "her"),
        Pronouns("he", "him", "his"),
        Pronouns("it", "it", "its"),
    )
}
_AFTER_AN_OBJECT = re.compile(
    r"$|[,;:]| (?:an?|across|again|and|apart|aside|at|away|back|by|down|for|from|hard|in|into|off"
    r"|on|once|out|over|the|to|up|with|without)\b| \{"
)


def pronouns(state: State, who: str) -> Pronouns | None:
    """None for a set that lacks a form: that fighter always goes by name."""
    forms = [form.strip() for form in str(state.get(who, "pronouns") or "they").lower().split("/")]
    return _USUAL.get(forms[0]) or (Pronouns(*forms[:3]) if len(forms) > 2 and all(forms) else None)


def owning(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


class Voice:
    """Fills in clauses, remembering who has been named."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.named: set[str] = set()

    def subject_pronoun(self, who: str) -> str | None:
        forms = pronouns(self.state, who)
        # In a fight, "they" at the head of a sentence would read as everyone.
        if forms is None or forms == THEY or who not in self.named or self._rivals(who):
            return None
        return forms.subject

    def say(self, clause: Clause, subject: str | None = None) -> str:
        """The clause in words. `subject` stands in for the fighter whom it begins with."""
        template, who = clause.template, clause.subject
        if who is None:
            return self._filled(clause, template)
        if subject is None:
            subject = self.subject_pronoun(who) or self.state.name(who)
        self.named.add(who)
        return (subject + self._filled(clause, template.partition("}")[2])).strip()

    def _filled(self, clause: Clause, template: str) -> str:
        def filled(slot: re.Match[str]) -> str:
            name, noun, owns = slot.groups()
            if name not in clause.people:
                value = clause.facts.get(name)
                words = fill(
                    f"{{n:{noun}}}" if noun else "{n}", {} if value is None else {"n": value}
                )
                return words + (owns or "")
            case: Case = "object" if _AFTER_AN_OBJECT.match(template, slot.end()) else "unknown"
            return self._refer(clause, name, "possessive" if owns or name == "their" else case)

        return SLOT.sub(filled, template)

    def _refer(self, clause: Clause, slot: str, case: Case) -> str:
        people = clause.people[slot]
        pronoun = self._pronoun(people[0], case, clause.subject) if len(people) == 1 else None
        self.named.update(people)
        names = listed(map(self.state.name, people), "and")
        return pronoun or (owning(names) if case == "possessive" else names)

    def _pronoun(self, who: str, case: Case, subject: str | None) -> str | None:
        forms = pronouns(self.state, who)
        if forms is None or who not in self.named:
            return None
        if case == "possessive" and (who == subject or not self._rivals(who)):
            return forms.possessive
        # "Kurt hit him" cannot mean Kurt.
        if case == "object" and who != subject and self._rivals(who) <= {subject}:
            return forms.object
        return None

    def _rivals(self, who: str) -> set[str]:
        forms = pronouns(self.state, who)
        return {each for each in self.named if each != who and pronouns(self.state, each) == forms}
