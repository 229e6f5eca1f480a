"""Reading `STEP:target=NAME`: the same action and dice, against someone else."""

import re

from msgspec.structs import replace

from combat_es.errors import Refused
from combat_es.kit.system import System
from combat_es.language.answers import Nameable
from combat_es.language.statements import Declaration
from combat_es.language.who import group
from combat_es.language.words import Pair
from combat_es.model.lines import ActionLine, Line
from combat_es.spelling import candidates


def names_target(system: System, cast: Nameable, line: Line, pair: Pair) -> bool:
    """Whether the pair corrects the line's target. A step's own `target` key comes first."""
    if pair.key != "target" or not isinstance(line, ActionLine):
        return False
    action = system.action_of(line)
    if not action or "target" in (*line.arguments, *action.arguments, *action.keys):
        return False
    if action is system.any_action:
        return bool(line.targets and candidates(pair.value, cast.names))
    return True


def retargeted(system: System, cast: Nameable, given: Declaration, typed: str) -> Declaration:
    """The step with new targets, each of whom takes over the old one's dice and choices."""
    line = given.line
    assert isinstance(line, ActionLine), "only an action has a target"
    action = system.action_of(line)
    if not action or action.targets == "none":
        raise Refused(
            f"{line.action} has no target.", "Replace the whole line.", code="needs-replacing"
        )
    targets = group(typed, cast.names, cast.sides)
    if len(targets) > 1 and action.targets not in ("many", "group"):
        raise Refused(f"{line.action} has one target.", "Name one fighter.")
    heirs = dict(zip(line.targets, targets, strict=False))

    def moved(text: str) -> str:
        return re.sub(r"#\d+(\.\d+)?", lambda who: heirs.get(who[0], who[0]), text)

    answers = (
        replace(
            a, who=a.who and moved(a.who), scope=a.scope and moved(a.scope), value=moved(a.value)
        )
        for a in given.answers
    )
    return replace(given, line=replace(line, targets=targets), answers=tuple(answers))
