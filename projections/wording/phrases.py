"""Steps and outcomes in plain words, from the phrases stored with the fight."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import assert_never

from combat_es.errors import listed
from combat_es.model import lines
from combat_es.model.data import Value, spelled
from combat_es.model.events import Resolved
from combat_es.model.modifiers import HouseRule
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.wording.pronouns import possessive
from projections.wording.words import capitalised, counted, owning

_SLOT = re.compile(r"\{(\w+)(?::([^{}]+))?\}('s\b)?")


def fill(template: str, slots: Mapping[str, Value]) -> str:
    """A slot that has no value, as when it is secret, reads as "some"."""

    def filled(slot: re.Match[str]) -> str:
        words = said(slots.get(slot[1]), slot[2])
        return owning(words) if slot[3] else words

    def said(value: Value | None, noun: str | None) -> str:
        if value is None and noun == "time":
            return "an untold number of times"
        if value is None:
            return counted(2, noun).replace("2", "some", 1) if noun else "(hidden)"
        if noun == "time" and value in (1, 2):
            return "once" if value == 1 else "twice"
        return counted(value, noun) if noun and isinstance(value, int) else spelled(value)

    return _SLOT.sub(filled, template)


def heading(book: Rulebook, state: State, step: Step) -> str:
    """What was declared. `state` is the one just after the step."""
    line = step.line
    match line:
        case lines.ActionLine():
            return _declared(book, state, line)
        case lines.FightLine():
            kept = f", with {roll_call(line.recruits)}" if line.recruits else ""
            return f"{line.name}, under {line.rules}{kept}"
        case lines.AddLine():
            # With no verb, as nothing says whether a name is one fighter's or a squad's.
            return f"Added: {roll_call(line.recruits)}"
        case lines.SetLine():
            was = next(
                (e.old for e in step.effects if (e.who, e.field) == (line.who, "name")), None
            )
            name = group(list(map(state.name, line.fighters)))
            return f"{was} is now called {name}" if was else f"The referee updates {name}"
        case lines.RemoveLine():
            return f"Removed: {group(list(map(state.name, line.fighters)))}"
        case lines.RulingLine():
            return f"Ruling: {ruling(line.options, line.rule, line.off)}"
        case lines.RollLine():
            return f"{state.name(line.who) if line.who else 'The referee'} rolls {line.dice}"
        case lines.NoteLine():
            return f"Note: {line.text}" if step.text else line.text
        case _:
            assert_never(line)


def _declared(book: Rulebook, state: State, line: lines.ActionLine) -> str:
    targets = group(list(map(state.name, line.targets)))
    if phrase := book.phrases.get(line.action) if book.action(line.action, line.who) else None:
        slots = {"who": state.name(line.who), "whom": targets, "their": possessive(state, line.who)}
        words = fill(phrase.plain, line.arguments | slots)
        if book.actions[line.action].common and (cause := line.arguments.get("by")):
            words += f", by {state.name(str(cause))}"
    else:
        actor = f"{state.name(line.who)}: " if line.who else ""
        terms = pairs(line.arguments | ({"mod": f"{line.mod:+}"} if line.mod else {}))
        words = " ".join(filter(None, (actor + line.action, targets, terms)))
    weapon = f" ({line.weapon})" if line.weapon else ""
    return words + weapon + (f' "{line.text}"' if line.text else "")


def slots(state: State, resolved: Resolved) -> dict[str, Value]:
    return resolved.details | {
        "who": state.name(resolved.who),
        "whom": state.name(resolved.whom),
        "their": possessive(state, resolved.who),
    }


def outcome(book: Rulebook, state: State, resolved: Resolved) -> str:
    """What a rule decided; empty for bookkeeping."""
    if not resolved.outcome:
        return ""
    if phrase := book.phrases.get(resolved.phrase_key):
        values = slots(state, resolved)
        if values.get("lost") == 1 and "field" in values:
            values["field"] = str(values["field"]).removesuffix("s")
        words = fill(phrase.plain, values)
        # A name keeps its own case, but "the referee" may begin a sentence.
        is_referees = resolved.who is None and phrase.plain.startswith("{who}")
        return capitalised(words) if is_referees else words
    subject = f"{state.name(resolved.who)}: " if resolved.who else ""
    return f"{subject}{resolved.rule} {resolved.outcome} {pairs(resolved.details)}".strip()


def ruling(options: Mapping[str, Value], rule: HouseRule | None, off: bool = False) -> str:
    """`fury=off`, or `"Big shields" parry+=10 if.offhand=shield`."""
    if rule is None:
        return pairs(options)
    from combat_es.language.writer import house_rule_terms

    terms = ["is withdrawn"] if off else house_rule_terms(rule)
    return " ".join(filter(None, (f'"{rule.text}"', *terms, pairs(options))))


def cause(book: Rulebook, state: State, step: Step, resolved: Resolved) -> str:
    """Why a resolution changed a field: its outcome, or else the reason on the line."""
    return outcome(book, state, resolved) or step.line.reason


def pairs(values: Mapping[str, Value | None]) -> str:
    return " ".join(f"{name}={spelled(value)}" for name, value in values.items())


def roll_call(recruits: tuple[lines.Recruit, ...]) -> str:
    return group([recruit.name for recruit in recruits])


def group(names: list[str]) -> str:
    """`Ann and Bo`. Three or more with no number missing between them are `Orc 1 to Orc 8`."""

    def run_of(place: int) -> tuple[str, int | None]:
        stem = names[place].rstrip("0123456789")
        number = names[place][len(stem) :]
        return stem, int(number) - place if number else None

    words: list[str] = []
    for _, places in groupby(range(len(names)), run_of):
        run = [names[place] for place in places]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(words, "and")
