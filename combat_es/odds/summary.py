"""Turns a line's endings into the chances that are reported."""

from collections import defaultdict
from fractions import Fraction
from typing import Any

from combat_es.kit.common import HURTING
from combat_es.kit.system import System
from combat_es.model.data import Value
from combat_es.model.health import usual_health
from combat_es.model.odds import Case, Prospect, ValueChances
from combat_es.model.sheet import public_name, public_value
from combat_es.model.state import State, is_fighter
from combat_es.odds.base_table import HIT, HURT, TOTAL
from combat_es.odds.choices import ChoicePlan
from combat_es.odds.distribution import UNTOUCHED, RuleResults

NEVER = Fraction(0)


def summarise(
    system: System, before: State, endings: RuleResults[None], plan: ChoicePlan, samples: int
) -> Case:
    """The `Case` for one plan: each field that can change, and each fighter's prospects."""
    resolved = Fraction(sum(endings.ways), endings.out_of)
    chances = _chances(system, before, endings)
    names = _with_newcomers(before, chances)
    after: dict[str, dict[str, ValueChances]] = {}
    prospects: dict[str, Prospect] = {}
    for who in filter(is_fighter, names.fields):
        changing = {
            name: {public_value(system.book, names, field, v): p for v, p in values.items()}
            for field, values in sorted(chances.get(who, {}).items())
            if set(values) != {before.get(who, field)}
            and field != "name"
            and (name := public_name(system.book, names, field))
        }
        if changing:
            after[names.name(who)] = changing
        prospect = _prospect(system, names, who, chances)
        if prospect.hit or prospect.hurt or prospect.out:
            prospects[names.name(who)] = prospect
    choices = {key: names.name(choice) for key, choice in plan.made.items()}
    totals = chances.get(TOTAL, {}).get(TOTAL, {})
    return Case("", choices, 1 - resolved, after, prospects, samples, totals)


def loss(system: System, before: State, who: str, health: Value | None) -> int:
    """How far a fighter's health has moved. Some systems count it down, and others up."""
    was = before.get(who, _health(system, before, who))
    return abs(health - was) if isinstance(health, int) and isinstance(was, int) else 0


def _health(system: System, state: State, who: str) -> str:
    return system.health or usual_health(state.fields.get(who, ()))


def _chances(
    system: System, before: State, endings: RuleResults[None]
) -> dict[str, dict[str, ValueChances]]:
    """The values of every field that some path wrote, by owner."""
    chances: defaultdict[str, dict[str, ValueChances]] = defaultdict(dict)
    for (_, distribution), ways in zip(endings.branches, endings.ways, strict=True):
        for ref in distribution.refs:
            owner, field = ref
            if not (is_fighter(owner) or owner in (HIT, HURT, TOTAL)):
                continue
            if is_fighter(owner) and not public_name(system.book, before, field):
                continue
            fork = distribution.chances(ref)
            values: defaultdict[Any, int] = defaultdict(int)
            for value, share in zip(fork.branches, fork.ways, strict=True):
                values[before.get(owner, field) if value is UNTOUCHED else value] += share
            chances[owner][field] = {
                value: Fraction(values[value] * ways, fork.out_of * endings.out_of)
                for value in sorted(values, key=_sort_key)
            }
    return chances


def _sort_key(value: Value | None) -> tuple[bool, bool, Value]:
    return value is not None, isinstance(value, str), value or ("" if isinstance(value, str) else 0)


def _with_newcomers(before: State, chances: dict[str, dict[str, ValueChances]]) -> State:
    """The state with the name and side of each fighter whom the line adds."""
    newcomers = [who for who in chances if is_fighter(who) and who not in before.fields]
    state = before.copy() if newcomers else before
    for who in sorted(newcomers, key=lambda who: (len(who), who)):
        for field in ("name", "side"):
            state.put(who, field, next(iter(chances[who][field])))
    return state


def _prospect(
    system: System, before: State, who: str, chances: dict[str, dict[str, ValueChances]]
) -> Prospect:
    def chance(owner: str, field: str) -> Fraction:
        return chances.get(owner, {}).get(field, {}).get(True, NEVER)

    rules = [rule for rule in system.rules.values() if rule is not HURTING]
    healths = chances.get(who, {}).get(_health(system, before, who), {})
    losses = [(loss(system, before, who, health), p) for health, p in healths.items()]
    hurt = sum((p for lost, p in losses if lost), NEVER)
    return Prospect(
        side=str(before.get(who, "side")),
        hit=chance(HIT, who) if any(rule.hits for rule in rules) else None,
        hurt=chance(HURT, who) if any(rule.hurts for rule in rules) else hurt,
        out=NEVER if before.get(who, "out") else chance(who, "out"),
        loss=sum((lost * p for lost, p in losses), NEVER),
    )
