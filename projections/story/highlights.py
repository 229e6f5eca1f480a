"""A fight as a friend would tell it: who met whom, the moments that decided it, and the cost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.chronicle import Chronicle
from projections.story import health
from projections.story.beats import Beat
from projections.story.cast import Cast
from projections.story.ending import Ending
from projections.story.fates import Fate, How
from projections.story.moments import close_calls, moments
from projections.story.names import StoryNames, all_of
from projections.story.narrator import Narrator
from projections.story.nouns import in_words
from projections.wording.words import capitalised, counted

ROOM = 1_500
"""The `size` that highlights may have, which leaves a Discord message room for any title."""
MOST_MOMENTS = 7
LOOK_BACK = 4
"""How many steps before a moment may hold the action that led to it."""
MOST_SIDES = MOST_HURT = 3

TOLLS: dict[How, str] = {
    "dead": "{} died",
    "destroyed": "nothing was left of {}",
    "saved": "{} cheated death",
    "unconscious": "{} lay senseless",
    "out": "{} went down",
    "fled": "{} fled",
    "left": "{} left the fight",
}


class Outcome(Struct, frozen=True):
    """All that is known of a fight once it has been read."""

    fight: Chronicle
    cast: Cast
    beats: Sequence[Beat]
    fates: Mapping[str, Fate]
    ending: Ending

    @property
    def names(self) -> StoryNames:
        return StoryNames(self.fight.state, self.cast.kinds)


def highlights(outcome: Outcome, title: str) -> tuple[str, ...]:
    """Up to three paragraphs. Moments give way, the least first, until they fit."""
    names = outcome.names
    first = _cut(_meeting(outcome, names), ROOM // 4)
    last = _cut(" ".join((outcome.ending.verdict, *_cost(outcome, names))), ROOM // 2)
    chosen = moments(outcome.beats, outcome.cast, outcome.fates, names)[:MOST_MOMENTS]
    while size(middle := _told(outcome, chosen, names, title)) > ROOM - size(first + last):
        chosen.pop()
    return tuple(filter(None, (first, middle, last)))


def size(text: str) -> int:
    """The most room that a text can take in a message, when all that may be escaped is."""
    return sum(
        1 if each.isascii() and (each.isalnum() or each in " ,") else _wide(each) for each in text
    )


def _wide(character: str) -> int:
    return 2 if character.isprintable() else len(ascii(character))


def _cut(text: str, room: int) -> str:
    """Only names of a hundred letters or so make this needful."""
    while size(text) > room:
        text = text[: len(text) * 9 // 10].rstrip() + "…"
    return text


def _meeting(outcome: Outcome, names: StoryNames) -> str:
    """Those who were there when it began. Latecomers are among the moments."""
    cast = outcome.cast
    late = {
        who
        for beat in outcome.beats
        for part in beat.parts
        if part.key in ("joined", "appeared", "hid")
        for who in part.people["who"]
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
    return f"{_opening(first, names, sides[0])} faced {', and '.join(others)}."


def _told(outcome: Outcome, chosen: Sequence[Beat], names: StoryNames, title: str) -> str:
    narrator, in_order = Narrator(title), sorted(chosen, key=lambda beat: beat.position)
    sentences = []
    for beat, lead in zip(in_order, _leads(outcome, in_order), strict=True):
        earlier = outcome.beats[max(0, beat.position - LOOK_BACK) : beat.position]
        previous = next((each for each in reversed(earlier) if not each.is_silent), None)
        coda = list(close_calls(beat, outcome.cast, names))
        sentences.append(narrator.gist(replace(beat, names=names), previous, coda, lead))
    return " ".join(filter(None, sentences))


def _leads(outcome: Outcome, beats: Sequence[Beat]) -> Iterator[str]:
    """What frames each moment's first words. No two running say when they were."""
    round, was_dated, links = None, False, cycle(("Later {}", "After that, {}", "Then {}"))
    for beat in beats:
        is_later, is_last = beat.round != round, beat is beats[-1] and len(beats) > 2
        if is_last and outcome.ending.is_over and beat.round == outcome.beats[-1].round:
            yield "Finally, {}"
        elif is_later and beat.round and not was_dated:
            yield f"In round {beat.round}, {{}}"
        else:
            yield next(links) if is_later else "{}"
        round, was_dated = beat.round, is_later and not was_dated


def _cost(outcome: Outcome, names: StoryNames) -> Iterator[str]:
    fates, sides = outcome.fates, outcome.cast.sides()
    sides = sides if len(sides) <= MOST_SIDES else [list(outcome.cast.members)]
    for how, words in TOLLS.items():
        alike = ([who for who in side if who in fates and fates[who].how == how] for side in sides)
        for place, fighters in enumerate(filter(None, alike)):
            toll = ("so did {}" if place and words.startswith("{") else words).format(
                names.group(fighters)
            )
            best = leader(Counter(names.name(by) for who in fighters if (by := fates[who].by)))
            if best and how in ("dead", "out"):
                share = "" if best[1] == len(fighters) else f" {in_words(best[1])} of them"
                toll += f",{share} at the hands of {best[0]}"
            yield _opening(f"{toll}.", names, fighters)
    if worst := sorted(_survivors(outcome, names))[:MOST_HURT]:
        first = worst[0][-2]
        verb = "were" if names.is_plural([first]) else "was"
        clauses = [
            f"{names.name(who)} {'' if place else verb + ' left '}with {words}"
            for place, (*_, who, words) in enumerate(worst)
        ]
        yield _opening(f"{all_of(clauses)}.", names, [first])


def leader(counts: Counter[str]) -> tuple[str, int] | None:
    """The one who has the most, and how many, if that is several and nobody equals it."""
    first, *second = counts.most_common(2) or [("", 0)]
    return first if first[1] > max([1, *(count for _, count in second)]) else None


def _survivors(outcome: Outcome, names: StoryNames) -> Iterator[tuple[bool, float, str, str]]:
    """Those who stand hurt: whether each has just a number, his share of health, id and health."""
    book = outcome.fight.book
    for who in outcome.cast.members:
        field = health.field_of(book, names, who)
        left, full = names.get(who, field), outcome.cast.full_health(names, who)
        if who in outcome.fates or type(left) is not int:
            continue
        amount = counted(left, health.unit(book, field))
        if full and left < full:
            yield bool(names.family(who)), left / full, who, amount
        elif left and health.is_tally(book):
            yield bool(names.family(who)), -left, who, amount


def _opening(words: str, names: StoryNames, fighters: Sequence[str]) -> str:
    """With a capital, unless it begins with a name that has none."""
    name = names.name(fighters[0])
    return words if words.startswith(name) and not name.startswith("the ") else capitalised(words)
