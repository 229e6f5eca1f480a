"""Which field a header means: `WS`, `Weapon Skill` and `weapon_skill (%)` are all `ws`."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from combat_es.errors import Refused, listed
from combat_es.kit.system import System
from combat_es.language.assignments import field_names
from combat_es.spelling import folded

ADD_ARGUMENTS = ("count", "like", "secret")
"""What an `add` line takes besides fields."""

OTHER_WORDS_FOR_NAME = ("fighter", "character", "fighter name", "character name")

_Words = tuple[str, ...]


class Headers:
    """Matches headers to a system's fields.

    A field's own name is tried first, then its summary in the rulebook, then the start of that
    summary.
    """

    def __init__(self, system: System) -> None:
        self._system = system
        self._names = [*field_names(system), *ADD_ARGUMENTS]
        self._meanings: dict[_Words, list[str]] = {}
        summaries = {name: self._summary(name) for name in field_names(system)}
        self._add_spellings((name, name) for name in self._names)
        self._add_spellings((text, name) for name, text in summaries.items())
        self._add_spellings((re.split("[,:;(]", text)[0], name) for name, text in summaries.items())
        self._add_spellings((text, "name") for text in OTHER_WORDS_FOR_NAME)

    def known(self, header: str) -> list[str]:
        """The system's fields that a header may mean."""
        stem, _, bracketed = header[:200].partition("(")
        if dotted := self._dotted(folded(stem)):
            return [dotted]
        if found := self._meanings.get(_words(header[:200])):
            return found
        outside, inside = (self._meanings.get(_words(part), []) for part in (stem, bracketed))
        # In `Wounds (W)` the bracket is the more exact.
        return inside or outside

    def field(self, header: str) -> str | None:
        """The one field that a header means, if any."""
        found = self.known(header)
        if len(found) > 1:
            raise Refused(f'"{header}" could be {listed(found)}.', "Head it with one of those.")
        if found:
            return found[0]
        own = re.sub(r"[\s_]+", "-", folded(header))
        return own if self._system.any_action and re.fullmatch(r"\w.*(?<![+-])", own) else None

    def as_profile(self, field: str, beside: Iterable[str | None]) -> str:
        """The profile field that `field` starts as, unless that is `beside` it; else `field`.

        On a character sheet, a lone `Wounds` column means the full number, not what is left.
        """
        declared = self._system.fields.get(field)
        full = declared.entry.starts_as if declared else ""
        return full if full and full not in beside else field

    def unknown_warning(self, header: str) -> str:
        """The end of the warning about an unknown header, with a guess at what was meant."""
        spellings = {" ".join(words): found[0] for words, found in self._meanings.items()}
        nearest = get_close_matches(" ".join(_words(header[:200])), spellings, n=1, cutoff=0.8)
        guess = f" Did you mean {spellings[nearest[0]]}?" if nearest else ""
        return f"is not a field of {self._system.name}, and was left out.{guess}"

    def _summary(self, name: str) -> str:
        return self._system.fields[self._system.groups.get(name, (name,))[0]].entry.summary

    def _add_spellings(self, spellings: Iterable[tuple[str, str]]) -> None:
        meanings: defaultdict[_Words, list[str]] = defaultdict(list)
        for text, name in spellings:
            meanings[_words(text)].append(name)
        for words, names in meanings.items():
            if words:
                self._meanings.setdefault(words, self._widest(names))

    def _widest(self, names: list[str]) -> list[str]:
        """The names, less any that a group among them covers: `armour`, not `armour-head`."""
        covers = {name: set(self._system.groups.get(name, (name,))) for name in names}
        return [name for name in names if not any(covers[name] < each for each in covers.values())]

    def _dotted(self, header: str) -> str | None:
        """The field for a header such as `bow.damage` or `ranges.Ork`, if it is one."""
        fields = self._system.fields
        family, _, other = header.partition(".")
        if other and family in fields and fields[family].per_fighter:
            return header
        weapon, _, own = header.rpartition(".")
        found = [name for name in self._meanings.get(_words(own), []) if name in fields]
        is_weapons = weapon and len(found) == 1 and fields[found[0]].entry.of_weapon
        return f"{weapon.strip()}.{found[0]}" if is_weapons else None


def _words(text: str) -> _Words:
    """The words of a text, sorted so that `Head armour` matches `armour-head`."""
    return tuple(sorted(re.findall(r"[^\W_]+", folded(text))))
