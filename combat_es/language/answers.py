"""Reading `key=value` as answers to questions."""

import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from combat_es import limits
from combat_es.errors import Refused, listed
from combat_es.kit.common import FACES
from combat_es.kit.dice import face
from combat_es.kit.kinds import NUMBER
from combat_es.kit.rule import Key
from combat_es.kit.system import System
from combat_es.language.faces import as_faces
from combat_es.language.who import family, group, sides_of
from combat_es.language.words import Pair, Words
from combat_es.model.lines import LATER, ROLL_IT, ActionLine, AddLine, Answer, Line, RollLine
from combat_es.model.state import State
from combat_es.spelling import candidates, exact, find, folded, one_of


class Nameable(Struct, frozen=True):
    """Those whom an answer may name: their names and their sides, by id."""

    names: dict[str, str]
    sides: dict[str, str]

    @classmethod
    def of(cls, state: State, line: Line | None = None) -> "Nameable":
        """Everyone in the fight, and anyone whom the line adds."""
        names = state.nameable
        sides = sides_of(state)
        for recruit in line.recruits if isinstance(line, AddLine) else ():
            names[recruit.id] = recruit.name
            sides[recruit.id] = str(recruit.fields.get("side", recruit.name))
        return cls(names, sides)

    def owners(self, typed: str) -> list[str]:
        """Those whom an answer's prefix names: any WHO, or a numbered family without `all`."""
        try:
            return list(group(typed, self.names, self.sides))
        except Refused:
            if members := family(typed, self.names, self.sides):
                return list(members)
            raise


def keys_of(system: System, line: Line) -> Mapping[str, Key]:
    """All that a line can ever ask for."""
    if isinstance(line, ActionLine):
        action = system.action_of(line)
        if action is None:
            return {}
        if action is system.any_action:
            keys = system.keys_of(action)
            return {name: key for name, key in keys.items() if name not in line.arguments}
        return system.keys_of(action)
    if isinstance(line, AddLine):
        return system.arrival_keys
    return {FACES.name: FACES} if isinstance(line, RollLine) else {}


def key_name(pair: Pair) -> str:
    return pair.key.rpartition(".")[2]


def answers(keys: Mapping[str, Key], cast: Nameable, pair: Pair) -> list[Answer]:
    key = keys[one_of(key_name(pair), keys, "key")]
    values = [_value(key, cast, typed) for typed in _values(key, cast, pair.value)]
    owner = pair.name.rpartition(".")[0]
    if not owner:
        return [Answer(key.name, value) for value in values]
    owners = cast.owners(owner)
    side = folded(owner) if len(owners) > 1 else None
    return [Answer(key.name, value, who, side=side) for who in owners for value in values]


def replies(system: System, line: Line, cast: Nameable, typed: Words) -> list[Answer]:
    """What follows `answer`: values for the next questions, with or without their keys."""
    keys = keys_of(system, line)
    pairs = (Pair(pair.name, as_faces(line, pair.value)) for pair in typed.pairs)
    found = [answer for pair in pairs for answer in answers(keys, cast, pair)]
    bare: list[str] = []
    for word in typed.words:
        bare += [word.text] if word.quoted else filter(None, word.text.split(","))
    if bare and isinstance(line, RollLine):
        bare = as_faces(line, ",".join(bare)).split(",")
    return [*found, *(Answer(None, value) for value in bare)]


def _values(key: Key, cast: Nameable, text: str) -> Iterator[str]:
    is_one_name = key.names_fighter and exact(text, cast.names) is not None
    values = [text] if is_one_name else text.strip(", ").split(",")
    limits.at_most(limits.DICE * 10, len(values), "answers")
    return (value.strip() for value in values)


def _value(key: Key, cast: Nameable, typed: str) -> str:
    """Even an answer that turns out to be spare must be one that the key could take."""
    if not typed:
        raise Refused(f"{key.name}= has no value.", f"It takes {key.entry.accepts}.")
    if not key.choices and not key.names_fighter:
        if folded(typed) in (ROLL_IT, "r"):
            return ROLL_IT
        if key.is_number:
            return str(NUMBER.read(key.name, typed))
        if key.sides:
            return str(face(typed, key.sides, key.name))
        if re.fullmatch(r"[0-9]?0\+[0-9]", typed):
            return str(face(typed, 100, key.name))
        if not (typed.isascii() and typed.isdigit() and len(typed) <= 4):
            raise Refused(f'{key.name} cannot be "{typed[:60]}".', "It takes the faces of dice.")
        return typed
    if folded(typed) == LATER and exact(typed, cast.names) is None:
        return LATER
    words = {choice: choice for choice in key.choices}
    choices = words | cast.names if key.names_fighter else words
    if not candidates(typed, choices):
        if key.names_weapon:
            return folded(typed).replace(" ", "-")
        raise Refused(
            f'{key.name} cannot be "{typed[:60]}".', f"It takes {listed(choices.values())}."
        )
    return find(typed, choices, key.name)
