"""Giving a recorded step's dice and choices anew, without letting one slide to another blow."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from combat_es.errors import Refused, listed
from combat_es.kit.dice import face
from combat_es.language.answers import Nameable
from combat_es.model.lines import ROLL_IT, Answer
from combat_es.model.step import Step, pinned


def with_values(
    step: Step, old: Sequence[Answer], new: Sequence[Answer], which: int | None, cast: Nameable
) -> tuple[Answer, ...]:
    """`old` with `new` in place of all its values for that key and owner, or of the one `which`."""
    result = list(old)
    for owner, group in groupby(new, key=lambda answer: answer.who):
        values = list(group)
        key = str(values[0].key)
        mine = [n for n, a in enumerate(result) if a.key == key and owner in (None, a.who)]
        sizes = _roll_sizes(step, key, owner)
        if which is not None:
            places, outdated = _picked(key, mine, sizes, which, len(values)), []
        else:
            places = mine[: sum(sizes)]
            used = [result[place] for place in places]
            if len(sizes) == 1 and _faces(values) == [ROLL_IT]:
                values *= sizes[0]
            if len(values) < len(used):
                raise _ambiguous(step.number, owner, used, sizes, cast)
            # More values than before are the whole queue, unless they just add to the old ones.
            if len(values) > len(used) and _faces(values[: len(used)]) != _faces(used):
                places = []
            outdated = mine[len(places) :]
        for place, value in zip(places, values, strict=False):
            result[place] = _in_place_of(result[place], value)
        result = [answer for n, answer in enumerate(result) if n not in outdated]
        result += values[len(places) :]
    return tuple(result)


def _faces(answers: Sequence[Answer]) -> list[str]:
    return [answer.value for answer in answers]


def _roll_sizes(step: Step, key: str, owner: str | None) -> list[int]:
    """How many values each asking of the key took."""
    rolls = (roll for roll in map(pinned, step.happenings) if roll and roll[0].source != "only")
    return [len(roll) for roll in rolls if roll[0].key == key and owner in (None, roll[0].who)]


def _in_place_of(old: Answer, new: Answer) -> Answer:
    if old.sides and new.value != ROLL_IT:
        face(new.value, old.sides, str(old.key))
    if new.value == old.value:
        return old
    return replace(old, value=new.value, side=new.side, source="typed")


def _picked(key: str, mine: list[int], sizes: list[int], which: int, count: int) -> list[int]:
    """The places that `key.2` means: the second roll, or the second die of the only roll."""
    rolls = sizes + [1] * (len(mine) - sum(sizes))
    if len(sizes) == 1 and count == 1:
        rolls = [1] * len(mine)
    if which == len(rolls) + 1:
        return []
    if not 1 <= which <= len(rolls):
        there = listed(f"{key}.{n + 1}" for n in range(len(rolls) + 1))
        raise Refused(f"There is no {key}.{which} in that step.", f"Choose from {there}.")
    if count != rolls[which - 1]:
        raise Refused(f"{key}.{which} takes {rolls[which - 1]} value(s), not {count}.")
    start = sum(rolls[: which - 1])
    return mine[start : start + count]


def _ambiguous(
    number: int, owner: str | None, used: Sequence[Answer], sizes: Sequence[int], cast: Nameable
) -> Refused:
    key = str(used[0].key)
    owners = list(dict.fromkeys(answer.who for answer in used))
    if len(owners) > 1 and len(owners) == len(sizes) and None not in owners:
        ways = [f"{cast.names.get(str(who))}.{key}" for who in owners]
    else:
        whose = f"{cast.names.get(owner)}." if owner else ""
        ways = [f"{whose}{key}.{n + 1}" for n in range(len(sizes if len(sizes) > 1 else used))]
    changes = (f'"{number}:{way}=..."' if " " in way else f"{number}:{way}=" for way in ways)
    return Refused(
        f"That is ambiguous: step {number} has {len(used)} values for {key} "
        f"({','.join(_faces(used))}).",
        f"Give them all, or pick one with {listed(changes)}.",
    )
