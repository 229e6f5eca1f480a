"""Reading the lines that every system has: hurt, heal, test, condition, next and round."""

from collections.abc import Sequence
from contextlib import suppress

from combat_es.errors import Refused
from combat_es.kit.action import Action
from combat_es.kit.system import System
from combat_es.language.actions import action_line, declared
from combat_es.language.answers import Nameable
from combat_es.language.who import who
from combat_es.language.words import KEYWORDS, Pair, Word, Words, joined
from combat_es.model.lines import ActionLine, Answer
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import candidates, exact, folded, quote

EXAMPLES = {
    "hurt": "hurt Gor 2d6+1",
    "heal": "heal Gor 5",
    "test": "test party ag",
    "condition": "condition Gor stunned rounds=2",
}


def any_action_line(
    system: System, state: State, earlier: Sequence[Step], typed: Words
) -> tuple[ActionLine, list[Answer]]:
    """Read a fighter's action, or a line that has no actor.

    Where the first word could also be a fighter, as `heal` is for Healer, his action comes first.
    """
    action = _actorless(system, state, typed.keyword)
    if action is None:
        if typed.keyword == "test" and not candidates("test", state.nameable):
            _refuse_test(system)
        return action_line(system, state, typed)
    if len(typed.words) > 1:
        with suppress(Refused):
            copy = Words(typed.text, list(typed.words), list(typed.pairs), typed.strays)
            return action_line(system, state, copy)
    if system.tests is None and any(pair.key == "until" for pair in typed.pairs):
        _refuse_test(system)
    words, targets = typed.words[1:], tuple[str, ...]()
    if action.targets == "group":
        targets = _group_and_bare(action, state, earlier, words, typed.pairs)
    elif words:
        raise Refused(f"{action.name} is a line of its own.", f"Type just `{action.name}`.")
    line = ActionLine(None, action.name, targets)
    return declared(system, state, Nameable.of(state), action, line, typed)


def _actorless(system: System, state: State, word: str) -> Action | None:
    """The action that the word names or, if it can mean nothing else, abbreviates."""
    if word and word not in system.actions:
        begun = [name for name in (*system.actions, *KEYWORDS) if name.startswith(word)]
        word = begun[0] if len(begun) == 1 and not candidates(word, state.nameable) else ""
    action = system.actions.get(word)
    is_ours = action and (action.is_common or (system.any_action and action.by == "fight"))
    return action if is_ours else None


def _refuse_test(system: System) -> None:
    if "test" not in system.actions:
        raise Refused(
            f"{system.name} has no test of its own.",
            "Use `roll`, and then give or end the condition with a `condition` line.",
        )


def _group_and_bare(
    action: Action, state: State, earlier: Sequence[Step], words: list[Word], pairs: list[Pair]
) -> tuple[str, ...]:
    """The fighters that the words begin with. What follows them is added to `pairs`."""
    if "off" in action.arguments and words and folded(words[-1].raw) == "off":
        words = words[:-1]
        pairs.append(Pair("off", "yes"))
    if words and any(pair.key == action.bare for pair in pairs):
        return who(words, state, earlier)
    hint = f"Write it like: {EXAMPLES[action.name]}"
    if len(words) < 2:
        raise Refused(f"{action.name} needs a fighter, and then the {action.bare}.", hint)
    if folded(words[0].raw) != "all" and (named := exact(joined(words), state.nameable)):
        first = quote(joined(words[:-1]))
        raise Refused(
            f"{state.name(named)} is a fighter's name, so the line has no {action.bare}.",
            f"Add it after the name, or write: {action.name} {first} {action.bare}={words[-1].raw}",
        )
    refusals = []
    for length in range(len(words) - 1, 0, -1):
        rest = words[length:]
        try:
            targets = who(words[:length], state, earlier)
        except Refused as refusal:
            refusals.append(refusal)
            # In `Goblin 9 held`, the 9 belongs to the name.
            if words[length - 1].raw.isdigit() and action.bare != "amount":
                break
            continue
        try:
            action.arguments[action.bare].kind.read(f"The {action.bare}", joined(rest))
        except Refused as refusal:
            raise refusals[-1] if refusals and rest[0].raw.isdigit() else refusal from None
        pairs.append(Pair(action.bare, joined(rest)))
        return targets
    raise refusals[-1]
