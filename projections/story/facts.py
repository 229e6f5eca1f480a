"""What a phrase may speak of or depend on. All of it is read from the step."""

from collections import Counter
from collections.abc import Iterator, Sequence

from combat_es.model.data import Value
from combat_es.model.events import Resolved, Rolled
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from projections.story import health

Gathered = tuple[dict[str, Value], dict[str, tuple[str, ...]]]
Recurrence = dict[str, Value]
"""Whether an action follows on from earlier ones: the facts `continuing` and `again`."""

FINE_DIE = 20
"""On a die with fewer sides, every roll is near the number needed."""
NARROW, WIDE = 0.04, 0.4
"""Margins, as shares of the die's sides."""
LIGHT, HEAVY = 0.2, 0.5
"""Hurts, as shares of full health."""

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def of_action(state: State, step: Step, line: ActionLine) -> Gathered:
    facts, people = _facts_and_people(state, line.arguments, line.who, line.targets)
    weapon = line.weapon or state.get(line.who or "", "weapon")
    given = {"action": line.action, "text": line.text, "with": line.weapon, "weapon": weapon}
    if state.turn:
        people["due"] = (state.turn,)
    outcomes = [resolved for resolved in step.resolutions if resolved.outcome]
    stated = {name: value for name, value in given.items() if value}
    return _counts(outcomes) | _neighbours(outcomes, -1) | facts | stated, people


def of_outcomes(
    book: Rulebook, state: State, step: Step, is_brief: bool
) -> Iterator[tuple[Resolved, Gathered]]:
    """Each outcome with what is known of it. In a brief telling the blows have no ordinals."""
    outcomes = [resolved for resolved in step.resolutions if resolved.outcome]
    shared, line = _counts(outcomes), step.line
    actor, cause, is_group = None, {}, False
    if isinstance(line, ActionLine):
        shared["action"], actor = line.action, line.who
        shared |= {f"line:{name}": value for name, value in line.arguments.items()}
        is_group = len({each.who for each in outcomes}) > (2 if actor else 1)
        shared |= {"text": line.text} if line.text else {}
        cause = {"by": (str(by),)} if (by := actor or line.arguments.get("by")) else {}
    for place, (resolved, nth, repeats) in enumerate(
        zip(outcomes, _ordinals(outcomes), _repeats(outcomes), strict=True)
    ):
        whom = (resolved.whom,) if resolved.whom else ()
        details, people = _facts_and_people(state, resolved.details, resolved.who, whom)
        facts = shared | repeats | _neighbours(outcomes, place)
        if nth and not is_brief:
            facts["nth"] = facts[f"nth-{resolved.rule}"] = shared[f"nth-{resolved.rule}"] = nth
        fallen = [effect.who for effect in resolved.effects if effect.field == "out" and effect.new]
        facts |= {"actor": resolved.who == actor, "down": bool(fallen)}
        facts |= {"fallen": fallen[0]} if fallen else {}
        facts |= _hurt(book, state, resolved) | ({} if is_group else _margin(step, resolved))
        is_self_inflicted = cause.get("by") == (resolved.whom or resolved.who,)
        yield resolved, (facts | details, people if is_self_inflicted else people | cause)


def _ordinals(outcomes: Sequence[Resolved]) -> Iterator[str]:
    """For each: "first", "second" and so on, if its fighter meets its rule more than once."""
    deeds = [(resolved.rule, resolved.who) for resolved in outcomes]
    counting = {deed: iter(ORDINALS) for deed, count in Counter(deeds).items() if count > 1}
    return (next(counting[deed], "next") if deed in counting else "" for deed in deeds)


def _repeats(outcomes: Sequence[Resolved]) -> Iterator[dict[str, Value]]:
    """For each: `repeat` if one alike came earlier, or else their count and summed numbers."""
    groups: dict[object, list[Resolved]] = {}
    for resolved in outcomes:
        groups.setdefault((resolved.phrase_key, resolved.who, resolved.whom), []).append(resolved)
    for resolved in outcomes:
        alike = groups[resolved.phrase_key, resolved.who, resolved.whom]
        if resolved is not alike[0]:
            yield {"repeat": True}
            continue
        totals: dict[str, Value] = {
            f"total-{name}": sum(int(each.details[name]) for each in alike)
            for name in resolved.details
            if all(type(each.details.get(name)) is int for each in alike)
        }
        yield totals | {"times": len(alike)}


def _counts(outcomes: Sequence[Resolved]) -> dict[str, Value]:
    return dict(
        Counter(f"has:{name}" for each in outcomes for name in (each.rule, each.phrase_key))
    )


def _neighbours(outcomes: Sequence[Resolved], place: int) -> dict[str, Value]:
    places = (("after", place - 1), ("next", place + 1))
    return {name: outcomes[n].phrase_key for name, n in places if 0 <= n < len(outcomes)}


def _facts_and_people(
    state: State, values: dict[str, Value], who: str | None, whom: tuple[str, ...]
) -> Gathered:
    """The values as facts, and as people too where they are fighters' ids."""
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
    if check.is_automatic(check.rolls[0], check.passed[0]):
        return {}
    gap = abs(check.rolls[0] - check.needed.total)
    return {"narrow": gap <= NARROW * sides, "wide": gap >= WIDE * sides}


def _hurt(book: Rulebook, state: State, resolved: Resolved) -> dict[str, Value]:
    if not (hurt := next(health.hurts(book, state, resolved), None)):
        return {}
    entry = book.fields.get(book.health)
    full = state.get(hurt.who, entry.starts_as) if entry else None
    if not isinstance(full, int) or hurt.left is None:
        return {"unit": hurt.unit, "tally": hurt.left is None}
    return {
        "unit": hurt.unit,
        "light": 0 < hurt.lost <= LIGHT * full,
        "heavy": hurt.lost >= HEAVY * full,
        "emptied": hurt.left <= 0 < hurt.left + hurt.lost,
    }
