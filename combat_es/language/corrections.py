"""Reading `STEP:key=value`: one value of a recorded step, given anew."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from combat_es.errors import Refused, listed
from combat_es.kit.dice import face
from combat_es.kit.kinds import FLAG, NAME
from combat_es.kit.system import System
from combat_es.language import actions, assignments
from combat_es.language.answers import Cast, answers, key_name, keys_of
from combat_es.language.recruits import is_field
from combat_es.language.statements import Declaration
from combat_es.language.words import Pair, from_shell, split
from combat_es.model import lines
from combat_es.model.lines import ROLL_IT, Answer, Line, Recruit
from combat_es.model.state import State
from combat_es.model.step import Step, pinned
from combat_es.spelling import candidates, unknown


def change(text: str) -> tuple[str | None, Pair]:
    """The step that a change names, if any, and its pair."""
    named = re.fullmatch(r"\s*(\d+|last)\s*:(.*)", text, re.IGNORECASE | re.DOTALL)
    rest = named[2] if named else text
    typed = split(rest)
    if typed.words or len(typed.pairs) != 1:
        # The shell has taken the quotes from `4:"Ork 1".dice=6` or `2:weapon="long bow"`.
        typed = split(from_shell(["", rest]))
        del typed.words[0]
    if typed.words or len(typed.pairs) != 1:
        raise Refused(
            f'"{text[:60]}" is not a change.',
            "Write option=value, or STEP:key=value as in 4:hit=31.",
        )
    return named[1] if named else None, typed.pairs[0]


def corrected(
    system: System, state: State, step: Step, given: Declaration, pair: Pair
) -> Declaration:
    """`given` is the step so far corrected, and `state` is the one just before it."""
    line, cast = given.line, Cast.of(state, given.line)
    stem, _, last = pair.name.rpartition(".")
    which = int(last) if last.isascii() and last.isdigit() and len(last) < 6 and stem else None
    plain = pair if which is None else Pair(stem, pair.value)
    keys = keys_of(system, line)
    if key_name(plain) in keys and (which is not None or not _is_not_answer(system, line, pair)):
        values = answers(keys, cast, plain)
        return replace(given, answers=_with_values(step, given.answers, values, which, cast))
    return replace(given, line=_with_setting(system, cast, line, pair))


def _is_not_answer(system: System, line: Line, pair: Pair) -> bool:
    """Whether a word that is a key as well is meant as the field or the argument."""
    if isinstance(line, lines.ActionLine):
        return pair.key in line.arguments and not pair.value[:1].isdigit()
    return isinstance(line, lines.AddLine) and is_field(system, pair)


def _with_values(
    step: Step, old: Sequence[Answer], new: Sequence[Answer], which: int | None, cast: Cast
) -> tuple[Answer, ...]:
    result = list(old)
    for owner, group in groupby(new, key=lambda answer: answer.who):
        values = [replace(answer, side=None) if which else answer for answer in group]
        key = values[0].key
        mine = [n for n, a in enumerate(result) if a.key == key and owner in (None, a.who)]
        sizes = [
            len(roll)
            for roll in map(pinned, step.happenings)
            if roll and roll[0].key == key and owner in (None, roll[0].who)
            if roll[0].source != "only"
        ]
        if which is None:
            places = mine[: sum(sizes)]
            if len(sizes) == 1 and [answer.value for answer in values] == [ROLL_IT]:
                values *= sizes[0]
            if len(values) < len(places):
                raise _ambiguous(step.number, [result[place] for place in places], sizes, cast)
        else:
            places = _picked(str(key), mine, sizes, which, len(values))
        for place, value in zip(places, values, strict=False):
            if (sides := result[place].sides) and value.value != ROLL_IT:
                face(value.value, sides, str(key))
            result[place] = replace(
                result[place], value=value.value, side=value.side, source="typed"
            )
        outdated = mine[len(places) :] if which is None else ()
        result = [answer for n, answer in enumerate(result) if n not in outdated]
        result += values[len(places) :]
    return tuple(result)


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


def _ambiguous(number: int, used: Sequence[Answer], sizes: Sequence[int], cast: Cast) -> Refused:
    key = used[0].key
    owners = [cast.names.get(answer.who or "", "") for answer in used]
    if len(set(owners)) == len(used) and all(owners):
        ways = [f"{number}:{owner}.{key}=" for owner in owners]
    else:
        ways = [
            f"{number}:{key}.{n + 1}=" for n in range(len(sizes) if len(sizes) > 1 else len(used))
        ]
    had = ",".join(answer.value for answer in used)
    return Refused(
        f"That is ambiguous: step {number} has {len(used)} values for {key} ({had}).",
        f"Give them all, or pick one with {listed(ways)}.",
    )


def _with_setting(system: System, cast: Cast, line: Line, pair: Pair) -> Line:
    if pair.key == "reason":
        return replace(line, reason=pair.value.strip())
    if pair.key == "secret":
        return replace(line, secret=bool(FLAG.read("secret", pair.value)))
    match line:
        case lines.ActionLine():
            return _with_argument(system, cast, line, pair)
        case lines.FightLine() if "." in pair.name and line.recruits:
            return replace(line, recruits=_with_field(system, cast, line.recruits, pair))
        case lines.FightLine() | lines.RulingLine():
            return replace(line, options=line.options | assignments.options(system, [pair]))
        case lines.AddLine():
            return replace(line, recruits=_with_field(system, cast, line.recruits, pair))
        case lines.SetLine():
            edits = assignments.edits(system, cast.names, [pair])
            fields = {edit.field for edit in edits}
            return replace(line, edits=(*(e for e in line.edits if e.field not in fields), *edits))
    raise unknown("key", pair.name, [*keys_of(system, line), "reason", "secret"])


def _with_argument(system: System, cast: Cast, line: lines.ActionLine, pair: Pair) -> Line:
    action = system.action(line.action)
    if action is None:
        raise unknown("action", line.action, system.actions)
    match pair.key:
        case "mod":
            return replace(line, mod=actions.modifier(system, action, pair.value))
        case "with":
            return replace(line, weapon=actions.weapon(system, pair.value))
        case "force":
            return replace(line, force=actions.excuse(pair.value))
    arguments, _ = actions.arguments_and_answers(system, action, cast, [pair])
    return replace(line, arguments=line.arguments | arguments)


def _with_field(
    system: System, cast: Cast, recruits: Sequence[Recruit], pair: Pair
) -> tuple[Recruit, ...]:
    """All that the step added get the field, unless one is named, as in `2:Kurt.ws=45`."""
    owner, _, field = pair.name.partition(".")
    named = candidates(owner, {recruit.id: recruit.name for recruit in recruits}) if field else []
    if len(named) == 1 and len(recruits) > 1:
        recruits_meant, pair = named, Pair(field, pair.value)
    else:
        recruits_meant = [recruit.id for recruit in recruits]
        if named and Pair(owner, "").key == Pair(recruits[0].name, "").key:
            pair = Pair(field, pair.value)

    def changed(recruit: Recruit) -> Recruit:
        if pair.key == "name":
            return replace(recruit, name=str(NAME.read("name", pair.value)))
        touched = {edit.field for edit in assignments.edits(system, cast.names, [pair])}
        given = assignments.profile(system, cast.names, [pair])
        kept = {
            name: v for name, v in recruit.fields.items() if name in given or name not in touched
        }
        return replace(recruit, fields=kept | given)

    return tuple(changed(each) if each.id in recruits_meant else each for each in recruits)
