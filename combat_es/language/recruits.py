"""Reading an `add` line."""

from itertools import pairwise

from combat_es import limits
from combat_es.errors import Refused
from combat_es.kit.kinds import NAME, Number
from combat_es.kit.system import System
from combat_es.language.answers import Nameable, answers, key_name
from combat_es.language.assignments import profile
from combat_es.language.names import numbered
from combat_es.language.words import Pair, Words, joined, split
from combat_es.model.data import Value
from combat_es.model.lines import AddLine, Answer, Recruit
from combat_es.model.state import State, fighter_id
from combat_es.spelling import find, folded


def add_line(
    system: System, state: State, number: int, typed: Words
) -> tuple[AddLine, list[Answer]]:
    typed.refuse_strays()
    _refuse_slips(system, typed)
    name = joined(typed.words[1:]) or typed.take("name")
    if not name:
        raise Refused("add needs a name.", "Write it like: add Gertrude side=party")
    name = str(NAME.read("The name", name))
    count = typed.take("count")
    like = typed.take("like") if system.ready_made else None
    keyed = _keyed(system, typed.pairs)
    given = profile(system, state.nameable, (pair for pair in typed.pairs if pair not in keyed))
    if "name" in given:
        raise Refused("The name is given twice.", "Leave out name=.")
    fields = (ready_made(system, like) if like else {}) | given

    names = [name]
    if count is not None:
        fields.setdefault("side", name)
        names = numbered(name, int(Number(1, limits.FIGHTERS).read("count", count)), state.nameable)
    line = AddLine(recruits(number, [(each, fields) for each in names]))
    cast = Nameable.of(state, line)
    return line, [answer for pair in keyed for answer in answers(system.arrival_keys, cast, pair)]


def _refuse_slips(system: System, typed: Words) -> None:
    """An unquoted name of several words may be a count, a profile or a kind, typed without `=`."""
    words = [folded(word.text) for word in typed.words[1:] if not word.quoted]
    if len(words) < 2:
        return
    fields = (f"{a}={b}" for a, b in pairwise(words[1:]) if a in system.fields and b.isdigit())
    meant = next(fields, None)
    if words[0].isdigit():
        meant = f"count={words[0]}"
    elif words[-1] in system.ready_made and not typed.pairs:
        meant = f"like={words[-1]}"
    if meant:
        raise Refused(
            f'Is "{joined(typed.words[1:])[:60]}" all one name?',
            f"If so, put it in double quotes. If not, write {meant} after the name.",
        )


def recruits(step: int, fighters: list[tuple[str, dict[str, Value]]]) -> tuple[Recruit, ...]:
    return tuple(
        Recruit(fighter_id(step, position), name, fields)
        for position, (name, fields) in enumerate(fighters)
    )


def ready_made(system: System, typed: str) -> dict[str, Value]:
    name = find(typed, {name: name for name in system.ready_made}, "ready-made fighter")
    return profile(system, {}, split(system.ready_made[name]).pairs)


def _keyed(system: System, pairs: list[Pair]) -> list[Pair]:
    """The pairs that answer questions. Where a word is both, the field comes first."""
    keyed: list[Pair] = []
    fields: set[str] = set()
    for pair in pairs:
        if key_name(pair) not in system.arrival_keys:
            continue
        if pair.key in fields or not is_field(system, pair):
            keyed.append(pair)
        else:
            fields.add(pair.key)
    return keyed


def is_field(system: System, pair: Pair) -> bool:
    field = system.fields.get(key_name(pair))
    if field is None or ("." in pair.name and not field.entry.of_weapon):
        return False
    try:
        field.kind.read(pair.key, pair.value)
    except Refused:
        return False
    return True
