"""Variants for `odds --with`: the state under another option, profile or past roll."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from combat_es.engine.answer_policy import REPLAY
from combat_es.engine.decide import decide
from combat_es.engine.revise import revise
from combat_es.errors import Forbidden, Refused
from combat_es.kit.system import System
from combat_es.language import assignments, corrections, parser
from combat_es.language.answers import Nameable
from combat_es.language.names import owner_and_field
from combat_es.language.recruits import is_field
from combat_es.language.rulings import is_ruling
from combat_es.language.statements import Declaration
from combat_es.language.words import Pair, split
from combat_es.model.chronicle import Chronicle
from combat_es.model.lines import AddLine, Edit, Line, RulingLine, SetLine
from combat_es.model.revision import Changes
from combat_es.model.rulebook import RULING
from combat_es.model.state import State
from combat_es.spelling import candidates, quote, unknown

MOST_VARIANTS = 24

WHOLE_LINE = ""
"""The name of a pair whose value is a `ruling` line."""

Variant = tuple[Pair, ...]
"""Changes that go together. The name of each is `option`, `NAME.field` or `STEP:key`."""


def variants(texts: Sequence[str]) -> list[Variant]:
    """A variant for each text, or for each number of a range such as `lv=4..6`."""
    found: list[Variant] = []
    for text in texts:
        for variant in product(*(tuple(_each_value(pair)) for pair in _pairs(text))):
            found.append(variant)
            if len(found) > MOST_VARIANTS:
                raise Refused(f"That is too many changes to compare: the limit is {MOST_VARIANTS}.")
    return found


def label(variant: Variant) -> str:
    return " ".join(
        pair.value if pair.name == WHOLE_LINE else f"{pair.name}={quote(pair.value)}"
        for pair in variant
    )


def varied_states(
    system: System,
    fight: Chronicle,
    texts: Sequence[str],
    secrets: Collection[str] | None,
    known: Chronicle | None = None,
) -> list[tuple[Variant, State]]:
    """Each variant, with the fight's state under it. Only a change of a past roll replays anything.

    `secrets` is None for the referee. Names are looked up in `known`, a player's copy, if given.
    """
    found = []
    for variant in variants([texts] if isinstance(texts, str) else texts):
        try:
            found.append((variant, _varied(system, fight, variant, secrets, known)))
        except Refused as refusal:
            raise refusal.at(f"With {label(variant)[:60]}") from None
    return found


def _varied(
    system: System,
    fight: Chronicle,
    variant: Variant,
    secrets: Collection[str] | None,
    known: Chronicle | None,
) -> State:
    past = [pair for pair in variant if _rewrites_past(system, known or fight, pair)]
    if past and secrets is not None:
        raise Forbidden("Replaying the past could give a secret away.", "Only the referee may.")
    state = _replayed(system, fight, past) if past else fight.state.copy()
    read_in = (known, known.state) if known else (fight, state)
    for pair in variant:
        for line in [] if pair in past else list(_lines(system, *read_in, pair)):
            if _touches(line, secrets or ()):
                raise Forbidden("That change touches a secret.", "Only the referee may try it.")
            step = decide(system, state, 0, Declaration(line, ""), REPLAY)
            if step.question:
                raise Refused(f"It calls for {step.question.key}, which nobody has given.")
            state.apply(step)
    return state


def _touches(line: Line, secrets: Collection[str]) -> bool:
    """Whether it changes a fighter who has a secret, or may be a secret ruling's words."""
    if isinstance(line, RulingLine) and line.rule:
        return any(each.startswith(RULING) for each in secrets)
    return isinstance(line, SetLine) and line.who in secrets


def _pairs(text: str) -> list[Pair]:
    typed = split(text)
    if is_ruling(text):
        return [Pair(WHOLE_LINE, typed.text)]
    if typed.pairs and not typed.words:
        return typed.pairs
    try:
        step, pair = corrections.change(text)
    except Refused:
        raise Refused(
            f'"{text[:60]}" is not a change.',
            "Write option=value, NAME.field=value, STEP:key=value or a whole `ruling` line.",
        ) from None
    return [pair if step is None else Pair(f"{step}:{pair.name}", pair.value)]


def _each_value(pair: Pair) -> Iterator[Pair]:
    if ends := re.fullmatch(r"(-?[0-9]{1,9})\.\.(-?[0-9]{1,9})", pair.value):
        low, high = sorted(map(int, ends.groups()))
        yield from (Pair(pair.name, str(n)) for n in range(low, high + 1)[: MOST_VARIANTS + 1])
    else:
        yield pair


def _step_named(pair: Pair) -> tuple[str | None, Pair]:
    named = re.fullmatch(r"(\d+|last):(.+)", pair.name, re.IGNORECASE)
    return (named[1], Pair(named[2], pair.value)) if named else (None, pair)


def _rewrites_past(system: System, fight: Chronicle, pair: Pair) -> bool:
    step, pair = _step_named(pair)
    if step is None or not (position := fight.position(step)):
        return False
    return not (isinstance(fight.steps[position].line, AddLine) and is_field(system, pair))


def _replayed(system: System, fight: Chronicle, pairs: Sequence[Pair]) -> State:
    changes = Changes([label((pair,)) for pair in pairs])
    number = max(step.number for step in fight.steps) + 1
    revision = revise(system, fight, changes, number, check_drift=False)
    if stop := revision.stopped:
        raise Refused(f"The replay stops at step {stop.step}. {stop.reason}")
    return revision.after.state


def _lines(system: System, fight: Chronicle, state: State, pair: Pair) -> Iterator[Line]:
    """The `ruling` or `set` lines that make one change."""
    if pair.name == WHOLE_LINE:
        yield parser.declaration(system, state, fight.steps, 0, split(pair.value)).line
        return
    step, pair = _step_named(pair)
    added = fight.steps[fight.position(step)].line if step else None
    if isinstance(added, AddLine):
        names = {each.id: state.name(each.id) for each in added.recruits if each.id in state.names}
        owner, field = owner_and_field(pair.name, names)
        named = candidates(owner, names)
        owners, pair = (named, Pair(field, pair.value)) if named else (list(names), pair)
    elif "." in pair.name:
        owner, field = owner_and_field(pair.name, state.names)
        owners, pair = Nameable.of(state).owners(owner), Pair(field, pair.value)
    elif pair.key in system.options:
        yield RulingLine(assignments.options(system, [pair]))
        return
    elif pair.key.rstrip("+-") in assignments.field_names(system):
        raise Refused(f"Whose {pair.name}?", f"Write it like NAME.{label((pair,))}.")
    else:
        raise unknown("option", pair.name, system.options)
    edits = assignments.edits(system, state.names, [pair])
    for who in owners:
        yield SetLine(who, (*edits, *_linked_edits(system, state, who, edits)))


def _linked_edits(system: System, state: State, who: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """Edits that keep a field in step with the one it starts as: 2 more `w`, 2 more `wounds`."""
    for edit in edits:
        for name, field in system.fields.items():
            old, left = state.get(who, edit.field), state.get(who, name)
            if field.entry.starts_as != edit.field or not isinstance(edit.value, int):
                continue
            if isinstance(old, int) and isinstance(left, int):
                gain = {"=": edit.value - old, "+=": edit.value, "-=": -edit.value}[edit.operator]
                yield Edit(name, max(0, left + gain))
