"""What a phrase may speak of or depend on. All of it is read from the step."""

from combat_es.model.data import Value
from combat_es.model.events import Resolved, Rolled
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step

Gathered = tuple[dict[str, Value], dict[str, tuple[str, ...]]]

FINE_DIE = 20
"""On a die with fewer sides, every roll is near the number needed."""
NARROW, WIDE = 0.04, 0.4
"""Margins, as shares of the die's sides."""
LIGHT, HEAVY = 0.2, 0.5
"""Hurts, as shares of full health."""

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def of_action(state: State, line: ActionLine) -> Gathered:
    facts, people = _sorted_out(state, line.arguments, line.who, line.targets)
    weapon = line.weapon or state.get(line.who or "", "weapon")
    given = {"action": line.action, "text": line.text, "with": line.weapon, "weapon": weapon}
    if state.turn:
        people["due"] = (state.turn,)
    return facts | {name: value for name, value in given.items() if value}, people


def of_outcome(book: Rulebook, state: State, step: Step, resolved: Resolved) -> Gathered:
    whom = (resolved.whom,) if resolved.whom else ()
    facts, people = _sorted_out(state, resolved.details, resolved.who, whom)
    if isinstance(step.line, ActionLine):
        facts.setdefault("action", step.line.action)
    alike = [
        r
        for r in step.resolutions
        if r.outcome and (r.rule, r.who) == (resolved.rule, resolved.who)
    ]
    if len(alike) > 1:
        place = next(n for n, each in enumerate(alike) if each is resolved)
        facts.setdefault("nth", ORDINALS[place] if place < len(ORDINALS) else "next")
    is_down = any(effect.field == "out" and effect.new for effect in resolved.effects)
    return {"down": is_down} | _margin(step, resolved) | _hurt(
        book, state, resolved
    ) | facts, people


def _sorted_out(
    state: State, values: dict[str, Value], who: str | None, whom: tuple[str, ...]
) -> Gathered:
    """Values that are fighters' ids go with the people."""
    people: dict[str, tuple[str, ...]] = {
        name: (value,)
        for name, value in values.items()
        if isinstance(value, str) and is_fighter(value) and value in state.fields
    }
    if who:
        people |= {"who": (who,), "their": (who,)}
    if whom:
        people["whom"] = whom
    return dict(values), people


def _margin(step: Step, resolved: Resolved) -> dict[str, Value]:
    if len(resolved.checks) != 1:
        return {}
    (check,) = resolved.checks
    rolls = (event for event in step.happenings if isinstance(event, Rolled))
    sides = next((roll.sides for roll in rolls if roll.key == check.key), 0)
    if len(check.rolls) != 1 or not check.needed.terms or sides < FINE_DIE:
        return {}
    gap = check.rolls[0] - check.needed.total
    if check.passed[0] != (gap >= 0 if check.over else gap <= 0):
        # A roll that always passes or always fails has no margin.
        return {}
    return {"narrow": abs(gap) <= NARROW * sides, "wide": abs(gap) >= WIDE * sides}


def _hurt(book: Rulebook, state: State, resolved: Resolved) -> dict[str, Value]:
    entry = book.fields.get(book.health)
    for effect in resolved.effects:
        if entry and effect.field == book.health:
            old, new, full = effect.old, effect.new, state.get(effect.who, entry.starts_as)
            if isinstance(old, int) and isinstance(new, int) and isinstance(full, int):
                return {
                    "light": 0 < old - new <= LIGHT * full,
                    "heavy": old - new >= HEAVY * full,
                    "emptied": new <= 0 < old,
                    "left": new,
                }
    return {}
