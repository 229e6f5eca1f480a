"""Splitting a line into its words and its `name=value` pairs."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from msgspec import Struct

from combat_es import limits
from combat_es.errors import Refused, given_twice
from combat_es.spelling import folded, quote

KEYWORDS = ("fight", "add", "set", "ruling", "roll", "note", "remove", "expect")
_RUNS_ON = ("reason", "force", "from", "session")
"""Pairs whose value takes in any plain words that follow it."""


class Word(Struct, frozen=True):
    """`raw` is as it was typed, with any quotes."""

    text: str
    quoted: bool = False
    raw: str = ""


class Pair(Struct, frozen=True):
    name: str
    value: str

    @property
    def key(self) -> str:
        """The name as a vocabulary spells it."""
        return folded(self.name).replace("_", "-")


class Words(Struct, frozen=True):
    """A split line. `text` is the line as typed, less its comment.

    `strays` are those of the words that came after a pair.
    """

    text: str
    words: list[Word]
    pairs: list[Pair]
    strays: list[Word]

    @property
    def keyword(self) -> str:
        """The first word, unless it was quoted."""
        return folded(self.words[0].text) if self.words and not self.words[0].quoted else ""

    def refuse_strays(self) -> None:
        """For a line whose words are all one name."""
        if self.strays:
            raise Refused(
                f'"{joined(self.strays)[:60]}" belongs to nothing.',
                'Put a value with spaces in quotes, as in side="the watch".',
            )

    def take(self, name: str) -> str | None:
        """Remove a pair that may be given once, and return its value."""
        found = [pair for pair in self.pairs if pair.key == name]
        if len(found) > 1:
            raise given_twice(name)
        if not found:
            return None
        self.pairs.remove(found[0])
        return found[0].value


_INSIDE = r'(?:\\["\\]|\\(?!["\\])|[^"\\])*+'
_QUOTED = re.compile(
    rf"""
      "({_INSIDE})"
    | [“”„"]([^“”"]*+)[“”"]
    | ['‘’]((?:[^'‘’]|['‘’](?![\s=,.]|$))*+)['‘’]
    """,
    re.VERBOSE,
)
_PLAIN = re.compile(r"[^\s=.,]+|[.,=]")
_UNDECODED = re.compile("[\udc80-\udcff]+")
_SPACE = re.compile(r"\s*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060"))


def storable(text: str) -> str:
    """Typed text as one line, with each accent encoded one way."""
    limits.at_most(limits.LINE_CHARACTERS, len(text), "characters in a line")
    text = _UNDECODED.sub(_recovered, text).encode("utf-8", "replace").decode()
    text = text.translate(_INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", text).splitlines())


def _recovered(undecoded: re.Match[str]) -> str:
    """Bytes that the terminal's locale could not read are UTF-8, or else Windows-1252."""
    data = undecoded[0].encode("utf-8", "surrogateescape")
    try:
        return data.decode()
    except UnicodeError:
        return data.decode("cp1252", "replace")


def split(line: str) -> Words:
    line = storable(line)
    tokens: list[Word | Pair] = []
    end = 0
    for token, end in _tokens(line):  # noqa: B007 - the last end marks where the comment begins
        _append(tokens, token)
    if any(isinstance(token, Pair) and not token.name for token in tokens):
        raise Refused("There is an = with no name before it.", "Write it like hit=31.")
    words = [token for token in tokens if isinstance(token, Word)]
    pairs = [token for token in tokens if isinstance(token, Pair)]
    strays = words[tokens.index(pairs[0]) :] if pairs else []
    return Words(line[:end].strip(), words, pairs, strays)


class _Open(Pair, frozen=True):
    """A pair whose value may follow after a space, as in `hit= 31` or `damage=10, 7`."""


def _tokens(line: str) -> Iterator[tuple[Word | Pair, int]]:
    at = 0
    while (at := _after_space(line, at)) < len(line):
        if line[at] == "#" and not line[at + 1 : at + 2].strip():
            return
        name: str | None = None
        start = at
        text, quoted = "", False
        while at < len(line) and not line[at].isspace():
            piece, quoted, at = _piece(line, at)
            if piece == "=" and not quoted and name is None and not _is_pool(line, text):
                name, text = text, ""
            else:
                text += piece
        if name is None:
            yield Word(text, quoted, line[start:at]), at
        else:
            is_open = not quoted and (not text or text.endswith(","))
            yield (_Open if is_open else Pair)(name, text), at


def _is_pool(line: str, text: str) -> bool:
    """Whether the `=` after `text` belongs to the dice of a `roll` line."""
    return text.endswith(("<", ">")) and line.lower().split(None, 1)[0] == "roll"


def _after_space(line: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(line, at)) else at


def _piece(line: str, at: int) -> tuple[str, bool, int]:
    if match := _QUOTED.match(line, at):
        text = match[match.lastindex or 0]
        return (
            re.sub(r'\\(["\\])', r"\1", text) if match.lastindex == 1 else text,
            True,
            match.end(),
        )
    if line[at] in '"“„':
        raise Refused("A quotation mark is never closed.", 'Put a " after the name or text.')
    plain = _PLAIN.match(line, at)
    assert plain, "every character that is not a space is plain"
    return plain[0], False, plain.end()


def _append(tokens: list[Word | Pair], token: Word | Pair) -> None:
    """Add a token, closing up any spaces that were typed round an `=` or a comma."""
    match tokens[-1:], token:
        case [Word(text)], Pair("" | "+" | "-" as operator, value):
            tokens[-1] = type(token)(text + operator, value)
        case [Pair(name, value) as last], Word(text, quoted) if isinstance(last, _Open) or (
            text.startswith(",") and not quoted
        ):
            tokens[-1] = (_Open if text.endswith(",") and not quoted else Pair)(name, value + text)
        case [Pair(name, value) as last], Word(text, False) if last.key in _RUNS_ON:
            tokens[-1] = Pair(name, f"{value} {text}")
        case _:
            tokens.append(token)


def joined(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def from_shell(arguments: Sequence[str]) -> str:
    """The line that a shell has split into arguments, with the quotes that it took put back."""
    if len(arguments) == 1:
        return arguments[0]
    words = list(map(_requoted, arguments))
    if words and "=" not in arguments[0] and all("=" in each for each in arguments[1:]):
        # A whole line in quotes, with more dice after it.
        words[0] = arguments[0]
    # A note's text and a fight's name may well hold an = of their own.
    if words and folded(words[0]) in ("note", "fight") and _is_text(arguments):
        words[1] = words[1] if _QUOTED.fullmatch(words[1]) else quote(arguments[1])
    return " ".join(words)


def _is_text(arguments: Sequence[str]) -> bool:
    is_lone_pair = folded(arguments[0]) == "note" and "=" in arguments[1]
    return " " in arguments[1] or (is_lone_pair and not re.match("(reason|secret)=", arguments[1]))


def _requoted(argument: str) -> str:
    if _QUOTED.fullmatch(argument):
        return argument
    if pair := re.fullmatch(r"((?:[^=]*\.)?[^\s=]+)=(.*)", argument, re.DOTALL):
        name, value = pair.groups()
        name = quote(name) if re.search(r"\s", name) and '"' not in name else name
        plain = not re.search(r'[\s"“”„]', value) or _QUOTED.fullmatch(value)
        return f"{name}={value if plain else quote(value)}"
    return quote(argument) if re.search(r'\s|^$|.["“”„]', argument) else argument
