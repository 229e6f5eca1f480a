"""Reading `STEP:key=value`: one value of a recorded step, given anew."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from combat_es.errors import Refused, given_twice
from combat_es.kit.kinds import FLAG, NAME
from combat_es.kit.system import System
from combat_es.language import actions, assignments, quiet
from combat_es.language.answers import Nameable, answers, key_name, keys_of
from combat_es.language.corrected_answers import with_values
from combat_es.language.faces import as_faces
from combat_es.language.names import owner_and_field
from combat_es.language.one_offs import is_one_off, merged, one_offs
from combat_es.language.recruits import is_field
from combat_es.language.retargeting import names_target, retargeted
from combat_es.language.statements import Declaration
from combat_es.language.words import Pair, from_shell, split
from combat_es.model import lines
from combat_es.model.lines import Line, Recruit
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import candidates, exact, unknown

PART_OF_THE_LINE = ("count", "like", "target", "from", "keep")


def change(text: str) -> tuple[str | None, Pair]:
    """The step that a change names, if any, and its pair."""
    named = re.fullmatch(r"\s*(\d+|last)\s*:(.*)", text, re.IGNORECASE | re.DOTALL)
    rest = named[2] if named else text
    typed = split(rest)
    if len(typed.pairs) > 1:
        raise Refused(f'"{text[:60]}" is more than one change.', "Give each as a word of its own.")
    if typed.words or not typed.pairs:
        # The shell has taken the quotes from `4:"Ork 1".dice=6` or `2:weapon="long bow"`.
        typed = split(from_shell(["change", rest]))
        del typed.words[:1]
    if typed.words or len(typed.pairs) != 1:
        raise Refused(
            f'"{text[:60]}" is not a change.',
            "Write option=value, or STEP:key=value as in 4:hit=31.",
        )
    return named[1] if named else None, typed.pairs[0]


def corrected(
    system: System, state: State, step: Step, given: Declaration, pairs: Sequence[Pair]
) -> Declaration:
    """`given` is the step as it is to be played, and `state` is the one just before it."""
    for pair in _joined(system, given.line, pairs):
        line, cast = given.line, Nameable.of(state, given.line)
        if names_target(system, cast, line, pair):
            given = retargeted(system, cast, given, pair.value)
            continue
        if pair.key == "quiet" and _has_quiet_flag(system, state, line):
            given = replace(given, line=replace(line, quiet=bool(FLAG.read("quiet", pair.value))))
            continue
        if not (named := _as_answer(system, line, pair)):
            given = replace(given, line=_with_setting(system, cast, line, pair))
            continue
        values = answers(keys_of(system, line), cast, named[0])
        if pair.name.endswith("+"):
            given = replace(given, answers=(*given.answers, *values))
        else:
            given = replace(given, answers=with_values(step, given.answers, values, named[1], cast))
    return given


def _has_quiet_flag(system: System, state: State, line: Line) -> bool:
    kind = "ruling" if isinstance(line, lines.FightLine) else str(line.__struct_config__.tag)
    return line.quiet or quiet.is_flag(system, state, kind)


def _joined(system: System, line: Line, pairs: Sequence[Pair]) -> list[Pair]:
    """As on a line, a key that is given twice is a queue. Anything else is given once."""
    merged: dict[str, Pair] = {}
    for pair in pairs:
        if earlier := merged.get(pair.key):
            named = _as_answer(system, line, pair)
            if not named or named[1] is not None:
                raise given_twice(pair.name)
            pair = Pair(pair.name, f"{earlier.value},{pair.value}")
        merged[pair.key] = pair
    return sorted(merged.values(), key=lambda pair: (pair.key != "target", pair.name.endswith("+")))


def _as_answer(system: System, line: Line, pair: Pair) -> tuple[Pair, int | None] | None:
    """For a key: the pair as a line would give it, and the place that `hit.2` picks out."""
    stem, _, last = pair.name.rpartition(".")
    which = int(last) if stem and re.fullmatch("[0-9]{1,5}", last) else None
    name = pair.name.removesuffix("+") if which is None else stem
    plain = Pair(name, as_faces(line, pair.value))
    if key_name(plain) not in keys_of(system, line):
        return None
    # A word may be an argument or a field as well as a key.
    if isinstance(line, lines.ActionLine):
        action = system.action_of(line)
        may_be_given = action.arguments if action and action.is_common else line.arguments
        is_die = pair.value[:1].isdigit() or (not line.who and pair.value == lines.ROLL_IT)
        is_setting = pair.key in may_be_given and not is_die
    else:
        is_setting = isinstance(line, lines.AddLine) and is_field(system, pair)
    return None if is_setting else (plain, which)


def _with_setting(system: System, cast: Nameable, line: Line, pair: Pair) -> Line:
    if pair.key == "reason":
        return replace(line, reason=pair.value.strip())
    if pair.key == "secret":
        return replace(line, secret=bool(FLAG.read("secret", pair.value)))
    if pair.key in PART_OF_THE_LINE and not system.any_action:
        is_opening = isinstance(line, lines.FightLine)
        message = f"{pair.key}= cannot be changed by itself."
        if is_opening:
            raise Refused(message, "`add` or `remove` a fighter.")
        raise Refused(message, "Replace the whole line.", code="needs-replacing")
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


def _with_argument(system: System, cast: Nameable, line: lines.ActionLine, pair: Pair) -> Line:
    action = system.action_of(line)
    if action is None:
        raise unknown("action", line.action, system.actions)
    match pair.key:
        case "mod":
            return replace(line, mod=actions.modifier(system, action, pair.value))
        case "with":
            return replace(line, weapon=actions.weapon(system, pair.value))
        case "force":
            return replace(line, force=actions.excuse(pair.value))
    keys = keys_of(system, line)
    if is_one_off(pair) and action is not system.any_action:
        return replace(line, one_offs=merged(line.one_offs, one_offs(keys, cast, pair)))
    arguments, _ = actions.arguments_and_answers(system, action, keys, cast, [pair])
    return replace(line, arguments=line.arguments | arguments)


def _with_field(
    system: System, cast: Nameable, recruits: Sequence[Recruit], pair: Pair
) -> tuple[Recruit, ...]:
    """All that the step added get the field, unless one is named, as in `2:Kurt.ws=45`."""
    names = {recruit.id: recruit.name for recruit in recruits}
    owner, field = owner_and_field(pair.name, names)
    # Beside one fighter, `bow.damage` must not be taken for the start of `Bowman`.
    named = (
        candidates(owner, names) if len(names) > 1 else list(filter(None, [exact(owner, names)]))
    )
    recruits_meant = list(names)
    if len(named) == 1:
        recruits_meant, pair = named, Pair(field, pair.value)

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
