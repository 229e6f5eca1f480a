"""What an `add` line gave each fighter, said back so that a slip shows."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from combat_es.model.data import Value, spelled
from combat_es.model.lines import AddLine, Recruit
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State
from combat_es.spelling import quote
from projections.wording import phrases


def profiles(book: Rulebook, state: State, line: AddLine) -> Iterator[str]:
    """`side=goblins ws=25 w=8` for each run of like fighters, named unless there is just one."""
    runs = [
        (profile, tuple(run))
        for profile, run in groupby(line.recruits, key=lambda each: _profile(book, state, each))
    ]
    for profile, run in runs:
        if profile:
            yield profile if len(runs) == 1 else f"{phrases.roll_call(run)}: {profile}"


def _profile(book: Rulebook, state: State, recruit: Recruit) -> str:
    side = state.get(recruit.id, "side")
    fields = ({} if side is None else {"side": side}) | _grouped(book, recruit.fields)
    return " ".join(
        f"{name}={quote(spelled(public_value(book, state, field, value)))}"
        for field, value in fields.items()
        if (name := public_name(book, state, field))
    )


def _grouped(book: Rulebook, fields: Mapping[str, Value]) -> dict[str, Value]:
    """Fields that agree, such as armour all over, go by the name of their largest group."""
    names: dict[str, str] = {}
    for group, members in sorted(book.groups.items(), key=lambda pair: len(pair[1])):
        values = {fields.get(member) for member in members}
        if len(values) == 1 and None not in values:
            names |= dict.fromkeys(members, group)
    return {names.get(field, field): value for field, value in fields.items()}
