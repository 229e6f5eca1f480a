"""Finding who acts, and which action it is, at the start of a line."""

from collections.abc import Mapping, Sequence

from combat_es.errors import Refused, listed
from combat_es.kit.action import Action
from combat_es.kit.kinds import NAME
from combat_es.kit.system import System
from combat_es.language.names import fighter, leading_fighter, lengths
from combat_es.language.words import KEYWORDS, Word, joined
from combat_es.model.state import State
from combat_es.spelling import candidates, exact, find, folded, unknown

LONGEST_VERB = 3


def actor_and_verb(
    system: System, state: State, words: Sequence[Word], names: Mapping[str, str]
) -> tuple[str | None, str, Sequence[Word]]:
    """The actor's id, the action's name and the words after it."""
    if system.any_action:
        is_nameless = state.turn and _is_verb_and_target(system, words, names)
        who, rest = (str(state.turn), words) if is_nameless else leading_fighter(words, names)
        if not rest:
            raise Refused(f"Say what {names[who]} does.", "Write FIGHTER VERB [TARGET].")
        return who, str(NAME.read("The verb", folded(rest[0].text))), rest[1:]

    first, after_first = (None, words) if words[0].quoted else _verb(system, words)
    if first and first.by == "fight" and folded(words[0].text) == first.name:
        return None, first.name, after_first
    for length in lengths(words):
        action, rest = _verb(system, words[length:])
        if action and (actor := _actor(action, state, joined(words[:length]), names)):
            return actor, action.name, rest
    if first and first.by != "fight":
        if state.turn:
            return state.turn, first.name, after_first
        raise Refused(f"Nobody is due, so say who does it: {first.usage}.")
    if not any(folded(word.text) in system.instead for word in words) and (
        spelled_out := _spelled_out(system, state, words, names)
    ):
        return actor_and_verb(system, state, spelled_out, names)
    raise _not_for_a_squad(system, state, words, names) or _not_understood(system, words, names)


def _is_verb_and_target(system: System, words: Sequence[Word], names: Mapping[str, str]) -> bool:
    """Whether the second word begins a fighter's name, and the first is like no known word."""
    first = folded(words[0].text)
    if len(words) < 2 or words[0].quoted or candidates(first, names):
        return False
    from difflib import get_close_matches

    parts = [part for name in names.values() for part in folded(name).split()]
    known = [*parts, *KEYWORDS, *system.actions, "auto"]
    return bool(candidates(words[1].text, names)) and not get_close_matches(first, known, 1, 0.7)


def _spelled_out(
    system: System, state: State, words: Sequence[Word], names: Mapping[str, str]
) -> list[Word] | None:
    """The words with an abbreviated action written in full, if they have one."""
    groups = {each.by for each in system.actions.values()} - {"fight", "fighter"}
    actors = {f"{by} {who}": str(state.get(who, by)) for by in groups for who in names}
    starts = ((n, joined(words[:n])) for n in lengths(words))
    at = next((n for n, start in starts if candidates(start, names) or exact(start, actors)), 0)
    if at == len(words) or words[at].quoted or _verb(system, words[at:])[0]:
        return None
    typed = folded(words[at].text).replace("-", " ")
    if not at and any(keyword.startswith(typed) for keyword in KEYWORDS):
        return None
    verbs = {
        name: name.replace("-", " ")
        for name, action in system.actions.items()
        if not action.is_common and (not at or action.by != "fight")
    }
    if not candidates(typed, verbs):
        return None
    return [*words[:at], Word(find(typed, verbs, "action")), *words[at + 1 :]]


def _verb(system: System, words: Sequence[Word]) -> tuple[Action | None, Sequence[Word]]:
    """`takes cover` and `charges` are read as people say them."""
    for length in range(min(LONGEST_VERB, len(words)), 0, -1):
        head, *tail = (folded(word.text).replace(" ", "-") for word in words[:length])
        for stem in (head, head.removesuffix("s"), head.removesuffix("es")):
            if (action := system.actions.get("-".join((stem, *tail)))) and not action.is_common:
                return action, words[length:]
    return None, words


def _actor(action: Action, state: State, typed: str, names: Mapping[str, str]) -> str | None:
    if action.by == "fight":
        return None
    if action.by != "fighter" and exact(typed, names) is None:
        group = [who for who in names if folded(str(state.get(who, action.by))) == folded(typed)]
        if group:
            return min(group, key=lambda who: bool(state.get(who, "out")))
    return fighter(typed, names) if candidates(typed, names) else None


def _not_for_a_squad(
    system: System, state: State, words: Sequence[Word], names: Mapping[str, str]
) -> Refused | None:
    """The refusal for a squad or the like that declares one fighter's action."""
    shared = [each for each in system.actions.values() if each.by not in ("fight", "fighter")]
    for length in lengths(words):
        typed, (action, _) = joined(words[:length]), _verb(system, words[length:])
        theirs = [each for each in shared if _actor(each, state, typed, names)]
        if action and theirs:
            return Refused(
                f"{typed} is a {theirs[0].by}, and `{action.name}` is for one fighter.",
                f"A {theirs[0].by} can {listed(f'`{each.name}`' for each in theirs)}.",
            )
    return None


def _not_understood(system: System, words: Sequence[Word], names: Mapping[str, str]) -> Refused:
    verbs = [name for name, action in system.actions.items() if action.by != "fight"]
    typed = [folded(word.text) for word in words]
    if foreign := next((word for word in typed if word in system.instead), None):
        return Refused(f"{system.name} has no `{foreign}`.", system.instead[foreign])
    is_stranger = not words[0].quoted and not candidates(typed[0], names)
    if is_stranger and not any(word in verbs for word in typed[1:]):
        known = [*names.values(), *KEYWORDS, *system.actions]
        return unknown("fighter or keyword", words[0].text, known)
    who, rest = leading_fighter(words, names)
    if not rest:
        return Refused(f"Say what {names[who]} does.", code="no-action")
    if (verb := folded(rest[0].text)) in system.actions:
        return Refused(
            f"{verb} is a line of its own.", f"Write it like: {system.actions[verb].usage}"
        )
    return unknown("action", rest[0].text, verbs)
