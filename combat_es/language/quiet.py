"""Where `quiet=` keeps a line out of the story, and where it is a system's own word."""

from combat_es.kit.system import System
from combat_es.model.state import State


def is_flag(system: System, state: State, kind: str) -> bool:
    """Whether `quiet=` is the flag on a line of this kind: its keyword, or else an action.

    Where any key is legal, as in freeform, it is an ordinary key unless `book=full`.
    """
    if kind == "ruling":
        return "quiet" not in system.options
    if kind in ("note", "roll", "remove"):
        return True
    if system.any_action and state.options.get("book") != "full":
        return False
    if kind in ("add", "set"):
        return "quiet" not in (*system.fields, *system.groups, *system.arrival_keys)
    actions = system.actions.values()
    return not any("quiet" in each.arguments or "quiet" in each.keys for each in actions)
