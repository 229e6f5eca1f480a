"""Matching what people type against the names that exist."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from combat_es.errors import Refused
from combat_es.errors import listed as listed

_PLAIN_QUOTES = str.maketrans("’‘ʼ´`“”„", "'''''\"\"\"")

_STATISTICS = frozenset({
    "a", "ac", "ag", "ap", "bs", "cha", "cl", "con", "dex", "fate", "fatigue", "fel", "fp", "hp",
    "i", "inf", "int", "ip", "ld", "m", "mag", "nv", "per", "s", "sb", "sg", "str", "sv", "t", "tb",
    "w", "wis", "wp", "ws",
})  # fmt: skip
"""Real statistics of some game. None is a slip for another, however alike they are spelled."""


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """The text with case, spacing, curly quotes and the encoding of accents evened out."""
    plain = unicodedata.normalize("NFKC", text.translate(_PLAIN_QUOTES))
    return " ".join(plain.casefold().split())


def exact(typed: str, names: Mapping[str, str]) -> str | None:
    """The key of the name that is `typed`, if there is one."""
    wanted = folded(typed)
    return next((key for key, name in names.items() if folded(name) == wanted), None)


def candidates(typed: str, names: Mapping[str, str]) -> list[str]:
    """The keys of the names that `typed` may mean: exactly, by prefix, as `gob3` or by a word."""
    if (key := exact(typed, names)) is not None:
        return [key]
    wanted = folded(typed)
    if not wanted:
        return []
    for pattern in _looser_spellings(wanted):
        if found := [key for key, name in names.items() if pattern.match(folded(name))]:
            return found
    return []


def _looser_spellings(wanted: str) -> Iterator[re.Pattern[str]]:
    # `Ork 1` is never the start of `Ork 10`.
    yield re.compile(re.escape(wanted) + r"(?!\d)" * wanted[-1].isdigit())
    if numbered := re.fullmatch(r"(\D+)(\d+)", wanted):
        yield re.compile(rf"{re.escape(numbered[1].strip())}\D*{numbered[2]}$")
    if len(wanted) > 2 and wanted != "the" and not wanted.isdigit():
        yield re.compile(rf".* {re.escape(wanted)}( |$)")


def find(typed: str, names: Mapping[str, str], what: str) -> str:
    """The key of the one name that `typed` means."""
    found = candidates(typed, names)
    if len(found) > 1:
        raise Refused(
            f'"{typed}" could be {listed(names[key] for key in found)}.', "Type more of the name."
        )
    if not found:
        raise unknown(what, typed, list(names.values()))
    return found[0]


def one_of(typed: str, words: Collection[str], what: str) -> str:
    """The word of a fixed vocabulary that `typed` spells."""
    if (word := folded(typed)) not in words:
        raise unknown(what, typed, words)
    return word


def unknown(what: str, typed: str, known: Collection[str]) -> Refused:
    """A refusal that suggests the nearest known name and lists the others."""
    typed = typed if len(typed) <= 60 else f"{typed[:60]}..."
    nearest = _nearest(folded(typed), known)
    guess = f" Did you mean {nearest}?" if nearest else ""
    choices = f"Choose from {listed(known)}." if known else "There are none."
    return Refused(f'Unknown {what} "{typed}".{guess}', choices)


def _nearest(wanted: str, known: Collection[str]) -> str | None:
    """The known name that `wanted` is most likely a slip for, if any."""
    from difflib import get_close_matches

    spellings = {folded(name): name for name in known}
    if wanted in spellings or wanted in _STATISTICS:
        return None
    longer = sorted((word for word in spellings if word.startswith(f"{wanted}-")), key=len)
    found = get_close_matches(wanted, spellings, n=1, cutoff=0.8) or longer
    found = found or get_close_matches(wanted, spellings, n=1, cutoff=0.65)
    return spellings[found[0]] if found else None


def quote(text: str, *, always: bool = False) -> str:
    """The text as one word of a line."""
    if not always and re.fullmatch(r"[\w+-][\w+\-/%',]*(?<!,)", text):
        return text
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
