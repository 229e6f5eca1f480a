"""Reading a `ruling` line: a change of options, a precedent in words, or a house rule."""

import re
from collections.abc import Iterable, Iterator, Sequence

from combat_es import limits
from combat_es.errors import Refused, given_twice
from combat_es.kit.kinds import COUNT, NAME
from combat_es.kit.system import System
from combat_es.language import assignments
from combat_es.language.words import Pair, Words, joined
from combat_es.model.lines import ActionLine, RulingLine
from combat_es.model.modifiers import FieldTest, HouseRule
from combat_es.model.rulebook import CONDITION
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import folded, one_of

EXAMPLE = 'ruling "Big shields" parry+=10 if.offhand=shield'


def is_ruling(text: str) -> bool:
    """Whether a CHANGE is a whole `ruling` line."""
    return bool(re.match(r"\s*ruling\s+[^=\s]", text, re.IGNORECASE))


def ruling_line(system: System, state: State, earlier: Sequence[Step], typed: Words) -> RulingLine:
    """Where it only changes options, any words are its `reason`."""
    raised_by, words = _raised_by(earlier, typed.take("step")), typed.words[1:]
    terms = [pair for pair in typed.pairs if _is_term(system, pair)]
    options = assignments.options(system, [pair for pair in typed.pairs if pair not in terms])
    if options and not terms:
        return RulingLine(options, raised_by, reason=joined(words))
    text, off = words_of(typed)
    if not text:
        raise Refused(
            "A house rule needs a name." if terms else "A ruling needs an option, or some words.",
            f'Write it like: ruling OPTION=VALUE reason="why", or: {EXAMPLE}',
        )
    limits.at_most(limits.RULING_CHARACTERS, len(text), "characters in a ruling")
    if off and terms:
        raise Refused(f"`off` takes no {terms[0].name}=.", "Leave out one of them.")
    return RulingLine(options, raised_by, _house_rule(system, state, text, terms), off)


def words_of(typed: Words) -> tuple[str, bool]:
    """A ruling's text, and whether `off` follows it."""
    words = typed.words[1:]
    off = len(words) > 1 and folded(words[-1].raw) == "off"
    return " ".join(joined(words[:-1] if off else words).split()), off


def _raised_by(earlier: Sequence[Step], named: str | None) -> int | None:
    if named is None:
        exchanges = (step for step in reversed(earlier) if isinstance(step.line, ActionLine))
        return next((step.number for step in exchanges), None)
    number = int(COUNT.read("step", named))
    if all(step.number != number for step in earlier):
        raise Refused(f"There is no step {number} on the timeline.", code="unknown-step")
    return number


def _is_term(system: System, pair: Pair) -> bool:
    key = pair.key
    is_shaped_so = key == "on" or key.endswith(("+", "-")) or key.startswith(("if.", "vs."))
    if key in system.sums and key not in system.options:
        raise Refused(f"{key} is a sum, which a ruling adds to.", f"Write {key}+=N or {key}-=N.")
    return is_shaped_so and key not in system.options


def _house_rule(system: System, state: State, text: str, terms: Sequence[Pair]) -> HouseRule:
    modifiers: dict[str, int] = {}
    for pair in (pair for pair in terms if pair.key.endswith(("+", "-"))):
        name, sign = one_of(pair.key[:-1], system.sums, "sum"), pair.key[-1]
        if name in modifiers:
            raise given_twice(name + sign)
        modifiers[name] = int(COUNT.read(pair.key, pair.value)) * (1 if sign == "+" else -1)
    if terms and not modifiers:
        raise Refused(
            f"{terms[0].name}= says when a modifier applies, and there is none.",
            f"Write it like: {EXAMPLE}",
        )
    own, opponent = (tuple(_tests(system, state, terms, prefix)) for prefix in ("if.", "vs."))
    listed = (word for pair in terms if pair.key == "on" for word in pair.value.split(","))
    actions = dict.fromkeys(_action(system, word) for word in listed)
    return HouseRule(text, modifiers, own, opponent, tuple(actions))


def _action(system: System, typed: str) -> str:
    if system.any_action:
        return str(NAME.read("on", folded(typed)))
    return one_of(folded(typed).replace(" ", "-"), system.actions, "action")


def _tests(system: System, state: State, terms: Iterable[Pair], prefix: str) -> Iterator[FieldTest]:
    """`if.condition=NAME` asks for one of the table's own conditions."""
    for term in (term for term in terms if term.key.startswith(prefix)):
        pair = Pair(term.name[len(prefix) :], term.value)
        if pair.key == "condition" and pair.key not in system.fields:
            name = folded(str(NAME.read(term.key, pair.value)))
            flag = name.replace(" ", "-")
            yield FieldTest(flag if flag in system.conditions else CONDITION + name)
            continue
        for edit in assignments.edits(system, state.nameable, [pair], is_check=True):
            field = system.fields.get(edit.field)
            if (field and field.entry.names_fighter) or ".#" in edit.field:
                raise Refused(
                    f"{term.key} names a fighter, so no other fight could use the rule.",
                    "Give that fighter a condition with the modifier instead.",
                )
            yield FieldTest(edit.field, edit.value)
