"""Joining clauses into sentences."""

import re
from collections.abc import Iterable, Sequence

from projections.story.clauses import Clause
from projections.story.voice import Voice
from projections.wording.words import capitalised

AND, BUT, COMMA_AND, COMMA_BUT = " and ", " but ", ", and ", ", but "
WHO, WHICH = ", who ", ", which "

MOST_CLAUSES = 3
MOST_WORDS = 27
ROOM = 4
"""How many clauses an exchange takes before minor ones are left out."""

_MAY_FOLLOW = {
    AND: (AND, BUT, WHO, WHICH, COMMA_AND, COMMA_BUT),
    BUT: (COMMA_AND,),
    WHO: (AND, BUT),
    WHICH: (AND, BUT),
    COMMA_AND: (AND, BUT),
    COMMA_BUT: (AND,),
}
_INNER_JOINT = re.compile(r"[,;:] | (?:and|but) ")
_ENDS_IN_PARTICIPLE = re.compile(r", [a-z]+ing [^,]*$")


class _Sentence:
    def __init__(self, clause: Clause, words: str) -> None:
        self.clauses, self.words = [clause], [words]
        self.links: list[str] = []

    @property
    def has_but(self) -> bool:
        return any(clause.contrary for clause in self.clauses)

    def takes(self, clause: Clause, link: str) -> bool:
        templates = [each.template for each in (*self.clauses, clause)]
        joints = sum(len(_INNER_JOINT.findall(template)) for template in templates)
        return (
            not clause.apart
            and not _ENDS_IN_PARTICIPLE.search(self.clauses[-1].template)
            and not (clause.contrary and self.words[0].startswith("But "))
            and len(templates) + joints <= MOST_CLAUSES
            and sum(len(template.split()) for template in templates) <= MOST_WORDS
            and not any(link.strip(", ") in template.split() for template in templates)
            and (not self.links or link in _MAY_FOLLOW[self.links[-1]])
        )

    def add(self, clause: Clause, link: str, words: str) -> None:
        if link == AND and self.links[-1:] == [AND]:
            self.links[-1] = ", "
        self.clauses.append(clause)
        self.links.append(link)
        self.words.append(words)

    def __str__(self) -> str:
        first, *others = self.words
        return first + "".join(link + words for link, words in zip(self.links, others, strict=True))


def narrate(clauses: Sequence[Clause], voice: Voice, lead: str = "{}") -> str:
    """The clauses as sentences, without the last full stop. `lead` frames the first subject."""
    sentences: list[_Sentence] = []
    for clause in _uncrowded(clauses):
        if sentences and sentences[-1].takes(clause, link := _link(sentences[-1], clause, voice)):
            subject = "" if link in (AND, BUT, WHO, WHICH) else None
            sentences[-1].add(clause, link, voice.say(clause, subject))
        else:
            if sentences:
                objects = clause.contrary and not clause.apart and not sentences[-1].has_but
                lead = "But {}" if objects else "{}"
            voice.in_sentence = set()
            sentences.append(_Sentence(clause, _opening(clause, voice, lead)))
    return ". ".join(map(str, sentences))


def _uncrowded(clauses: Sequence[Clause]) -> list[Clause]:
    """The clauses, with minor ones dropped, earliest first, until there is `ROOM`."""
    minor = [place for place, clause in enumerate(clauses[:-1]) if clause.minor]
    dropped = minor[: max(0, len(clauses) - ROOM)]
    return [clause for place, clause in enumerate(clauses) if place not in dropped]


def _link(sentence: _Sentence, clause: Clause, voice: Voice) -> str:
    last, who = sentence.clauses[-1], clause.subject
    if clause.subjects and clause.subjects == last.subjects:
        return BUT if clause.contrary else AND
    was_just_named = who == last.last_named and sentence.words[-1].endswith(voice.state.name(who))
    if who and was_just_named and not (clause.contrary and voice.subject_pronoun(who)):
        is_thing = voice.state.fields[who].get("pronouns") == "it"
        return WHICH if is_thing and not voice.state.family(who) else WHO
    return COMMA_BUT if clause.contrary else COMMA_AND


def _opening(clause: Clause, voice: Voice, lead: str) -> str:
    if who := clause.subject:
        pronoun = voice.subject_pronoun(who)
        subject = lead.format(pronoun or voice.state.name(who))
        return voice.say(clause, capitalised(subject) if pronoun else begun(subject))
    return sentence_case(lead.format(voice.say(clause)), map(voice.state.name, voice.named))


def sentence_case(words: str, names: Iterable[str]) -> str:
    """The words with a capital, unless they begin with one of these names."""
    return begun(words) if words.startswith(tuple(names)) else capitalised(words)


def begun(words: str) -> str:
    """Words that begin with a name, which keeps its spelling but for a leading article."""
    return capitalised(words) if words.startswith(("the ", "a ", "an ")) else words


def closed(words: str, remarks: Sequence[str] = ()) -> str:
    """The words as a whole sentence, with any remarks in brackets and a full stop."""
    words = begun(words)
    aside = "; ".join(remark.rstrip(".") for remark in remarks if remark)
    if aside:
        return f"{words} ({aside})."
    return words if words.rstrip('"').endswith((".", "!", "?")) else f"{words}."
