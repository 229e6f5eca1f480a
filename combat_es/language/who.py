"""Finding the fighters that a WHO names: one fighter, a list, a side, or `all Goblin`."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from combat_es.errors import Refused
from combat_es.language.names import fighter, lengths
from combat_es.language.words import Word, joined
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import candidates, exact, folded, quote

NamesById = Mapping[str, str]
"""A name or a side for each fighter's id."""


def who(words: Sequence[Word], state: State, earlier: Sequence[Step] = ()) -> tuple[str, ...]:
    """The ids of the fighters that all of the words name, each once, in the order named.

    Words that name nothing else may be a value of the field `squad`.
    A side or a family comes in the order added. It includes those who are out, but not the removed.
    Give the `earlier` steps, so that a renamed fighter's old name is not taken for his side.
    """
    typed, names, sides = joined(words), state.nameable, sides_of(state)
    try:
        found = group(typed, names, sides)
    except Refused:
        squads = {each: str(squad) for each in sides if (squad := state.get(each, "squad"))}
        if squad_members := _side(typed, squads):
            return squad_members
        raise
    is_side_of_one = len(found) == 1 and found == _side(typed, sides) and not exact(typed, names)
    if is_side_of_one and _was_added_as(typed, found[0], earlier):
        return (fighter(typed, names),)
    return found


def leading_group(words: Sequence[Word], state: State) -> tuple[list[str], Sequence[Word]] | None:
    """The targets that a WHO at the start names, and the other words; None if it names none.

    A side, squad or family leaves out those who are out or unseen, and its numbered members come
    before its leaders. A list keeps its order.
    """
    for length in lengths(words):
        with suppress(Refused):
            named = list(who(words[:length], state))
            if "," not in joined(words[:length]):
                named = [n for n in named if not (state.get(n, "out") or state.get(n, "unseen"))]
                named.sort(key=lambda each: not state.name(each)[-1].isdigit())
            return (named, words[length:]) if named else None
    return None


def _was_added_as(name: str, added: str, earlier: Sequence[Step]) -> bool:
    recruits = (each for step in earlier for each in getattr(step.line, "recruits", ()))
    return any(each.id == added and folded(each.name) == folded(name) for each in recruits)


def sides_of(state: State) -> dict[str, str]:
    """The side of each fighter who has not been removed."""
    return {each: str(state.get(each, "side")) for each in state.names}


def group(typed: str, names: NamesById, sides: NamesById) -> tuple[str, ...]:
    """`who`, for text. An exact name wins, then an exact side, and only then an abbreviation."""
    if found := _exactly(typed, names, sides):
        return found
    if len(abbreviated := candidates(typed, names)) == 1:
        return (abbreviated[0],)
    if "," in typed and (items := _items(typed, names, sides)):
        return tuple(dict.fromkeys(each for item in items for each in group(item, names, sides)))
    first, _, stem = folded(typed).partition(" ")
    if first == "all" and stem:
        return _all(stem, names, sides)
    try:
        return (fighter(typed, names),)
    except Refused as refusal:
        if members := family(typed, names, sides):
            stem = names[members[0]].rpartition(" ")[0]
            refusal.hint += f" For every one of them, write: all {quote(stem)}"
        raise


def family(typed: str, names: NamesById, sides: NamesById) -> tuple[str, ...]:
    """The ids of `Goblin 1`, `Goblin 2`... for `Goblin`, its plural or an abbreviation; or none."""
    numbered = ((each, re.fullmatch(r"(.+) #?[0-9]+", folded(names[each]))) for each in sides)
    stems = {each: match[1] for each, match in numbered if match}
    known = {stem: stem for stem in stems.values()}
    found = candidates(typed, known) or [stem for stem in known if f"{stem}s" == folded(typed)]
    return tuple(each for each, stem in stems.items() if [stem] == found)


def _exactly(typed: str, names: NamesById, sides: NamesById) -> tuple[str, ...]:
    if (named := exact(typed, names)) is not None:
        return (named,)
    return _side(typed, sides)


def _side(typed: str, sides: NamesById) -> tuple[str, ...]:
    return tuple(each for each, side in sides.items() if folded(side) == folded(typed))


def _all(stem: str, names: NamesById, sides: NamesById) -> tuple[str, ...]:
    members, side = family(stem, names, sides), _side(stem, sides)
    is_exact = members and folded(names[members[0]]).rpartition(" ")[0] == stem
    if found := members if is_exact else side or members:
        return found
    raise Refused(
        f'"{stem[:60]}" is not the name of one numbered family or side.',
        "`all Goblin` means Goblin 1, Goblin 2 and so on.",
    )


def _items(typed: str, names: NamesById, sides: NamesById) -> list[str]:
    """The text split at its commas, except those inside a name or a side."""
    known = {folded(label) for label in (*names.values(), *sides.values())}
    longest = 1 + max((label.count(",") for label in known), default=0)
    parts, items, start = typed.split(","), [], 0
    while start < len(parts):
        lengths = range(longest, 1, -1)
        length = next((n for n in lengths if folded(",".join(parts[start:][:n])) in known), 1)
        items.append(",".join(parts[start : start + length]).strip())
        start += length
    return list(filter(None, items))
