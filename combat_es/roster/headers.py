"""Which field a header means: `WS`, `Weapon Skill` and `weapon_skill (%)` are all `ws`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

from msgspec import Struct

from combat_es.errors import Refused, listed
from combat_es.kit.system import System
from combat_es.language.assignments import field_names
from combat_es.language.gear import GEAR
from combat_es.language.words import storable
from combat_es.roster import spellings
from combat_es.roster.cells import Record, RosterCell
from combat_es.roster.problems import gathered
from combat_es.spelling import folded

ADD_ARGUMENTS = ("count", "like", "secret")
"""What an `add` line takes besides fields."""

_LONGEST = 200
_WEAPONS_OWN = re.compile(r"^(the )?(weapon|gun)('s)?[ -]|\bin ")

_Words = tuple[str, ...]


class Meaning(Struct, frozen=True):
    """The fields that a header may mean. A loose meaning comes from another spelling."""

    fields: Sequence[str] = ()
    is_loose: bool = False

    def field(self, header: str) -> str | None:
        """The one field, if any."""
        if len(self.fields) > 1:
            raise Refused(
                f'"{header}" could be {listed(self.fields)}.', "Head it with one of those."
            )
        return self.fields[0] if self.fields else None


class Headers:
    """Matches headers to a system's fields.

    A field's own name is tried first, then its summary in the rulebook, then the start of that
    summary. The other spellings come last, and never take a field from a header that has it.
    """

    def __init__(self, system: System) -> None:
        self.system = system
        summaries = {name: self._summary(name) for name in field_names(system)}
        starts = [(re.split("[,:;(]", text)[0], name) for name, text in summaries.items()]
        self._meanings: dict[_Words, list[str]] = {}
        arguments = (*ADD_ARGUMENTS, GEAR) if system.gear else ADD_ARGUMENTS
        self._add_spellings((name, name) for name in (*summaries, *arguments))
        self._add_spellings((text, name) for name, text in summaries.items())
        self._add_spellings(starts)
        self._add_spellings((text, "name") for text in spellings.NAME_HEADERS)

        self._run_together: dict[str, str] = {}
        self._of_weapon: dict[_Words, str] = {}
        for text, name in (*((name, name) for name in summaries), *starts):
            if self._meanings.get(_words(text)) == [name]:
                self._run_together.setdefault(_squeezed(text), name)
            if name in system.fields and system.fields[name].entry.of_weapon:
                self._of_weapon.setdefault(_words(_WEAPONS_OWN.sub("", folded(text))), name)
        self.meanings = cache(self._meanings_of)
        self.is_statistic = cache(self._is_statistic)

    def known(self, header: str) -> list[str]:
        """The system's fields that a header may mean, by their names and summaries."""
        stem, _, bracketed = header[:_LONGEST].partition("(")
        if dotted := self._dotted(folded(stem)):
            return [dotted]
        if found := self._meanings.get(_words(header)):
            return found
        outside, inside = (self._meanings.get(_words(part), []) for part in (stem, bracketed))
        # In `Wounds (W)` the bracket is the more exact.
        return inside or (outside and (self._meanings.get(_words(_in_full(header))) or outside))

    def loosely(self, header: str) -> str | None:
        """The one field that a header means in any spelling, such as `MaxHealth` or `Str`."""
        for text in (header, _in_full(header), _in_full(header.partition("(")[0])):
            if len(found := self.known(text)) == 1:
                return found[0]
            if field := self._run_together.get(_squeezed(text)):
                return field
        return self.of_weapon(header)

    def is_weapons(self, field: str) -> bool:
        """Whether a field describes a weapon, and not its bearer."""
        return field in self._of_weapon.values()

    def of_weapon(self, header: str) -> str | None:
        """The field that a header means in a weapon's own profile, where `Strength` is its own."""
        found = (self._of_weapon.get(_words(text)) for text in (header, _in_full(header)))
        return next(filter(None, found), None)

    def _is_statistic(self, header: str) -> bool:
        """Whether a text looks like the header of anything but a name."""
        field = self.loosely(header)
        return field != "name" if field else _in_full(header) in spellings.USUAL_STATISTICS

    def record(
        self,
        where: str,
        values: Sequence[tuple[str, str]],
        *,
        name: str = "",
        is_optional: bool = False,
    ) -> Record:
        """A record of headers and their texts. `name` is used if no header gives one."""
        record = Record([], where)
        titles = tuple(header for header, _ in values)
        meanings = self.meanings(("name", *titles))[1:] if name else self.meanings(titles)
        for (header, text), meaning in zip(values, meanings, strict=True):
            at = f"{where}, {header[:60]}"
            with gathered(record.problems, at):
                if field := meaning.field(header):
                    may_fail = field != "name" and (is_optional or meaning.is_loose)
                    record.cells.append(RosterCell(field, storable(text).strip(), at, may_fail))
                else:
                    record.unknown.append(storable(header[:60]))
        if all(cell.field != "name" for cell in record.cells):
            record.cells.append(RosterCell("name", storable(name).strip(), where))
        return record

    def guess(self, header: str) -> str | None:
        """The field that an unknown header may be a slip for. Short ones are too much alike."""
        known = {" ".join(words): found[0] for words, found in self._meanings.items()}
        typed = " ".join(_words(header))
        nearest = get_close_matches(typed, known, n=1, cutoff=0.8) if len(typed) > 3 else []
        return known[nearest[0]] if nearest else None

    def _meanings_of(self, titles: tuple[str, ...]) -> list[Meaning]:
        """What each of a fighter's headers means, given the others."""
        is_any_field = self.system.any_action is not None
        if not is_any_field and set(map(folded, titles)) >= spellings.POLISH_MARKS:
            titles = tuple(spellings.POLISH.get(folded(title), title) for title in titles)
        meanings = [Meaning(self.known(title)) for title in titles]
        taken = {field for meaning in meanings for field in meaning.fields}
        if "name" not in taken and (at := _stand_in_for_name(titles)) is not None:
            meanings[at] = Meaning(["name"], is_loose=True)
        meanings = [self._as_profile(meaning, taken) for meaning in meanings]
        taken |= {"name", *(field for meaning in meanings for field in meaning.fields)}
        for at, title in enumerate(titles):
            if meanings[at].fields:
                continue
            if is_any_field:
                own = re.sub(r"[\s_]+", "-", folded(storable(title)))
                meanings[at] = Meaning([own] if re.fullmatch(r"\w.*(?<![+-])", own) else [])
            elif field := self.loosely(title):
                meaning = self._as_profile(Meaning([field], is_loose=True), ())
                if taken.isdisjoint(meaning.fields):
                    meanings[at] = meaning
                    taken.update(meaning.fields)
        return meanings

    def _as_profile(self, meaning: Meaning, beside: Iterable[str]) -> Meaning:
        """The profile field that a field starts as, unless that is `beside` it.

        On a character sheet, a lone `Wounds` column means the full number, not what is left.
        """
        declared = self.system.fields.get(meaning.fields[0]) if len(meaning.fields) == 1 else None
        full = declared.entry.starts_as if declared else ""
        return Meaning([full], meaning.is_loose) if full and full not in beside else meaning

    def _summary(self, name: str) -> str:
        return self.system.fields[self.system.groups.get(name, (name,))[0]].entry.summary

    def _add_spellings(self, texts: Iterable[tuple[str, str]]) -> None:
        meanings: defaultdict[_Words, list[str]] = defaultdict(list)
        for text, name in texts:
            meanings[_words(text)].append(name)
        for words, names in meanings.items():
            if words:
                self._meanings.setdefault(words, self._widest(names))

    def _widest(self, names: list[str]) -> list[str]:
        """The names, less any that a group among them covers: `armour`, not `armour-head`."""
        covers = {name: set(self.system.groups.get(name, (name,))) for name in names}
        return [name for name in names if not any(covers[name] < each for each in covers.values())]

    def _dotted(self, header: str) -> str | None:
        """The field for a header such as `bow.damage` or `ranges.Ork`, if it is one."""
        fields = self.system.fields
        family, _, other = header.partition(".")
        if other and family in fields and fields[family].per_fighter:
            return header
        weapon, _, own = header.rpartition(".")
        found = [name for name in self._meanings.get(_words(own), []) if name in fields]
        is_weapons = weapon and len(found) == 1 and fields[found[0]].entry.of_weapon
        return f"{weapon.strip()}.{found[0]}" if is_weapons else None


def spaced(header: str) -> str:
    """A header as plain words in lower case: `maxHealth` and `max_health` are `max health`."""
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", header[:_LONGEST])
    return " ".join(re.findall(r"[^\W_]+", folded(parted)))


def _stand_in_for_name(titles: Sequence[str]) -> int | None:
    plain = [spaced(title) for title in titles]
    return next((plain.index(each) for each in spellings.STAND_INS_FOR_NAME if each in plain), None)


def _in_full(header: str) -> str:
    """A header with its usual abbreviations written out."""
    words = " ".join(spellings.WORDS.get(word, word) for word in spaced(header).split()).split()
    return spellings.PHRASES.get(" ".join(words), " ".join(words))


def _squeezed(text: str) -> str:
    return spaced(text).replace(" ", "")


def _words(text: str) -> _Words:
    """The words of a text, sorted so that `Head armour` matches `armour-head`."""
    return tuple(sorted(re.findall(r"[^\W_]+", folded(text[:_LONGEST]))))
