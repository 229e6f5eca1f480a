"""The lines that the kit gives to every system: hurt, heal, test, condition, next and round.

They are ordinary actions with no actor. Their arguments depend on the system, so each system gets
its own copies.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from combat_es.errors import listed
from combat_es.kit import conditions
from combat_es.kit.action import Act, Action, Argument
from combat_es.kit.bounds import bounds
from combat_es.kit.clock import Schedule
from combat_es.kit.common import CALLED_TEST, CONDITION_TERMS, HEALING, HURTING, OUT
from combat_es.kit.dice import D100, Expression
from combat_es.kit.fighter import Fighter
from combat_es.kit.health import Harm, Health, Tests
from combat_es.kit.kinds import COUNT, DICE, FIGHTER, FLAG, NAME, Kind, OneOf, SomeOf
from combat_es.kit.rule import Key, Rule
from combat_es.kit.sums import NamedSum
from combat_es.kit.table import AnyTable
from combat_es.model.arithmetic import Sum, Term
from combat_es.model.rulebook import ActionEntry
from combat_es.spelling import folded, quote

DAMAGE = Key("damage", "damage")
HEALED = Key("healing", "the healing")
DURATION = Key("duration", "the rounds that a condition lasts")
LOCATION = Key("location", "the hit location", sides=100)

SUCCEEDED = "succeeded"
USUAL_PROTECTIONS = ("armour", "toughness")


def _referees(name: str, kind: Kind[Any], summary: str, default: Any = None) -> Argument[Any]:
    return Argument(name, kind, summary, default, referee=True)


AMOUNT = _referees("amount", DICE, "How much: a number, or dice")
BY = _referees("by", FIGHTER, "Who caused it")
EACH = _referees("each", FLAG, "Roll for each fighter, and not once for all", False)
CONDITION_NAME = _referees("name", NAME, "The condition: one of the system's, or any name")
OFF = _referees("off", FLAG, "Ends the condition", False)
FAIL = _referees("fail", NAME, "A condition for those who fail")
ROUNDS = _referees("rounds", DICE, "How many of the bearer's turns the condition lasts")
WHOSE = _referees("whose", FIGHTER, "Count this fighter's turns, and not the bearer's")
HURTS = _referees("hurts", DICE, "Damage as each of the bearer's turns begins")
HEALS = _referees("heals", DICE, "Healing as each of the bearer's turns begins")


class CommonAction(Action):
    """An action that the kit supplies. Its `SUM+` and `SUM-` arguments are too many to list."""

    is_common = True

    def __init__(self, name: str, summary: str, **how: Any) -> None:
        super().__init__(name, summary, "program", by="fight", **how)

    @property
    def entry(self) -> ActionEntry:
        entry = super().entry
        shown = {name: each for name, each in entry.arguments.items() if name[-1] not in "+-"}
        return replace(entry, arguments=shown, common=True, summary=self.rule.summary)


def common_actions(
    health: Health, tests: Tests | None, sums: Iterable[NamedSum], schedule: Schedule
) -> Iterator[Action]:
    """The common lines of one system."""
    protections = SomeOf(*dict.fromkeys((*USUAL_PROTECTIONS, *health.protections)))
    ignore = _referees("ignore", protections, "What gives no protection", "")
    place = [_referees("location", OneOf(*health.locations), "Where it lands; or a d100, or roll")]
    place = place if health.locations else []
    terms = [ROUNDS, WHOSE, HURTS, HEALS, ignore]
    if tests:
        terms.append(_referees("until", OneOf(*tests.fields), "A test each turn, which ends it"))
    terms += [_referees(each.name + sign, COUNT, "") for each in sums for sign in "+-"]

    yield CommonAction(
        "hurt",
        "Damage from no weapon, such as a fall or a spell.",
        targets="group",
        bare=AMOUNT.name,
        keys=(DAMAGE, *([LOCATION] if place else []), *health.keys),
        arguments=(AMOUNT, *place, ignore, BY, EACH),
    )(_hurt)
    yield CommonAction(
        "heal",
        "Gives back health, never beyond full. It does not bring back one who is out.",
        targets="group",
        bare=AMOUNT.name,
        keys=[HEALED],
        arguments=(AMOUNT, BY, EACH),
    )(_heal)
    if tests:
        tested = Argument("field", OneOf(*tests.fields), "The characteristic to test")
        yield CommonAction(
            "test",
            "The system's own test, free and out of turn. It sets `succeeded`.",
            targets="group",
            bare=tested.name,
            keys=(*tests.keys, DURATION),
            arguments=(tested, FAIL, EACH, *terms),
        )(_test)
    yield CommonAction(
        "condition",
        "Gives a condition, or with `off` ends it. SUM+=N or SUM-=N modifies the bearer's sums.",
        targets="group",
        bare=CONDITION_NAME.name,
        keys=[DURATION],
        arguments=(CONDITION_NAME, OFF, EACH, *terms),
    )(_condition)
    yield CommonAction("next", "Ends the turn of whoever is due; with no turns, the round.")(
        schedule.next
    )
    if schedule.has_round_line:
        yield CommonAction("round", "Begins the next round.")(
            lambda table, act: schedule.new_round(table)
        )


def _given(table: AnyTable, act: Act[Any], name: str) -> Any:
    """An argument that depends on the system, or None if this one lacks it."""
    argument = table.system.actions[act.line.action].arguments.get(name)
    return act.get(argument) if argument else None


def _ignored(table: AnyTable, act: Act[Any]) -> frozenset[str]:
    ignored: frozenset[str] = _given(table, act, "ignore")
    for what in sorted(ignored.difference(table.system.harm.protections)):
        table.warn(HURTING, f"ignore={what} has no effect: here it stops no damage anyway.")
    return ignored


def _not_out(act: Act[Any]) -> list[Fighter]:
    if standing := [each for each in act.targets if not each.out]:
        return standing
    verb = "is" if len(act.targets) == 1 else "are"
    raise OUT.refuses(
        f"{listed(act.targets, 'and')} {verb} out of the fight.",
        "If that is wrong, `undo`, or `set` out=no.",
    )


def _cause(table: AnyTable, act: Act[Any]) -> Fighter | None:
    return table.fighter(who) if (who := act.get(BY)) else None


def _shares(
    table: AnyTable, act: Act[Any], fighters: Sequence[Fighter], roll: Callable[[Any], Any]
) -> Iterator[tuple[Fighter, Any]]:
    """Each fighter with what `roll(roller)` gives: once for all, or with `each` once for each.

    The roller is whoever caused it, else the one fighter it is for, else the referee.
    The caller's work on each fighter runs in a scope of his own, so that no die slides to another.
    """
    cause, is_each = _cause(table, act), act[EACH]
    sole = fighters[0] if len(act.targets) == 1 else None
    shared = None if is_each else roll(cause or sole)
    for fighter in fighters:
        with table.scope(fighter.id if len(act.targets) > 1 else ""):
            yield fighter, roll(cause or fighter) if is_each else shared


def _rolled(
    table: AnyTable, who: Fighter | None, key: Key, dice: Expression, rule: Rule, least: int
) -> Sum:
    if bounds(dice)[1] < least:
        raise rule.refuses(
            f"The {key.name} cannot be {dice}.", f"Give a number or dice of {least} or more."
        )
    terms: list[Term] = table.total(who, key, dice, rule)
    terms += table.one_offs(who, key)
    return Sum(key.name, tuple(terms)).at_least(least, rule.id)


def _hurt(table: AnyTable, act: Act[Any]) -> None:
    act.refuse_mod()
    health, victims, cause = table.system.harm, _not_out(act), _cause(table, act)
    ignored = _ignored(table, act)
    for victim in victims:
        health.field_of(table, victim)

    def roll(who: Fighter | None) -> Harm:
        location = _given(table, act, "location") or health.usual_location
        if health.locations and table.is_answered(who, LOCATION):
            location = table.roll(who, LOCATION, D100, lambda faces: health.locate(table, faces[0]))
        return Harm(_rolled(table, who, DAMAGE, act[AMOUNT], HURTING, 0), location, ignored, cause)

    for victim, harm in _shares(table, act, victims, roll):
        health.hurt(table, victim, harm)


def _heal(table: AnyTable, act: Act[Any]) -> None:
    act.refuse_mod()
    health, patients = table.system.harm, [each for each in act.targets if not each.out]
    for fighter in act.targets:
        health.field_of(table, fighter)
        if fighter.out:
            table.resolve(HEALING, "out", fighter)
            table.warn(HEALING, f"To bring {fighter} back: set {fighter.typed} out=no", fighter)
    if not patients:
        return

    def roll(who: Fighter | None) -> Sum:
        return _rolled(table, who, HEALED, act[AMOUNT], HEALING, 0)

    for patient, amount in _shares(table, act, patients, roll):
        health.heal(table, patient, amount)


def _test(table: AnyTable, act: Act[Any]) -> None:
    field, failed = act[table.system.actions["test"].arguments["field"]], []
    assert table.system.tests, "only a system with a test has the line"
    for fighter, passed in table.system.tests.results(
        table, _not_out(act), field, lambda who: conditions.passes_test(table, who, field, act.mod)
    ):
        table.draft.put(fighter.id, SUCCEEDED, passed)
        table.resolve(CALLED_TEST, "", fighter)
        failed += [] if passed else [fighter]
    if name := act.get(FAIL):
        _give(table, act, failed, name)
    elif needless := sorted(act.line.arguments.keys() - {"field"}):
        raise CALLED_TEST.refuses(
            f"{needless[0]}= is for a condition, and the test gives none.", "Add fail=NAME."
        )


def _condition(table: AnyTable, act: Act[Any]) -> None:
    act.refuse_mod()
    if not act[OFF]:
        _give(table, act, act.targets, act[CONDITION_NAME])
        return
    if extra := sorted(act.line.arguments.keys() - {OFF.name, CONDITION_NAME.name}):
        raise CONDITION_TERMS.refuses(f"`off` takes no {extra[0]}=.", "Leave out one of them.")
    name = _own_spelling(table, act[CONDITION_NAME])
    for fighter in act.targets:
        if conditions.end(table, fighter, name):
            _follow(table, fighter, name)
        elif len(act.targets) == 1:
            has = listed((terms.name for terms in conditions.borne_by(fighter)), "and")
            others = f" {fighter} has {has}." if has else ""
            table.warn(CONDITION_TERMS, f"{fighter} has no condition {name}.{others}", fighter)


def _give(table: AnyTable, act: Act[Any], bearers: Sequence[Fighter], typed: str) -> None:
    name, dice, whose = _own_spelling(table, typed), act.get(ROUNDS), act.get(WHOSE)
    hurts, heals, ignored = act.get(HURTS), act.get(HEALS), _ignored(table, act)
    until = _given(table, act, "until")
    _check_name(table, act.targets, name)
    if whose and dice is None:
        raise CONDITION_TERMS.refuses("whose= says whose turns rounds= counts.", "Add rounds=N.")
    if ignored and hurts is None:
        raise CONDITION_TERMS.refuses("ignore= is for the damage of hurts=.", "Add hurts=DICE.")
    for bearer in bearers if hurts or heals else ():
        table.system.harm.field_of(table, bearer)
    modifiers = {
        named: value
        for named in table.system.sums.values()
        if (value := _added_to(table, act, named))
    }

    def roll(who: Fighter | None) -> Sum | None:
        return dice and _rolled(table, who, DURATION, dice, CONDITION_TERMS, 1)

    for bearer, rounds in _shares(table, act, bearers, roll) if bearers else ():
        conditions.give(
            table,
            bearer,
            name,
            rounds=rounds.total if dice and not dice.has_dice else rounds,
            whose=table.fighter(whose) if whose else None,
            until=until or "",
            hurts=str(hurts or ""),
            heals=str(heals or ""),
            ignore=ignored,
            modifiers=modifiers,
        )
        _follow(table, bearer, name)


def _added_to(table: AnyTable, act: Act[Any], named: NamedSum) -> int:
    more, less = (_given(table, act, named.name + sign) or 0 for sign in "+-")
    return int(more - less)


def _follow(table: AnyTable, bearer: Fighter, name: str) -> None:
    """A change to one of the system's own flags has the same consequences as a `set`."""
    if name in table.system.conditions:
        table.system.adjust(table, bearer, [name])


def _own_spelling(table: AnyTable, typed: str) -> str:
    """The name of the system's condition that was typed, or else the text as it is."""
    name = _as_field(typed)
    return name if name in table.system.conditions else typed


def _as_field(name: str) -> str:
    return folded(name).replace(" ", "-").replace("_", "-")


def _check_name(table: AnyTable, bearers: Sequence[Fighter], name: str) -> None:
    """Refuse the name of a field that is no condition, and point out a near miss of one that is."""
    system, field = table.system, _as_field(name)
    if name in system.conditions:
        return
    declared = system.fields.get(field)
    is_field = field in system.groups or (declared and declared.entry.role != "bookkeeping")
    if is_field or any(table.draft.get(each.id, field) is not None for each in bearers):
        raise CONDITION_TERMS.refuses(
            f"{field} is a field, not a condition.",
            f"Use `set {bearers[0].typed} {quote(field)}=...`, or choose another name.",
        )
    if system.conditions:
        from difflib import get_close_matches

        for near in get_close_matches(field, system.conditions, n=1, cutoff=0.75):
            table.warn(
                CONDITION_TERMS,
                f"{name} is not one of {system.name}'s conditions, so it does only what the line "
                f"says. If you meant {near}, `undo` and give that.",
            )
