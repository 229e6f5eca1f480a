"""Reading a whole line, against a system and the state of a fight."""

from collections.abc import Sequence

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.kit.kinds import COUNT, FLAG, NAME, NOTHING
from combat_es.kit.system import System
from combat_es.language import assignments, quiet
from combat_es.language.common_lines import any_action_line
from combat_es.language.names import fighter
from combat_es.language.recruits import add_line
from combat_es.language.rolls import roll_line
from combat_es.language.rulings import ruling_line
from combat_es.language.statements import Declaration, Expectation, Opening
from combat_es.language.who import who
from combat_es.language.words import Pair, Words, joined
from combat_es.model.conditions import conditions, has_condition
from combat_es.model.lines import (
    Answer,
    Edit,
    Line,
    NoteLine,
    RemoveLine,
    SetLine,
)
from combat_es.model.rulebook import CONDITION, ROUNDS
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import exact, folded, quote, unknown


def opening(typed: Words) -> Opening:
    if typed.keyword != "fight" or len(typed.words) < 2:
        raise Refused("A fight needs a name.", 'Write it like: fight "The road" rules=freeform')
    typed.refuse_strays()
    session = typed.take("session")
    return Opening(
        text=typed.text,
        name=str(NAME.read("The name", joined(typed.words[1:]))),
        rules=typed.take("rules"),
        session=None if session is None else str(NAME.read("session", session)),
        earlier=typed.take("from"),
        keep=typed.take("keep"),
        precedents=_flag(typed, "precedents"),
        secret=_flag(typed, "secret"),
        quiet=_flag(typed, "quiet"),
        reason=_reason(typed),
        options=tuple(typed.pairs),
    )


def declaration(
    system: System, state: State, earlier: Sequence[Step], number: int, typed: Words
) -> Declaration:
    """Read the line of step `number`, which comes after the steps `earlier`."""
    if not typed.words:
        raise Refused("The line is empty, or has only key=value.", "Begin with a fighter's name.")
    secret, reason = _flag(typed, "secret"), _reason(typed)
    is_quiet = quiet.is_flag(system, state, typed.keyword) and _flag(typed, "quiet")
    line: Line
    found: list[Answer] = []
    match typed.keyword:
        case "fight" | "expect":
            raise Refused(f"No `{typed.keyword}` line can go here.")
        case "add":
            line, found = add_line(system, state, number, typed)
        case "roll":
            line, found = roll_line(state, typed)
            reason = " ".join(filter(None, (reason, line.reason)))
        case "set":
            line = _set(system, state, earlier, typed)
        case "remove":
            first, *others = _subjects(state, earlier, typed, "remove Roadwarden")
            line = RemoveLine(first, tuple(others))
            _no_pairs(typed)
        case "ruling":
            line = ruling_line(system, state, earlier, typed)
            reason = " ".join(filter(None, (reason, line.reason)))
        case "note":
            line = _note(typed)
        case _:
            line, found = any_action_line(system, state, earlier, typed)
    return Declaration(
        replace(line, secret=secret, reason=reason, quiet=is_quiet), typed.text, tuple(found)
    )


def expectation(system: System, state: State, typed: Words) -> Expectation:
    if not typed.pairs:
        raise Refused("expect needs a value to check.", "Write it like: expect Gertrude wounds=9")
    if len(typed.words) == 1:
        return Expectation(None, tuple(_fact(system, state, pair) for pair in typed.pairs))
    subject = fighter(joined(typed.words[1:]), state.nameable)
    borne = {pair: _as_condition(system, state, subject, pair) for pair in typed.pairs}
    fields = [pair for pair in typed.pairs if not borne[pair]]
    edits = assignments.edits(system, state.nameable, fields, is_check=True)
    edits += filter(None, borne.values())
    if any(edit.operator != "=" for edit in edits):
        raise Refused("expect checks values, and changes none.", "Use =, not += or -=.")
    return Expectation(subject, tuple({edit.field: edit for edit in edits}.values()))


def _as_condition(system: System, state: State, subject: str, pair: Pair) -> Edit | None:
    """`burning=yes` or `burning.rounds=2` as a check of a condition, unless it names a field."""
    borne = {Pair(each.name, "").key.replace(" ", "-"): each for each in conditions(state, subject)}
    key = pair.key.replace(" ", "-")
    if key.endswith(".rounds") and (timed := borne.get(key.removesuffix(".rounds"))):
        is_absent = folded(pair.value) in NOTHING
        return Edit(ROUNDS + timed.name, None if is_absent else COUNT.read(key, pair.value))
    if key in system.fields:
        return None
    if key in borne:
        return Edit(CONDITION + borne[key].name, FLAG.read(key, pair.value))
    if folded(pair.value) not in ("yes", "no") or state.get(subject, pair.key) is not None:
        return None
    # One that has ended leaves no trace, so any name will do that is not a slip for a field's.
    from difflib import get_close_matches

    if "." in key or get_close_matches(key, assignments.field_names(system), n=1, cutoff=0.85):
        return None
    return Edit(CONDITION + pair.name, FLAG.read(key, pair.value))


def _fact(system: System, state: State, pair: Pair) -> Edit:
    absent = folded(pair.value) in NOTHING
    if pair.key == "round":
        return Edit("round", None if absent else COUNT.read("round", pair.value))
    if pair.key == "turn":
        return Edit("turn", None if absent else fighter(pair.value, state.nameable))
    if pair.key not in system.options:
        refusal = unknown("thing to expect", pair.name, ["round", "turn", *system.options])
        refusal.hint += " For a field, name the fighter first."
        raise refusal
    return Edit(pair.key, assignments.options(system, [pair])[pair.key])


def _flag(typed: Words, name: str) -> bool:
    value = typed.take(name)
    return value is not None and bool(FLAG.read(name, value))


def _reason(typed: Words) -> str:
    return (typed.take("reason") or "").strip()


def _subjects(state: State, earlier: Sequence[Step], typed: Words, example: str) -> tuple[str, ...]:
    if len(typed.words) < 2:
        raise Refused(f"{typed.keyword} needs a fighter.", f"Write it like: {example}")
    return who(typed.words[1:], state, earlier)


def _no_pairs(typed: Words) -> None:
    if typed.pairs:
        raise unknown("key", typed.pairs[0].name, ["reason", "secret", "quiet"])


def _set(system: System, state: State, earlier: Sequence[Step], typed: Words) -> SetLine:
    example = "set Gertrude wounds=9"
    # A bare `prone` is `prone=yes`.
    flags = {name for name, field in system.fields.items() if field.kind is FLAG}
    while len(typed.words) > 2 and (flag := folded(typed.words[-1].raw)) in flags:
        if exact(joined(typed.words[1:]), state.nameable):
            break
        typed.words.pop()
        typed.pairs.append(Pair(flag, "yes"))
    if not typed.pairs:
        raise Refused("set needs a fighter, and a field=value.", f"Write it like: {example}")
    first, *others = _subjects(state, earlier, typed, example)
    for pair in (pair for pair in typed.pairs if pair.key not in system.fields):
        if has_condition(state, first, pair.name):
            raise Refused(
                f"{pair.name} is a condition, not a field.",
                f"To end it: condition {quote(state.name(first))} {quote(pair.name)} off",
            )
    edits = assignments.edits(system, state.nameable, typed.pairs)
    if others and any(edit.field == "name" for edit in edits):
        raise Refused("Several fighters cannot share a name.", "Rename them one at a time.")
    return SetLine(first, tuple(edits), tuple(others))


def _note(typed: Words) -> NoteLine:
    _no_pairs(typed)
    # Among several words, quotes and apostrophes are part of the text.
    words = typed.words[1:]
    text = joined(words) if len(words) == 1 else " ".join(word.raw for word in words)
    if not (text := text.strip()):
        raise Refused("A note needs some text.", 'Write it like: note "The lantern goes out."')
    return NoteLine(text)
