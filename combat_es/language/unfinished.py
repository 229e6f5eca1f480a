"""Splitting text that may be half typed into words, as a shell would, but sparing apostrophes."""

import re

from msgspec import Struct

_CURLY = str.maketrans("“”„", '"""')
_QUOTED = re.compile(r""""((?:\\"(?=.*")|[^"])*)"?|(?<![^\s=])'((?:[^']|'\S)*)'(?!\S)""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|\S)+")


class Unfinished(Struct, frozen=True):
    """`partial` is the word being typed, which takes up the last `length` characters."""

    words: list[str]
    partial: str
    length: int


def arguments(text: str) -> list[str]:
    """Every word, without its quotation marks."""
    return [_unquoted(word[0]) for word in _WORD.finditer(text.translate(_CURLY))]


def unfinished(text: str) -> Unfinished:
    found = list(_WORD.finditer(text.translate(_CURLY)))
    last = found.pop()[0] if found and found[-1].end() == len(text) else ""
    return Unfinished([_unquoted(word[0]) for word in found], _unquoted(last), len(last))


def _unquoted(word: str) -> str:
    return _QUOTED.sub(lambda inside: inside[2] or (inside[1] or "").replace('\\"', '"'), word)
