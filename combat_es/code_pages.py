"""Guessing the encoding of text that is not Unicode."""

import codecs
import re
from contextlib import suppress
from itertools import islice

from combat_es.errors import listed

NAMES = {
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1257": "Windows-1257 (Baltic)",
    "mac-roman": "Mac Roman",
    "cp850": "code page 850 (DOS)",
    "cp932": "Shift JIS (Japanese)",
    "gbk": "GBK (Chinese)",
}
"""The encodings that are considered, by Python's names for them."""

_WESTERN = "cp1252"
_WORDS_SAMPLED = 2_000
_WORD = re.compile(rb"[@-z\x80-\xff]+")

_SMALL, _CAPITAL = "a-zß-öø-ÿšžœ", "À-ÖØ-ÞŠŽŒŸ"
_LETTER = f"[A-Z{_SMALL}{_CAPITAL}]"
_NOT_WESTERN = re.compile(
    "|".join(
        (
            f"[£¥¢¤§¨¯±¸¹³¼¾¬ƒˆ˜‰‡€]{_LETTER}",  # £ucja
            f"{_LETTER}[£¥¢¤¨¯±¸¹³ƒˆ˜‰‡‘‚]",  # Micha³
            f"[{_SMALL}][{_CAPITAL}]",  # GertÕs
            f"[A-Z][ŸŠŽ][{_SMALL}]",  # JŸrgen
            "[À-ÿ]{4}",  # Èâàí
        )
    )
)
"""What other encodings look like when read as Windows-1252, and Western words do not."""


def guess(data: bytes) -> str | None:
    """The likeliest encoding that can decode all of the data, if any can.

    A few names are too little for statistics, which would turn Niccolò into Niccolň. So
    Windows-1252 stands unless it gives nonsense.
    """
    words = b" ".join(_words(data))
    is_western = _decodes(data, _WESTERN)
    if is_western and not _NOT_WESTERN.search(words.decode(_WESTERN)):
        return _WESTERN
    import chardet

    for result in chardet.detect_all(words, ignore_threshold=True, include_encodings=NAMES):
        name = codecs.lookup(result["encoding"] or _WESTERN).name
        if name in NAMES and name != _WESTERN and _decodes(data, name):
            return name
        if name == _WESTERN and is_western:
            break
    return _WESTERN if is_western else None


def sample(data: bytes, encoding: str) -> str:
    """A few of the words that depend on the encoding, so that a reader can judge the guess."""
    words = dict.fromkeys(word.decode(encoding, "replace")[:30] for word in _words(data))
    return listed((f'"{word}"' for word in islice(words, 3)), "and")


def _words(data: bytes) -> list[bytes]:
    """The first words that are not plain ASCII."""
    words = (match[0] for match in _WORD.finditer(data))
    return list(islice((word for word in words if not word.isascii()), _WORDS_SAMPLED))


def _decodes(data: bytes, encoding: str) -> bool:
    with suppress(UnicodeError):
        data.decode(encoding)
        return True
    return False
