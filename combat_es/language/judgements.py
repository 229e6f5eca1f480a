"""Telling the referee's judgements in a reply, such as `unaware=yes`, from its dice and choices."""

from combat_es.kit.system import System
from combat_es.language.answers import key_name, keys_of
from combat_es.language.words import Pair, Words
from combat_es.model.lines import ActionLine, Line


def judgements(system: System, line: Line, reply: Words) -> list[Pair]:
    """The reply's modifiers, and its arguments that are the referee's to judge for that line."""
    action = system.action_of(line) if isinstance(line, ActionLine) else None
    if action is None:
        return []
    judged = {name for name, argument in action.arguments.items() if argument.entry.referee}
    judged -= keys_of(system, line).keys()
    return [pair for pair in reply.pairs if pair.key in judged or key_name(pair) == "mod"]
