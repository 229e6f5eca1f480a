"""Who took part, and how they were left."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from combat_es.errors import listed
from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import AddLine, FightLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.spelling import folded
from projections.story.changes import spaced
from projections.story.referee_lines import walking_out
from projections.views import board
from projections.wording.board import marker
from projections.wording.questions import asked
from projections.wording.words import capitalised


class ListItem(Struct, frozen=True):
    """A line of a list. Its `label` stands out, and may be empty."""

    label: str
    text: str


class Ending(Struct, frozen=True):
    heading: str
    verdict: str
    fighters: tuple[ListItem, ...]


def cast(fight: Chronicle) -> tuple[ListItem, ...]:
    """An entry for each side, by the names that fighters arrived with."""
    sides: dict[str, tuple[str, list[tuple[str, str]]]] = {}
    for step in fight.steps:
        for recruit in step.line.recruits if isinstance(step.line, AddLine | FightLine) else ():
            side = str(recruit.fields.get("side", ""))
            member = recruit.name, str(recruit.fields.get("weapon", ""))
            sides.setdefault(folded(side), (side, []))[1].append(member)
    return tuple(ListItem(capitalised(side), _armed(members)) for side, members in sides.values())


def _armed(members: Sequence[tuple[str, str]]) -> str:
    parts: list[str] = []
    for weapon, alike in groupby(members, key=lambda member: member[1]):
        runs = _runs([name for name, _ in alike])
        parts += (f"{run} ({weapon})" if weapon else run for run in runs)
    return _all_of(parts)


def _runs(names: Sequence[str]) -> Iterator[str]:
    """`Goblin 1 to Goblin 8`, where no number between is missing."""

    def run_of(place: int) -> tuple[str, int | None]:
        stem, _, number = names[place].rpartition(" ")
        return (stem, int(number) - place) if number.isdecimal() else (names[place], None)

    for (_, offset), places in groupby(range(len(names)), key=run_of):
        run = [names[place] for place in places]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 and offset is not None else run


def _all_of(parts: Sequence[str]) -> str:
    """Unlike `listed`, it leaves nobody out."""
    return listed(filter(None, (", ".join(parts[:-1]), *parts[-1:])), "and")


def ending(fight: Chronicle, last_round: int | None, has_begun: bool) -> Ending:
    state = fight.state
    everyone = [who for who in state.fields if is_fighter(who)]
    standing = [who for who in everyone if not state.get(who, "out")]
    gone = {who for step in fight.steps for who in walking_out(step)}
    fighters = tuple(
        ListItem(state.name(who), _fate(fight.book, state, who, who in gone))
        for who in sorted(everyone, key=lambda who: who not in standing)
    )
    when = f" in round {last_round}" if last_round else ""
    if question := fight.question:
        awaited = asked(fight.book, state, question)
        return Ending(
            "Where it stands", f"The last exchange is still waiting. {awaited}.", fighters
        )
    if not everyone:
        return Ending("Where it stands", "Nobody has joined this fight yet.", ())
    if not standing:
        return Ending("How it ended", f"It ended{when} with nobody left standing.", fighters)
    if board.winner(state):
        names = _all_of(list(_runs([state.name(who) for who in standing])))
        return Ending("How it ended", f"It ended{when} with only {names} left standing.", fighters)
    if not has_begun:
        return Ending("Where it stands", "Nobody has made a move yet.", fighters)
    # As on the board, the round is the one that is due, though nobody may have acted in it.
    when = f" in round {state.round}" if state.round else ""
    due = f", and {state.name(state.turn)} is due" if state.turn else ""
    return Ending("Where it stands", f"The fight is still undecided{when}{due}.", fighters)


def _fate(book: Rulebook, state: State, who: str, has_left: bool) -> str:
    parts = ["still in the fight"]
    if state.get(who, "out"):
        parts = ["left the fight" if has_left else "out of the fight"]
    entry, health = book.fields.get(book.health), state.get(who, book.health)
    # Neither is news: a tally of harm at its default, or no health left in one who is out.
    if entry and health not in (None, entry.default) and (health or not state.get(who, "out")):
        full = state.get(who, entry.starts_as)
        parts.append(f"{spaced(book.health)} {health}" + ("" if full is None else f" of {full}"))
    if not state.get(who, "out"):
        # What lasts, and in a freeform fight every field. A stance is not worth remembering.
        for each in board.markers(book, state, who):
            if (field := book.field(each.field)) is None or field.role == "lasting":
                parts.append(marker(each).replace(each.field, _in_words(book, each.field), 1))
    return ", ".join(parts)


def _in_words(book: Rulebook, field: str) -> str:
    """`injury-left-arm` is the `left arm injury`."""
    kind, _, place = field.partition("-")
    return spaced(f"{place} {kind}" if place and kind == book.health else field)
