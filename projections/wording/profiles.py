"""What an `add` line gave each fighter, said back so that a slip shows."""

from collections.abc import Iterator
from itertools import groupby

from combat_es.model.data import spelled
from combat_es.model.lines import AddLine, Recruit
from combat_es.model.rulebook import Rulebook
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State
from combat_es.spelling import quote
from projections.wording import phrases
from projections.wording.field_groups import by_group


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
    fields = ({} if side is None else {"side": side}) | by_group(book, recruit.fields)
    return " ".join(
        f"{name}={quote(spelled(public_value(book, state, field, value)))}"
        for field, value in fields.items()
        if (name := public_name(book, state, field))
    )
