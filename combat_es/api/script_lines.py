"""Looking over a script before any of it is played."""

import re

from combat_es import limits
from combat_es.errors import Refused
from combat_es.files import with_newlines

_WORDED = re.compile(r"^[^\S\n]*+(?!#\s|#$)(\S++).*", re.MULTILINE)
"""A line that is neither blank nor only a comment, and its first word."""


def worded_lines(script: str, source: str) -> list[tuple[int, str]]:
    """The lines that say something, with their numbers. Too many steps are refused at once."""
    script = with_newlines(script)
    lines: list[tuple[int, str]] = []
    number, counted_to, steps = 1, 0, 0
    for line in _WORDED.finditer(script):
        number += script.count("\n", counted_to, line.start())
        counted_to = line.start()
        first_word = line[1].lower()
        steps = 0 if first_word == "fight" else steps + (first_word != "expect")
        try:
            limits.at_most(limits.STEPS, steps, "steps in one fight")
        except Refused as refusal:
            raise refusal.at(f"{source}, line {number}") from None
        lines.append((number, line[0]))
    return lines
