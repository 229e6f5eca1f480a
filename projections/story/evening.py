"""A few lines on several fights together, such as those of one game session."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from projections.story.fates import TOLLS
from projections.story.highlights import Retrospect, leader
from projections.story.names import all_of
from projections.story.nouns import in_words
from projections.story.sentences import begun
from projections.wording.words import capitalised

MOST_NAMED = 6


class Totals(Struct, frozen=True):
    """What one fight adds to an evening. Fighters go by name, as their ids differ between fights.

    `fates` and `felled` are of those who have a name, and `fallen` counts the numbered too.
    """

    rounds: int
    named: tuple[str, ...]
    fates: dict[str, str]
    felled: dict[str, int]
    fallen: int


def totals(known: Retrospect) -> Totals:
    names, fates = known.names, known.fates
    named = {who: names.name(who) for who in known.cast.members if not names.family(who)}
    return Totals(
        known.beats[-1].round or 0,
        tuple(named.values()),
        {named[who]: fate.how for who, fate in fates.items() if who in named},
        Counter(named[fate.by] for fate in fates.values() if fate.by in named),
        sum(fate.how not in ("fled", "left", "unseen") for fate in fates.values()),
    )


def evening(fights: Sequence[Totals]) -> str:
    """Who saw it through, how long it took, who did most and what it cost them."""
    return " ".join(f"{begun(sentence)}." for sentence in _sentences(fights))


def _sentences(fights: Sequence[Totals]) -> Iterator[str]:
    appearances = Counter(name for each in fights for name in each.named)
    regulars = [name for name, count in appearances.items() if count > 1]
    throughout = [name for name in regulars if appearances[name] == len(fights)]
    rounds, fallen = sum(each.rounds for each in fights), sum(each.fallen for each in fights)
    count = f"{in_words(len(fights))} fights"
    words = f"{_some(throughout)} saw {count}" if throughout else f"There were {count}"
    has_rounds = all(each.rounds for each in fights)
    yield words + (f", {in_words(rounds)} rounds in all" if has_rounds else "")
    felled = sum((Counter(each.felled) for each in fights), Counter[str]())
    if fallen:
        words = capitalised(f"{in_words(fallen)} fighter{'s' * (fallen > 1)} fell")
        if best := leader(felled):
            words += f", {in_words(best[1])} of them to {best[0]}"
        yield words
    for how, toll in TOLLS.items():
        if names := [name for name in regulars if any(e.fates.get(name) == how for e in fights)]:
            yield toll.format(_some(names))


def _some(names: Sequence[str]) -> str:
    others = len(names) - MOST_NAMED + 1
    return all_of([*names[: MOST_NAMED - 1], f"{in_words(others)} others"] if others > 1 else names)
