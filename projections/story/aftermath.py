"""How a fight ended, or where it stands."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value, spelled
from combat_es.model.rulebook import CONDITION, FieldEntry
from combat_es.spelling import folded
from projections.story import health
from projections.story.cast import Cast, ListItem
from projections.story.fallback import spaced
from projections.story.fates import STATES, Fate
from projections.story.names import StoryNames
from projections.story.nouns import is_plural_noun, singular
from projections.story.sentences import begun, sentence_case
from projections.views import board
from projections.wording.questions import asked
from projections.wording.words import counted

MOST_VICTORS = 3
COLLECTIVES = ("party", "band", "company", "crew", "gang", "herd", "horde", "squad", "warband")


class Aftermath(Struct, frozen=True):
    """The end of a story. `fighters` has one entry for those of a side who were left alike."""

    heading: str
    verdict: str
    fighters: tuple[ListItem, ...]
    is_over: bool = False


def aftermath(
    fight: Chronicle, cast: Cast, fates: Mapping[str, Fate], round: int | None, has_begun: bool
) -> Aftermath:
    state = StoryNames(fight.state, cast.kinds)
    standing = [who for who in cast.members if who not in fates]
    fighters = tuple(_entries(fight, cast, fates, state))
    when = f" in round {round}" if round else ""
    if question := fight.question:
        awaited = begun(asked(fight.book, state, question))
        verdict = f"The last exchange is still waiting. {awaited}."
    elif not cast.members:
        verdict = "Nobody has joined this fight yet."
    elif not standing and all(state.get(who, "out") for who in fates):
        return Aftermath(
            "How it ended", f"It ended{when} with nobody left standing.", fighters, True
        )
    elif board.winner(state) and standing:
        verdict = f"It ended{when} with only {_victors(cast, state, standing)} left standing."
        return Aftermath("How it ended", verdict, fighters, True)
    elif not has_begun:
        verdict = "Nobody has made a move yet."
    else:
        # As on the board, the round is the one that is due, though nobody may have acted in it.
        when = f" in round {state.round}" if state.round else ""
        due = f", with {state.name(state.turn)} due" if state.turn else ""
        verdict = f"The fight is still undecided{when}{due}."
    return Aftermath("Where it stands", verdict, fighters)


def _victors(cast: Cast, names: StoryNames, standing: Sequence[str]) -> str:
    """Their names or, if they are many and it reads well, their side's: `the party`."""
    side = cast.members[standing[0]].side
    is_collective = side.lower() in COLLECTIVES or is_plural_noun(side)
    is_one_side = all(folded(cast.members[who].side) == folded(side) for who in standing)
    if len(standing) > MOST_VICTORS and is_collective and is_one_side:
        return side if side.lower().startswith("the ") else f"the {side}"
    return names.group(standing)


def _entries(
    fight: Chronicle, cast: Cast, fates: Mapping[str, Fate], names: StoryNames
) -> Iterator[ListItem]:
    alike: dict[tuple[str, str], list[str]] = {}
    for side in cast.sides():
        for who in side:
            words = _left_as(fight, cast, who, fates.get(who))
            alike.setdefault((folded(cast.members[who].side), words), []).append(who)
    for (_, words), fighters in sorted(alike.items(), key=lambda each: each[1][0] in fates):
        label = names.group(fighters, most=None)
        yield ListItem(sentence_case(label, map(names.name, fighters)), words)


def _left_as(fight: Chronicle, cast: Cast, who: str, fate: Fate | None) -> str:
    if fate:
        return STATES[fate.how] + (f" ({fate.reason})" if fate.reason else "")
    field = health.field_of(fight.book, fight.state, who)
    is_known = fight.state.get(who, field) is not None
    return ", ".join(_harms(fight, cast, who)) or ("unhurt" if is_known else "still standing")


def _harms(fight: Chronicle, cast: Cast, who: str) -> Iterator[str]:
    """What a fighter is the worse for: `3 of 12 wounds left`, `critical 4`, `burning`."""
    book, state = fight.book, fight.state
    field = health.field_of(book, state, who)
    left, full, unit = state.get(who, field), cast.full_health(state, who), health.unit(book, field)
    if type(left) is int and health.is_tally(book):
        yield from [counted(left, unit)] if left else []
    elif type(left) is int and (full is None or (full > 1 and cast.may_have_come_hurt(state, who))):
        yield f"{counted(left, unit)} left"
    elif type(left) is int and full is not None and left < full:
        yield f"{left} of {counted(full, unit)} left"
    for name, value in state.fields.get(who, {}).items():
        entry = book.field(name)
        if name.startswith(CONDITION):
            yield name.removeprefix(CONDITION)
        elif entry and name != field and _is_scar(entry, value, cast.members[who].fields.get(name)):
            yield _scar(book.health, name, entry, value)


def _is_scar(entry: FieldEntry, value: Value, at_first: Value | None) -> bool:
    """Whether a lasting field has grown in this fight. Harm grows, and fate points do not."""
    if entry.role != "lasting" or not entry.board or value in (entry.default, at_first):
        return False
    if isinstance(value, str):
        return not any(map(str.isdigit, value))
    return not isinstance(at_first, int) or value > at_first


def _scar(health_field: str, name: str, entry: FieldEntry, value: Value) -> str:
    kind, _, place = name.partition("-")
    if place and kind == health_field:
        return spaced(f"{spelled(value)} {place} {kind}")
    # A field called `lost` says what was lost only in its summary, as in "Lives lost by ...".
    noun, is_participle, _ = entry.summary.lower().partition(f" {name} ")
    if is_participle and " " not in noun:
        return f"{value} {singular(noun) if value == 1 else noun} {name}"
    return spaced(name) if value is True else f"{spaced(name)} {spelled(value)}"
