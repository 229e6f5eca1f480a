"""What each kind of line does, at any table."""

from collections.abc import Sequence
from contextlib import suppress
from typing import assert_never

from combat_es import limits
from combat_es.errors import Refused
from combat_es.kit import clock, common
from combat_es.kit.action import Act
from combat_es.kit.dice import expression
from combat_es.kit.fighter import ArmedFighter, Fighter
from combat_es.kit.kinds import FLAG
from combat_es.kit.newcomers import Newcomers
from combat_es.kit.rule import Rule
from combat_es.kit.system import System
from combat_es.kit.table import AnyTable
from combat_es.model import house_rules, lines
from combat_es.model.arithmetic import Sum
from combat_es.model.data import Value, spelled
from combat_es.model.modifiers import HouseRule
from combat_es.model.state import FIGHT, OPTIONS
from combat_es.model.unseen import is_unseen
from combat_es.spelling import find, folded, unknown


def play(table: AnyTable, system: System, line: lines.Line) -> None:
    rule = _follow(table, system, line)
    table.resolve(rule)
    system.settle(table)
    table.keep_time(system.schedule.settle)
    table.resolve(rule)


def _follow(table: AnyTable, system: System, line: lines.Line) -> Rule:
    """Do what the line says, and return the rule for any effects that are left over."""
    match line:
        case lines.ActionLine():
            return _act(table, system, line)
        case lines.FightLine():
            _set_options(table, line.options, common.OPENING)
            for rule in line.rulings:
                _rule_in_words(table, rule, off=False)
            table.resolve(common.RULING)
            return _add(table, system, line.recruits)
        case lines.AddLine():
            return _add(table, system, line.recruits)
        case lines.SetLine():
            return _set(table, system, line)
        case lines.RemoveLine():
            return _remove(table, system, line)
        case lines.RulingLine():
            if line.rule:
                _rule_in_words(table, line.rule, line.off)
            return _set_options(table, line.options, common.RULING)
        case lines.RollLine():
            return _roll(table, line)
        case lines.NoteLine():
            return common.SET
        case _:
            assert_never(line)


def _present(table: AnyTable, who: str) -> Fighter:
    fighter: Fighter = table.fighter(who)
    if fighter.removed:
        raise common.REMOVE.refuses(f"{fighter} has been removed from the fight.")
    return fighter


def _act(table: AnyTable, system: System, line: lines.ActionLine) -> Rule:
    action = system.action_of(line)
    if action is None:
        raise unknown("action", line.action, system.actions)
    table.gatherer.line = line
    # A squad's action goes on against those of its targets who are left, as after an amendment.
    is_squads = action.by not in ("fight", "fighter")
    left = [who for who in line.targets if is_squads and not _present(table, who).out]
    for who in filter(None, (line.who, *(left or line.targets))):
        if (fighter := _present(table, who)).out and action.targets != "group":
            raise common.OUT.refuses(
                f"{fighter} is out of the fight.", "If that is wrong, `undo`, or `set` out=no."
            )
    if line.who in line.targets and action is not system.any_action:
        raise action.rule.refuses(f"{table.fighter(line.targets[0])} cannot be their own target.")
    actor = table.fighter(line.who) if line.who else None
    if line.weapon:
        if not isinstance(actor, ArmedFighter):
            raise action.rule.refuses(f"{line.action} uses no weapon.", "Leave out with=.")
        carried = {weapon: weapon for weapon in actor.weapons}
        table.draft.wielded[actor.id] = find(line.weapon, carried, f"weapon of {actor}")
    if line.force:
        table.resolve(common.FORCE, "forced", actor, reason=line.force)
    is_open = not line.secret and action.name != "pass"
    if actor and is_open and is_unseen(system.book, table.draft.state, actor.id):
        table.draft.put(actor.id, "unseen", False)
    act = Act(line, table.fighter)
    with suppress(clock.ActionLost):
        if actor:
            clock.check_able(table, act, action.name)
            system.schedule.before(table, act)
        action.play(table, act)
        _warn_of_unused_one_offs(table, line)
    return action.rule


def _warn_of_unused_one_offs(table: AnyTable, line: lines.ActionLine) -> None:
    for each in line.one_offs:
        if each not in table.gatherer.used_one_offs:
            who = table.fighter(each.who) if each.who else None
            name = ".".join(filter(None, (who.typed if who else "", each.key, "mod")))
            table.warn(common.MOD, f"{name}= changed no roll in this step.", who)


def _rule_in_words(table: AnyTable, rule: HouseRule, off: bool) -> None:
    """Make a ruling, in place of any with the same words, or withdraw it."""
    state, field = table.draft.state, house_rules.ruling_field(rule.text)
    is_in_force = state.get(FIGHT, field) is not None
    if off and not is_in_force:
        raise unknown("ruling", rule.text, [each.text for each in house_rules.rulings(state)])
    if not is_in_force:
        limits.at_most(limits.RULINGS, len(house_rules.stored_rulings(state)) + 1, "rulings")
    table.draft.put(FIGHT, field, None if off else house_rules.store_ruling(rule))


def _set_options(table: AnyTable, options: dict[str, Value], rule: Rule) -> Rule:
    for name, value in options.items():
        table.draft.put(OPTIONS, name, value)
    table.resolve(rule)
    return rule


def _add(table: AnyTable, system: System, recruits: Sequence[lines.Recruit]) -> Rule:
    limits.at_most(limits.FIGHTERS, len(table.fighters) + len(recruits), "fighters in a fight")
    defaults = {
        name: field.default
        for name, field in system.fields.items()
        if field.default is not None and field.entry.role != "bookkeeping" and not field.per_fighter
    }
    taken = {folded(fighter.name) for fighter in table.fighters}
    given = {}
    for recruit in recruits:
        if folded(recruit.name) in taken:
            raise _name_taken(recruit.name)
        taken.add(folded(recruit.name))
        fighter = table.seat(recruit.id, recruit.name)
        for name, value in ({"side": recruit.name} | defaults | recruit.fields).items():
            table.draft.put(fighter.id, name, value)
        if isinstance(fighter, ArmedFighter) and not fighter.first_weapon:
            fighter.first_weapon = fighter.weapon
        _fill_starting_values(system, fighter)
        table.resolve(common.ADD, "", fighter)
        given[fighter] = tuple(recruit.fields)
    if given:
        system.arrive(table, Newcomers(given))
    return common.ADD


def _name_taken(name: str) -> Refused:
    return common.ADD.refuses(f"There is already a fighter called {name}.", "Choose another name.")


def _fill_starting_values(system: System, fighter: Fighter) -> None:
    draft = fighter.draft
    for name, field in system.fields.items():
        if field.entry.starts_as and draft.get(fighter.id, name) is None:
            draft.put(fighter.id, name, draft.get(fighter.id, field.entry.starts_as))


def _set(table: AnyTable, system: System, line: lines.SetLine) -> Rule:
    for who in line.fighters:
        _edit(table, system, _present(table, who), line.edits)
    return common.SET


def _edit(table: AnyTable, system: System, fighter: Fighter, edits: Sequence[lines.Edit]) -> None:
    for edit in edits:
        value = edit.value if edit.operator == "=" else _adjusted(system, fighter, edit)
        others = (other for other in table.fighters if other is not fighter)
        if edit.field == "name" and folded(str(value)) in (folded(each.name) for each in others):
            raise _name_taken(str(value))
        table.draft.put(fighter.id, edit.field, value)
        if not value:
            table.draft.forget_condition(fighter.id, edit.field)
    _fill_starting_values(system, fighter)
    table.resolve(common.SET, "", fighter)
    system.adjust(table, fighter, [edit.field for edit in edits])


def _adjusted(system: System, fighter: Fighter, edit: lines.Edit) -> Value:
    old = fighter.draft.get(fighter.id, edit.field)
    if not isinstance(old, int) or isinstance(old, bool):
        raise common.SET.refuses(
            f"{fighter}'s {edit.field} is {spelled(old)}, which is not a number.",
            f"Give it outright, with {edit.field}=.",
        )
    new = old + int(edit.value or 0) * (1 if edit.operator == "+=" else -1)
    limits.at_most(limits.NUMBER, abs(new), f"points of {edit.field}")
    field = system.fields.get(edit.field.rpartition(".")[2])
    if field is None or field.kind is FLAG:
        return new
    return field.kind.read(f"{fighter}'s {edit.field}", str(new))


def _remove(table: AnyTable, system: System, line: lines.RemoveLine) -> Rule:
    for who in line.fighters:
        fighter = _present(table, who)
        fighter.out = fighter.removed = True
        table.resolve(common.REMOVE, "", fighter)
        system.adjust(table, fighter, ["out"])
    return common.REMOVE


def _roll(table: AnyTable, line: lines.RollLine) -> Rule:
    who = _present(table, line.who) if line.who else None
    dice = expression(line.dice, d66=line.d66)
    terms = table.total(who, common.FACES, dice, common.FREE_ROLL)
    total = Sum("total", tuple(terms))
    table.resolve(common.FREE_ROLL, "rolled", who, None, total, total=total.total)
    return common.FREE_ROLL
