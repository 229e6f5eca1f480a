"""Reading `FIGHTER ACTION [TARGET] [key=value ...]`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from combat_es.errors import Refused, given_twice, listed
from combat_es.kit.action import Action
from combat_es.kit.fighter import ArmedFighter
from combat_es.kit.kinds import ANYTHING, FLAG, NAME, NUMBER
from combat_es.kit.naming_action import NamingAction
from combat_es.kit.rule import Key
from combat_es.kit.system import System
from combat_es.language.answers import Nameable, answers, key_name
from combat_es.language.names import fighter, leading_fighter
from combat_es.language.one_offs import is_one_off, merged, one_offs
from combat_es.language.verbs import actor_and_verb
from combat_es.language.who import leading_group
from combat_es.language.words import Pair, Word, Words, joined
from combat_es.model.conditions import conditions
from combat_es.model.data import Value, spelled
from combat_es.model.lines import ROLL_IT, ActionLine, Answer
from combat_es.model.modifiers import EVERY_TEST
from combat_es.model.state import State
from combat_es.spelling import candidates, exact, folded, unknown

REFEREE_WORDS = ("mod", "with", "force", "reason", "secret")


def action_line(system: System, state: State, typed: Words) -> tuple[ActionLine, list[Answer]]:
    cast = Nameable.of(state)
    who, verb, rest = actor_and_verb(system, state, typed.words, cast.names)
    action = system.action_of(ActionLine(who, verb))
    assert action, "the verb was checked"
    if isinstance(action, NamingAction) and _starts_with_name(rest, cast.names):
        targets, after = _targets(action, verb, rest[1:], state)
        typed.pairs.extend(_as_argument(action, word) for word in after)
        rest = rest[:1]
    else:
        targets, rest = _targets(action, verb, rest, state)
    text = joined(rest) if action.text else ""
    typed.pairs.extend(() if action.text else (_as_argument(action, word) for word in rest))
    return declared(system, state, cast, action, ActionLine(who, verb, targets, text), typed)


def declared(
    system: System, state: State, cast: Nameable, action: Action, line: ActionLine, typed: Words
) -> tuple[ActionLine, list[Answer]]:
    """The line with all that its pairs say, and the answers among them."""
    keys = system.keys_of(action)
    # Where any action goes, `with=` is one more thing to write down.
    is_any = action is system.any_action
    own = ("mod", "force") if is_any else ("mod", "with", "force")
    settings = {"with": None} | {name: typed.take(name) for name in own}
    if is_any and not _has_ongoing(state, line.who):
        keys = action.keys
    mods = [pair for pair in typed.pairs if is_one_off(pair) and not is_any]
    if len({pair.key for pair in mods}) < len(mods):
        raise given_twice(mods[-1].name)
    pairs = [pair for pair in typed.pairs if pair not in mods] if mods else typed.pairs
    arguments, found = arguments_and_answers(system, action, keys, cast, pairs)
    line = replace(
        line,
        arguments=arguments,
        weapon=weapon(system, settings["with"]),
        mod=modifier(system, action, settings["mod"]),
        force=excuse(settings["force"]),
        one_offs=merged((), [each for pair in mods for each in one_offs(keys, cast, pair)]),
    )
    return line, found


def _has_ongoing(state: State, who: str | None) -> bool:
    """Whether his turn could ask for `ongoing`. If not, that is a key like any other."""
    return any(each.terms.hurts or each.terms.heals for each in conditions(state, who or ""))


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
    system: System, action: Action, keys: Mapping[str, Key], cast: Nameable, pairs: Sequence[Pair]
) -> tuple[dict[str, Value], list[Answer]]:
    arguments: dict[str, Value] = {}
    found: list[Answer] = []
    for pair in pairs:
        is_key = key_name(pair) in keys
        # A word may be both, as in `test=ag test=35`.
        is_die = pair.value[:1].isdigit() or (action.is_common and folded(pair.value) == ROLL_IT)
        is_face = is_key and (pair.key in arguments or is_die)
        if pair.key in action.arguments and not is_face:
            if pair.key in arguments:
                raise given_twice(pair.key)
            argument = action.arguments[pair.key]
            arguments[pair.key] = (
                fighter(pair.value, cast.names)
                if argument.entry.names_fighter
                else argument.kind.read(pair.key, pair.value)
            )
        elif is_key:
            found += answers(keys, cast, pair)
        elif action is system.any_action and not pair.name.endswith(("+", "-")):
            earlier = f"{spelled(arguments[pair.key])}," if pair.key in arguments else ""
            arguments[pair.key] = ANYTHING.parse(earlier + pair.value)
        elif pair.key.endswith(("+", "-")) and f"{EVERY_TEST}+" in action.arguments:
            raise unknown("sum", pair.key[:-1], system.sums)
        elif f"{pair.key}+" in action.arguments:
            raise Refused(f"{pair.key} is a sum.", f"Write {pair.key}+=N or {pair.key}-=N.")
        else:
            known = [*action.keys, *action.entry.arguments, *REFEREE_WORDS]
            raise unknown("key", key_name(pair), list(dict.fromkeys(known)))
    return arguments, found


def _targets(
    action: Action, verb: str, words: Sequence[Word], state: State
) -> tuple[tuple[str, ...], Sequence[Word]]:
    """The targets, and the words after them."""
    names = state.nameable
    targets: list[str] = []
    most = {"none": 0, "many": len(names)}.get(action.targets, 1)
    may_be_text = action.text and action.targets == "optional"
    while words and len(targets) < most:
        if (targets or isinstance(action, NamingAction)) and _is_bare_argument(
            action, words[0], names
        ):
            break
        if may_be_text and words[0].quoted and not candidates(words[0].text, names):
            break
        try:
            target, words = leading_fighter(words, names)
        except Refused as refusal:
            if action.targets == "many" and (found := leading_group(words, state)):
                members, words = found
                targets += [each for each in members if each not in targets]
                continue
            if may_be_text:
                refusal.hint += " Put anything that is not a fighter in double quotes."
            raise
        if target in targets:
            raise Refused(f"{names[target]} is named twice.")
        targets.append(target)
    if action.targets in ("one", "many") and not targets:
        raise Refused(f"{verb} needs a target.", f"Write it like: {action.usage}")
    return tuple(targets), words


def _starts_with_name(words: Sequence[Word], names: Mapping[str, str]) -> bool:
    """Whether the first word names the spell or the like. An exported line has the target first."""
    if not words:
        return False
    if words[0].quoted:
        return len(words) == 1 or exact(words[0].text, names) is None
    return not candidates(words[0].text, names)


def _is_bare_argument(action: Action, word: Word, names: Mapping[str, str]) -> bool:
    typed = folded(word.text)
    is_argument = any(
        typed == name if each.kind is FLAG else typed in each.kind.suggestions
        for name, each in action.arguments.items()
    )
    return is_argument and not word.quoted and exact(typed, names) is None


def _as_argument(action: Action, word: Word) -> Pair:
    """A bare `charge` is `charge=yes`, and a bare `aggressive` is `kind=aggressive`."""
    typed, arguments = folded(word.text), action.arguments
    if typed in arguments and arguments[typed].kind is FLAG:
        return Pair(typed, "yes")
    takers = [name for name, argument in arguments.items() if typed in argument.kind.suggestions]
    if len(takers) == 1 and arguments[takers[0]].kind is not FLAG:
        return Pair(takers[0], typed)
    named = [f"{name}=..." for name in (*list(action.keys)[:1], *arguments)]
    raise Refused(
        f'{action.name} has no use for "{word.text[:60]}".',
        f"Write it like: {action.usage}" + (f", with {listed(named)}" if named else ""),
    )
