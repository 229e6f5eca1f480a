"""Finding the fighters that words name."""

import re
from collections.abc import Mapping, Sequence

from combat_es.errors import Refused
from combat_es.kit.common import REMOVE
from combat_es.language.words import Word, joined
from combat_es.model.lines import Line
from combat_es.model.state import State
from combat_es.model.subjects import named_in
from combat_es.spelling import candidates, find, folded

LONGEST_NAME = 8
"""The most words that a name may run to without quotes."""


def fighter(typed: str, names: Mapping[str, str]) -> str:
    if not names:
        raise Refused(f'Unknown fighter "{typed[:60]}".', "Nobody is there yet: `add` a fighter.")
    return find(typed, names, "fighter")


def check_present(state: State, line: Line) -> None:
    """Refuse a line that names someone who has been removed, as the rules would.

    It is for a player's copy of a fight, in which one who has slipped from view looks removed.
    """
    for who in named_in(line):
        if state.get(who, "removed"):
            raise REMOVE.refuses(f"{state.name(who)} has been removed from the fight.")


def lengths(words: Sequence[Word]) -> range:
    """How many of the leading words might be one name, the most first."""
    unquoted = next((n for n, word in enumerate(words) if word.quoted), len(words))
    return range(max(1, min(unquoted, LONGEST_NAME)), 0, -1)


def leading_fighter(words: Sequence[Word], names: Mapping[str, str]) -> tuple[str, Sequence[Word]]:
    """The fighter named at the start, as by `Goblin 3` without quotes, and the other words."""
    for length in lengths(words):
        found = candidates(joined(words[:length]).rstrip(","), names)
        if len(found) == 1:
            return found[0], words[length:]
    # `Goblin 9` is an unknown fighter, not an ambiguous `Goblin`.
    length = 2 if len(words) > 1 and words[1].text.isdigit() else 1
    return fighter(joined(words[:length]), names), words[length:]


def owner_and_field(dotted: str, names: Mapping[str, str]) -> tuple[str, str]:
    """`Dr. No.bow.damage` is `Dr. No` and `bow.damage`: both may have dots of their own."""
    owner = dotted
    while owner := owner.rpartition(".")[0]:
        if "." not in owner or candidates(owner, names):
            return owner, dotted[len(owner) + 1 :]
    return "", dotted


def numbered(stem: str, count: int, names: Mapping[str, str]) -> list[str]:
    """`Goblin 1` onwards. A second wave goes on from the highest number there is."""
    pattern = re.compile(rf"{re.escape(folded(stem))} ([0-9]{{1,9}})")
    taken = [int(match[1]) for name in names.values() if (match := pattern.fullmatch(folded(name)))]
    first = max(taken, default=0) + 1
    return [f"{stem} {number}" for number in range(first, first + count)]
