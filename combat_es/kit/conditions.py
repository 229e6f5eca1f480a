"""Giving and ending conditions, and applying what they do each turn."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from combat_es import limits
from combat_es.kit.common import CALLED_TEST, CONDITION_TERMS, HEALING, HURTING, ONGOING
from combat_es.kit.dice import expression
from combat_es.kit.fighter import Fighter
from combat_es.kit.health import Harm
from combat_es.kit.rule import Rule
from combat_es.kit.sums import TESTS, NamedSum
from combat_es.kit.table import AnyTable
from combat_es.model.arithmetic import Sum, Term
from combat_es.model.conditions import TERMS, Terms, load_terms, store_terms
from combat_es.model.rulebook import CONDITION, ROUNDS
from combat_es.spelling import folded

COUNTS_FOR = "clock:counts-for"
"""On a fighter: the ids of others who were given a condition that counts his turns."""

_ADJECTIVE_ENDINGS = (
    *("ed", "ing", "en", "ous", "less", "ible", "afraid", "prone", "held", "blind", "deaf"),
    *("asleep", "on fire", "ablaze", "drunk", "sick", "slow", "stuck", "bound"),
)


def give(
    table: AnyTable,
    bearer: Fighter,
    name: str,
    *,
    rule: Rule | None = None,
    rounds: int | Sum | None = None,
    whose: Fighter | None = None,
    until: str = "",
    hurts: str = "",
    heals: str = "",
    ignore: Iterable[str] = (),
    modifiers: Mapping[NamedSum, int] | None = None,
) -> None:
    """Give a condition and say so. It replaces any of the same name.

    `name` is one of the system's conditions or any other. The keywords are those of the
    `condition` line. `rounds` may be a `Sum`, to show its dice. Its modifiers cite `rule`.
    """
    draft, flag = table.draft, table.system.conditions.get(name)
    if earlier := find(bearer, name):
        draft.forget_condition(bearer.id, earlier.name)
    terms = Terms(
        name,
        timed=rounds is not None,
        whose=whose.id if whose and whose is not bearer else None,
        until=until,
        hurts=hurts,
        heals=heals,
        ignore=tuple(sorted(ignore)),
        modifiers=tuple((named.name, value) for named, value in (modifiers or {}).items()),
        rule=rule.id if rule else "",
    )
    others = borne_by(bearer)
    limits.at_most(limits.CONDITIONS, len(others) + 1, "conditions on one fighter")
    if flag:
        flag.write(bearer, bearer.stored_name(flag), True)
    draft.put(bearer.id, CONDITION + name, True)
    draft.put(bearer.id, TERMS, store_terms((*others, terms)))
    if whose and terms.whose:
        draft.put(whose.id, COUNTS_FOR, ",".join(dict.fromkeys((*_counted(whose), bearer.id))))
    if rounds is None:
        table.resolve(CONDITION_TERMS, "given", bearer, **_naming(table, name))
        return
    left, working = (rounds.total, [rounds]) if isinstance(rounds, Sum) else (rounds, [])
    draft.put(bearer.id, ROUNDS + name, left)
    table.resolve(
        CONDITION_TERMS, "timed", bearer, None, *working, rounds=left, **_naming(table, name)
    )


def end(table: AnyTable, bearer: Fighter, name: str) -> bool:
    """End a condition and say so. Returns whether he had it."""
    flag, terms = table.system.conditions.get(name), find(bearer, name)
    if terms is None and not (flag and flag.stored(bearer)):
        return False
    name = terms.name if terms else name
    table.draft.forget_condition(bearer.id, name)
    if flag:
        flag.write(bearer, bearer.stored_name(flag), False)
    table.resolve(CONDITION_TERMS, "ended", bearer, **_naming(table, name))
    return True


def _naming(table: AnyTable, name: str) -> dict[str, Any]:
    """The details for a phrase. A story can say "was burning", but not "was lost hand"."""
    is_adjective = name in table.system.conditions or name.lower().endswith(_ADJECTIVE_ENDINGS)
    return {"condition": name, "adjective": is_adjective}


def borne_by(bearer: Fighter) -> tuple[Terms, ...]:
    """The terms of the conditions that a line or a rule has given him."""
    return load_terms(bearer.draft.get(bearer.id, TERMS))


def find(bearer: Fighter, name: str) -> Terms | None:
    return next((terms for terms in borne_by(bearer) if folded(terms.name) == folded(name)), None)


def passes_test(table: AnyTable, who: Fighter, field: str, mod: Term | None = None) -> bool:
    """Make the system's own test on a field, and say how it went."""
    tests = table.system.tests
    assert tests, "a line that needs a test is refused in a system that has none"
    label, value = tests.fields[field], table.system.fields[field].require(who, field)
    own = CALLED_TEST.term(label, value, who)
    needed = table.gather(TESTS, who, None, own, mod, tags=(field,), key=tests.keys[0])
    passed = tests.passes(table, who, field, needed)
    table.resolve(CALLED_TEST, "passed" if passed else "failed", who, field=label)
    return passed


def apply_ongoing(table: AnyTable, bearer: Fighter) -> None:
    """What his conditions do as his turn begins: first any test to end one, then its dice."""
    for terms in borne_by(bearer):
        if not (terms.until or terms.hurts or terms.heals):
            continue
        # An earlier one may have put him out, or ended or replaced this one.
        if bearer.out or terms not in borne_by(bearer):
            continue
        with table.scope(f"{bearer.id} {terms.name}"):
            if terms.until and passes_test(table, bearer, terms.until):
                end(table, bearer, terms.name)
            else:
                _hurt_and_heal(table, bearer, terms)


def _hurt_and_heal(table: AnyTable, bearer: Fighter, terms: Terms) -> None:
    health = table.system.harm

    def rolled(label: str, dice: str, rule: Rule) -> Sum:
        table.resolve(CONDITION_TERMS, "acts", bearer, **_naming(table, terms.name))
        parts = table.total(bearer, ONGOING, expression(dice), rule)
        named = (replace(part, source=CONDITION + terms.name) for part in parts)
        return Sum(label, tuple(named)).at_least(0, rule.id)

    if terms.hurts:
        amount = rolled("damage", terms.hurts, HURTING)
        health.hurt(table, bearer, Harm(amount, health.usual_location, frozenset(terms.ignore)))
    if terms.heals and not bearer.out:
        health.heal(table, bearer, rolled("healing", terms.heals, HEALING))


def counted_by(table: AnyTable, fighter: Fighter) -> list[tuple[Fighter, list[Terms]]]:
    """The timed conditions that count his turns, by bearer.

    One that counts the turns of someone who is out counts its bearer's instead.
    """
    found = []
    for bearer in (fighter, *map(table.fighter, _counted(fighter))):
        counted = [
            terms
            for terms in borne_by(bearer)
            if terms.timed and _counter(table, bearer, terms) == fighter.id
        ]
        if counted and not bearer.removed:
            found.append((bearer, counted))
    return found


def start_counting(table: AnyTable, bearer: Fighter, counted: list[Terms]) -> None:
    """Note that a turn has begun since these conditions were given."""
    if fresh := {terms.name for terms in counted if not terms.is_counting}:
        marked = (
            replace(terms, is_counting=True) if terms.name in fresh else terms
            for terms in borne_by(bearer)
        )
        table.draft.put(bearer.id, TERMS, store_terms(tuple(marked)))


def count_down(table: AnyTable, bearer: Fighter, counted: list[Terms]) -> None:
    """Take a round off each of these conditions that was given before this turn began."""
    for terms in counted:
        if not terms.is_counting:
            continue
        left = int(table.draft.get(bearer.id, ROUNDS + terms.name) or 0) - 1
        if left > 0:
            table.draft.put(bearer.id, ROUNDS + terms.name, left)
        else:
            end(table, bearer, terms.name)


def _counter(table: AnyTable, bearer: Fighter, terms: Terms) -> str:
    return terms.whose if terms.whose and not table.draft.get(terms.whose, "out") else bearer.id


def _counted(fighter: Fighter) -> list[str]:
    stored = fighter.draft.get(fighter.id, COUNTS_FOR)
    return str(stored).split(",") if stored else []
