"""Choosing words: which of the templates that fit is freshest."""

import re
from collections import Counter, deque
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from msgspec import Struct

from projections.story.mentions import SLOT, Facts, Mention, People, slots_of

MOST_EXTRA_USES = 2


class Clause(Struct, frozen=True):
    """A template with all that goes into its slots."""

    template: str
    facts: Facts
    people: People
    contrary: bool = False
    apart: bool = False
    minor: bool = False

    @property
    def subjects(self) -> tuple[str, ...]:
        """The fighters whom the clause begins with."""
        slot = SLOT.match(self.template)
        return self.people.get(slot[1], ()) if slot and not slot[3] and slot[1] != "their" else ()

    @property
    def subject(self) -> str | None:
        """The fighter whom the clause begins with, if there is just one."""
        return self.subjects[0] if len(self.subjects) == 1 else None

    @property
    def last_named(self) -> str | None:
        """The fighter whom the clause ends with."""
        slot = SLOT.fullmatch(self.template, max(self.template.rfind("{"), 0))
        named = self.people.get(slot[1], ()) if slot and not slot[3] else ()
        return named[0] if len(named) == 1 else None


class ClausePicker:
    """Picks clauses for one story. A pick depends only on what came before it.

    `uses` counts how often each template has been picked.
    """

    def __init__(self, title: str) -> None:
        self.uses: Counter[str] = Counter()
        self._title = title
        self._picks = 0
        self._last_used: dict[str, int] = {}
        self._latest: deque[str] = deque(maxlen=3)

    def clause(self, mention: Mention) -> Clause:
        heard = {word for each in self._latest for word in _stems(each)}
        # Avoiding an echo is not worth wearing one template out.
        worn = min(self.uses[each] for each in mention.templates) + MOST_EXTRA_USES
        fresh = [
            each
            for each in mention.templates
            if self.uses[each] < worn and heard.isdisjoint(_stems(each))
        ]
        template, phrase = self._pick(fresh or mention.templates), mention.phrase
        self._latest.append(template)
        ordinals = [mention.facts[slot] for slot in slots_of(template) if slot.startswith("nth")]
        is_next_blow = any(ordinal != "first" for ordinal in ordinals)
        is_contrary = (phrase.contrary or template.startswith("but ")) and not is_next_blow
        is_apart, words = phrase.apart or is_next_blow, template.removeprefix("but ")
        return Clause(words, mention.facts, mention.people, is_contrary, is_apart, phrase.minor)

    def _pick(self, templates: Sequence[str]) -> str:
        """One of the least used and least recent templates, picked by a hash to avoid a cycle."""
        self._picks += 1
        fewest = min(self.uses[each] for each in templates)
        choices = [each for each in templates if self.uses[each] == fewest]
        if fewest:
            choices = sorted(choices, key=self._last_used.__getitem__)[: (len(choices) + 1) // 2]
        chosen = choices[crc32(f"{self._picks} {self._title}".encode()) // 7 % len(choices)]
        self._last_used[chosen] = self._picks
        self.uses[chosen] += 1
        return chosen


@lru_cache(maxsize=4096)
def _stems(template: str) -> frozenset[str]:
    """A template's longer words, cut short so that "parry" matches "parried"."""
    words = re.findall(r"[a-z]{4,}|hit", SLOT.sub("", template))
    return frozenset(word[:4] for word in words) - {"with", "from", "that"}
