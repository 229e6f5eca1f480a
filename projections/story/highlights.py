"""A fight as a friend would tell it: who met whom, the moments that decided it, and the cost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.chronicle import Chronicle
from projections.story import health
from projections.story.aftermath import Aftermath
from projections.story.beats import Beat
from projections.story.cast import Cast
from projections.story.fates import TOLLS, Fate
from projections.story.moments import close_calls, moments
from projections.story.names import StoryNames, all_of
from projections.story.narrator import Narrator
from projections.story.nouns import in_words
from projections.story.sentences import sentence_case
from projections.wording.words import counted

ROOM = 1_500
"""The `size` that highlights may have, which leaves a Discord message room for any title."""
MOST_MOMENTS = 7
LOOK_BACK = 4
"""How many steps before a moment may hold the action that led to it."""
MOST_SIDES = MOST_HURT = 3


class Retrospect(Struct, frozen=True):
    """All that is known of a fight once each of its steps is a beat."""

    fight: Chronicle
    cast: Cast
    beats: Sequence[Beat]
    fates: Mapping[str, Fate]
    aftermath: Aftermath

    @property
    def names(self) -> StoryNames:
        return StoryNames(self.fight.state, self.cast.kinds)


def highlights(known: Retrospect, title: str) -> tuple[str, ...]:
    """Up to three paragraphs. The least memorable moments are dropped until they fit."""
    names = known.names
    first = _cut(_meeting(known, names), ROOM // 4)
    last = _cut(" ".join((known.aftermath.verdict, *_cost(known, names))), ROOM // 2)
    chosen = moments(known.beats, known.cast, known.fates, names)[:MOST_MOMENTS]
    while size(middle := _told(known, chosen, names, title)) > ROOM - size(first + last):
        chosen.pop()
    return tuple(filter(None, (first, middle, last)))


def size(text: str) -> int:
    """The length of a text in a message, at worst: with every character escaped that could be."""
    return sum(
        1 if each.isascii() and (each.isalnum() or each in " ,") else _wide(each) for each in text
    )


def _wide(character: str) -> int:
    return 2 if character.isprintable() else len(ascii(character))


def _cut(text: str, room: int) -> str:
    """The text, shortened to fit. Only very long names make it too long."""
    while size(text) > room:
        text = text[: len(text) * 9 // 10].rstrip() + "…"
    return text


def _meeting(known: Retrospect, names: StoryNames) -> str:
    """The opening sentence: who was there at the start. Latecomers are among the moments."""
    cast = known.cast
    late = {
        who
        for beat in known.beats
        for mention in beat.mentions
        if mention.key in ("joined", "appeared", "hid")
        for who in mention.people["who"]
    }
    sides = [early for side in cast.sides() if (early := [who for who in side if who not in late])]
    if len(sides) == 1 and len(sides[0]) == 2 and not cast.members[sides[0][0]].side:
        sides = [[who] for who in sides[0]]
    if not sides:
        return ""
    if len(sides) == 1 or len(sides) > MOST_SIDES:
        everyone = names.group((who for side in sides for who in side), are_new=True)
        return f"It began with {everyone}."
    first, *others = (names.group(side, are_new=True) for side in sides)
    return f"{sentence_case(first, map(names.name, sides[0]))} faced {', and '.join(others)}."


def _told(known: Retrospect, chosen: Sequence[Beat], names: StoryNames, title: str) -> str:
    narrator, in_order = Narrator(title), sorted(chosen, key=lambda beat: beat.position)
    sentences = []
    for beat, lead in zip(in_order, _leads(known, in_order), strict=True):
        earlier = known.beats[max(0, beat.position - LOOK_BACK) : beat.position]
        previous = next((each for each in reversed(earlier) if not each.is_silent), None)
        coda = list(close_calls(beat, known.cast, names))
        sentences.append(narrator.gist(replace(beat, names=names), previous, coda, lead))
    return " ".join(filter(None, sentences))


def _leads(known: Retrospect, beats: Sequence[Beat]) -> Iterator[str]:
    """A lead-in for each moment, such as "Later {}". Two in a row never both give the round."""
    round, was_dated, links = None, False, cycle(("Later {}", "After that, {}", "Then {}"))
    for beat in beats:
        is_later, is_last = beat.round != round, beat is beats[-1] and len(beats) > 2
        if is_last and known.aftermath.is_over and beat.round == known.beats[-1].round:
            yield "Finally, {}"
        elif is_later and beat.round and not was_dated:
            yield f"In round {beat.round}, {{}}"
        else:
            yield next(links) if is_later else "{}"
        round, was_dated = beat.round, is_later and not was_dated


def _cost(known: Retrospect, names: StoryNames) -> Iterator[str]:
    fates, sides = known.fates, known.cast.sides()
    sides = sides if len(sides) <= MOST_SIDES else [list(known.cast.members)]
    for how, words in TOLLS.items():
        alike = ([who for who in side if who in fates and fates[who].how == how] for side in sides)
        for place, fighters in enumerate(filter(None, alike)):
            toll = ("so did {}" if place else words).format(names.group(fighters))
            best = leader(Counter(names.name(by) for who in fighters if (by := fates[who].by)))
            if best and how in ("dead", "out"):
                share = "" if best[1] == len(fighters) else f" {in_words(best[1])} of them"
                toll += f",{share} at the hands of {best[0]}"
            yield sentence_case(f"{toll}.", map(names.name, fighters))
    if worst := sorted(_survivors(known, names))[:MOST_HURT]:
        first, *others = worst
        name, verb = names.name(first.who), "were" if names.is_plural([first.who]) else "was"
        clauses = [f"{name} {verb} left with {counted(first.health, first.unit)}"]
        for each in others:
            amount = each.health if each.unit == first.unit else counted(each.health, each.unit)
            clauses.append(f"{names.name(each.who)} with {amount}")
        yield sentence_case(f"{all_of(clauses)}.", [name])


def leader(counts: Counter[str]) -> tuple[str, int] | None:
    """The one who has the most, and how many, if that is several and nobody equals it."""
    first, *second = counts.most_common(2) or [("", 0)]
    return first if first[1] > max([1, *(count for _, count in second)]) else None


class _Survivor(NamedTuple):
    """One who stands hurt. They sort with the named first, and then the worst off."""

    is_numbered: bool
    rank: float
    who: str
    health: int
    unit: str


def _survivors(known: Retrospect, names: StoryNames) -> Iterator[_Survivor]:
    book = known.fight.book
    for who in known.cast.members:
        field = health.field_of(book, names, who)
        left, full = names.get(who, field), known.cast.full_health(names, who)
        if who in known.fates or type(left) is not int:
            continue
        if (full and left < full) or (left and health.is_tally(book)):
            rank = left / full if full else -left
            yield _Survivor(bool(names.family(who)), rank, who, left, health.unit(book, field))
