"""Choosing words: which of a phrase's clauses fit what happened, and which is freshest."""

import operator
import re
from collections import deque
from collections.abc import Mapping, Sequence
from functools import cache
from zlib import crc32

from msgspec import Struct

from combat_es.model.data import Value, spelled
from combat_es.model.rulebook import Phrase

Facts = Mapping[str, Value]
People = Mapping[str, tuple[str, ...]]
"""The ids of the fighters whom each slot stands for."""

SLOT = re.compile(r"\{([\w-]+)(?::([^{}]+))?\}('s)?")
_CONDITION = re.compile(r"(!?)([\w:.-]+)(?:(>=|<=|=)(.+))?")
_COMPARISONS = {">=": operator.ge, "<=": operator.le}


class Clause(Struct, frozen=True):
    """A template with all that goes into its slots."""

    template: str
    facts: Facts
    people: People
    contrary: bool = False
    apart: bool = False
    minor: bool = False

    @property
    def subject(self) -> str | None:
        """The fighter whom the clause begins with."""
        slot = SLOT.match(self.template)
        return self._only(slot[1]) if slot and not slot[3] and slot[1] != "their" else None

    @property
    def last_named(self) -> str | None:
        """The fighter whom the clause ends with."""
        slot = SLOT.fullmatch(self.template, max(self.template.rfind("{"), 0))
        return self._only(slot[1]) if slot and not slot[3] else None

    def _only(self, slot: str) -> str | None:
        named = self.people.get(slot, ())
        return named[0] if len(named) == 1 else None


class Wording:
    """Picks clauses for one story. A pick depends only on what came before it."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._picks = 0
        self._last_used: dict[str, int] = {}
        self._in_earshot: deque[str] = deque(maxlen=3)

    def clause(self, phrase: Phrase, facts: Facts, people: People) -> Clause | None:
        """None if the phrase has nothing to say, or only what the log does not hold."""
        fitting = _fitting(_candidates(phrase, facts), facts.keys() | people.keys())
        if not fitting:
            return None
        heard = {word for each in self._in_earshot for word in _telling_words(each)}
        fresh = [each for each in fitting if heard.isdisjoint(_telling_words(each))]
        template = self.pick(fresh or fitting)
        self._in_earshot.append(template)
        ordinals = [facts[slot] for slot in slots_of(template) if slot.startswith("nth")]
        is_next_blow = any(ordinal != "first" for ordinal in ordinals)
        is_apart = phrase.apart or is_next_blow
        is_contrary = (phrase.contrary or template.startswith("but ")) and not is_next_blow
        return Clause(
            template.removeprefix("but "), facts, people, is_contrary, is_apart, phrase.minor
        )

    def pick(self, templates: Sequence[str]) -> str:
        """One of those that have rested longest, so they neither repeat nor come in a cycle."""
        self._picks += 1
        unused = [each for each in templates if each not in self._last_used]
        rested = unused or sorted(templates, key=self._last_used.__getitem__)
        choices = unused or rested[: (len(rested) + 1) // 2]
        chosen = choices[crc32(f"{self._picks} {self._title}".encode()) // 7 % len(choices)]
        self._last_used[chosen] = self._picks
        return chosen


def _candidates(phrase: Phrase, facts: Facts) -> list[tuple[str, ...]]:
    """The sets of clauses that apply, the most particular first."""
    special = [clauses for condition, clauses in phrase.when.items() if holds(condition, facts)]
    margins = (("narrow", phrase.narrow), ("wide", phrase.wide))
    special += [clauses for margin, clauses in margins if clauses and facts.get(margin)]
    return [*special, phrase.story] if phrase.story else special


def _fitting(candidates: Sequence[tuple[str, ...]], known: set[str]) -> list[str]:
    """Those whose slots can all be filled. Failing that, a secret number may read as "some"."""
    for needed in (slots_of, _bare_slots_of):
        for templates in candidates:
            fitting = [each for each in templates if needed(each) <= known]
            if fitting or not templates:
                return fitting
    return []


@cache
def slots_of(template: str) -> frozenset[str]:
    return frozenset(slot[1] for slot in SLOT.finditer(template))


@cache
def _telling_words(template: str) -> frozenset[str]:
    """Those that would be noticed if they came twice, cut short so that parry echoes parried."""
    words = re.findall(r"[a-z]{4,}|hit", SLOT.sub("", template))
    return frozenset(word[:4] for word in words) - {"with", "from", "that"}


def _bare_slots_of(template: str) -> frozenset[str]:
    return frozenset(slot[1] for slot in SLOT.finditer(template) if not slot[2])


def holds(condition: str, facts: Facts) -> bool:
    """Whether every term does: `name`, `name=this|that`, `name>=3`, `name<=3`, or `!` and one."""
    return all(_term_holds(term, facts) for term in condition.split())


def _term_holds(term: str, facts: Facts) -> bool:
    if not (parts := _CONDITION.fullmatch(term)):
        return False
    negated, name, sign, wanted = parts.groups()
    value = facts.get(name)
    if value is None or not sign:
        found = bool(value)
    elif sign == "=":
        found = spelled(value).lower().replace(" ", "-") in wanted.split("|")
    else:
        is_number = isinstance(value, int) and wanted.removeprefix("-").isdecimal()
        found = is_number and _COMPARISONS[sign](int(value), int(wanted))
    return found != bool(negated)
