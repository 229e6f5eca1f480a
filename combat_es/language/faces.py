"""Reading a free roll's dice as people call them out: a d66's `35`, and Fudge dice's signs."""

import re

from combat_es.kit.dice import expression
from combat_es.model.lines import Line, RollLine

_FUDGE_FACES = {"-": "1", "-1": "1", "0": "2", "+": "3", "+1": "3", "1": "3"}


def as_faces(line: Line, typed: str) -> str:
    """Faces as the engine takes them: a d66's `35` is 3,5, and Fudge dice's `+,0,-` are 3,2,1."""
    if not isinstance(line, RollLine):
        return typed
    thrown = [part for part in expression(line.dice, d66=line.d66).parts if part.dice]
    notations, values = {part.notation for part in thrown}, typed.replace(" ", "").split(",")
    others = (part.dice for part in thrown if part.dice and part.notation != "d66")
    if "d66" in notations and all(each.sides < 10 for each in others):
        return re.sub(r"\b(\d)(\d)\b", r"\1,\2", typed)
    if notations == {"dF"} and set(values) <= set(_FUDGE_FACES) and set(values) != {"1"}:
        return ",".join(_FUDGE_FACES[value] for value in values)
    return typed
