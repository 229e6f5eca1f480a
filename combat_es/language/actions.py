"""Reading `FIGHTER ACTION [TARGET] [key=value ...]`."""

from collections.abc import Mapping, Sequence

from combat_es.errors import Refused
from combat_es.kit.action import Action
from combat_es.kit.fighter import ArmedFighter
from combat_es.kit.kinds import ANYTHING, NAME, NUMBER
from combat_es.kit.system import System
from combat_es.language.answers import Cast, answers, key_name
from combat_es.language.names import LONGEST_NAME, fighter, leading_fighter, lengths
from combat_es.language.words import KEYWORDS, Pair, Word, Words, joined
from combat_es.model.data import Value
from combat_es.model.lines import ActionLine, Answer
from combat_es.model.state import State
from combat_es.spelling import candidates, exact, folded, unknown

REFEREE_WORDS = ("mod", "with", "force", "reason", "secret")


def action_line(system: System, state: State, typed: Words) -> tuple[ActionLine, list[Answer]]:
    cast = Cast.of(state)
    who, verb, rest = _actor_and_verb(system, state, typed.words, cast.names)
    action = system.action(verb)
    assert action, "the verb was checked"
    targets, text = _targets_and_text(action, verb, rest, cast.names)
    settings = {name: typed.take(name) for name in ("mod", "with", "force")}
    arguments, found = arguments_and_answers(system, action, cast, typed.pairs)
    line = ActionLine(
        who,
        verb,
        targets,
        text,
        arguments,
        weapon=weapon(system, settings["with"]),
        mod=modifier(system, action, settings["mod"]),
        force=excuse(settings["force"]),
    )
    return line, found


def weapon(system: System, typed: str | None) -> str:
    if typed is not None and not issubclass(system.fighter_type, ArmedFighter):
        raise Refused(f"{system.name} has no named weapons.", "Leave out with=.")
    return "" if typed is None else str(NAME.read("with", typed))


def modifier(system: System, action: Action, typed: str | None) -> int:
    if typed is not None and not action.keys and action is not system.any_action:
        raise Refused(f"{action.name} has no test for mod= to change.", "Leave out mod=.")
    return 0 if typed is None else int(NUMBER.read("mod", typed))


def excuse(typed: str | None) -> str:
    if typed is not None and not typed.strip():
        raise Refused("force= needs a reason.", 'Write it like force="a held action".')
    return "" if typed is None or folded(typed) == "no" else typed.strip()


def arguments_and_answers(
    system: System, action: Action, cast: Cast, pairs: Sequence[Pair]
) -> tuple[dict[str, Value], list[Answer]]:
    arguments: dict[str, Value] = {}
    found: list[Answer] = []
    for pair in pairs:
        is_key = key_name(pair) in action.keys
        # A word may be both, as in `test=ag test=35`.
        is_face = is_key and (pair.key in arguments or pair.value[:1].isdigit())
        if pair.key in action.arguments and not is_face:
            if pair.key in arguments:
                raise Refused(f"{pair.key}= is given twice.", "Give it once.")
            argument = action.arguments[pair.key]
            arguments[pair.key] = (
                fighter(pair.value, cast.names)
                if argument.entry.names_fighter
                else argument.kind.read(pair.key, pair.value)
            )
        elif is_key:
            found += answers(action.keys, cast, pair)
        elif action is system.any_action and not pair.name.endswith(("+", "-")):
            arguments[pair.key] = ANYTHING.parse(pair.value)
        else:
            known = [*action.keys, *action.arguments, *REFEREE_WORDS]
            raise unknown("key", key_name(pair), list(dict.fromkeys(known)))
    return arguments, found


def _actor_and_verb(
    system: System, state: State, words: Sequence[Word], names: Mapping[str, str]
) -> tuple[str | None, str, Sequence[Word]]:
    if system.any_action:
        who, rest = leading_fighter(words, names)
        if not rest:
            raise Refused(f"Say what {names[who]} does.", "Write FIGHTER VERB [TARGET].")
        return who, str(NAME.read("The verb", folded(rest[0].text))), rest[1:]

    verbs = [system.actions.get(folded(word.text)) for word in words[: LONGEST_NAME + 1]]
    first = None if words[0].quoted else verbs[0]
    if first and first.by == "fight":
        return None, first.name, words[1:]
    for length in lengths(words):
        action = verbs[length] if length < len(verbs) else None
        if action and (actor := _actor(action, state, joined(words[:length]), names)):
            return actor, action.name, words[length + 1 :]
    if first and state.turn:
        return state.turn, first.name, words[1:]
    if first:
        raise Refused(f"Nobody is due, so say who does it: {first.usage}.")
    raise _not_understood(system, words, names)


def _actor(action: Action, state: State, typed: str, names: Mapping[str, str]) -> str | None:
    if action.by == "fight":
        raise Refused(f"{action.name} is a line of its own.", f"Type just `{action.name}`.")
    if action.by != "fighter" and exact(typed, names) is None:
        group = [who for who in names if folded(str(state.get(who, action.by))) == folded(typed)]
        if group:
            return min(group, key=lambda who: bool(state.get(who, "out")))
    return fighter(typed, names) if candidates(typed, names) else None


def _not_understood(system: System, words: Sequence[Word], names: Mapping[str, str]) -> Refused:
    verbs = [name for name, action in system.actions.items() if action.by != "fight"]
    has_verb = any(folded(word.text) in verbs for word in words[1:])
    if not has_verb and not words[0].quoted and not candidates(words[0].text, names):
        known = [*names.values(), *KEYWORDS, *system.actions]
        return unknown("fighter or keyword", words[0].text, known)
    who, rest = leading_fighter(words, names)
    if not rest:
        return Refused(f"Say what {names[who]} does.", "`combat rules` lists the actions.")
    return unknown("action", rest[0].text, verbs)


def _targets_and_text(
    action: Action, verb: str, words: Sequence[Word], names: Mapping[str, str]
) -> tuple[tuple[str, ...], str]:
    targets: list[str] = []
    usage = f"Write it like: {action.usage}"
    most = {"none": 0, "many": len(names)}.get(action.targets, 1)
    while words and len(targets) < most:
        is_text = action.text and words[0].quoted and not candidates(words[0].text, names)
        if is_text and action.targets == "optional":
            break
        try:
            target, words = leading_fighter(words, names)
        except Refused as refusal:
            if action.text and action.targets == "optional":
                refusal.hint += " Put anything that is not a fighter in double quotes."
            raise
        if target in targets:
            raise Refused(f"{names[target]} is named twice.")
        targets.append(target)
    if action.targets in ("one", "many") and not targets:
        raise Refused(f"{verb} needs a target.", usage)
    if words and not action.text:
        hint = f"{usage}, then dice as {next(iter(action.keys))}=..." if action.keys else usage
        raise Refused(f'{verb} has no use for "{joined(words)[:60]}".', hint)
    return tuple(targets), joined(words)
