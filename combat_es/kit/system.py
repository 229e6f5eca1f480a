"""A rule system: its fighters, options, rules, actions and phrases, gathered in one object."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from combat_es.kit import common, labels, validation
from combat_es.kit.action import Action
from combat_es.kit.clock import Schedule
from combat_es.kit.common_actions import SUCCEEDED, common_actions
from combat_es.kit.fields import BaseField, OptionalField
from combat_es.kit.fighter import Fighter
from combat_es.kit.gathering import TraitIndex
from combat_es.kit.gear import Armoury, Gear
from combat_es.kit.health import Health, Tests
from combat_es.kit.kinds import FLAG
from combat_es.kit.options import Option, Options
from combat_es.kit.rule import Key, Rule
from combat_es.kit.sums import TESTS, NamedSum
from combat_es.kit.traits import Condition, Defence, Trait
from combat_es.kit.turns import Combatant, PassingSchedule
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import ActionEntry, Phrase, Rulebook, RuleEntry
from combat_es.spelling import folded, unknown

if TYPE_CHECKING:
    from combat_es.kit.tactics import Tactics

SystemPart = Rule | Action | NamedSum | Trait | Defence
P = TypeVar("P")


def _nothing(*_: object) -> None:
    pass


class System:
    """A whole rule system. docs/writing-a-system.md describes every argument.

    `parts` are rules, actions, named sums, traits and defences, or modules, which give all those
    that they hold. Raise `version` whenever a rule would decide something differently. The hooks:

    - `arrive(table, fighters)` follows an `add`, and may ask for `arrival_keys`.
    - `adjust(table, fighter, fields)` follows a `set` or a `remove`, with the fields it named.
    - `settle(table)` ends every step, for what follows from the state.

    `schedule` says who acts when, `harm` how `hurt` and `heal` work, and `tests` how `test` does.
    `turn_keys` are those that the start or end of a turn may ask for, besides the kit's own.
    `tactics` is how the program fights; as `module:NAME`, it is imported only when it is needed.

    With `any_action`, a verb that the system lacks is played as that action and any field is
    allowed. `ready_made` holds fighters' fields by name, as they would be typed after `add`.
    `gear` is a function that returns the weapons and armour for `gear=`, by name.
    `instead` says what to type in place of a word that players know from other games.

    `terms_have_owners` promises that every term made from a fighter's fields names him as its
    owner. Without it, players see no ownerless term in an exchange with a hidden fighter.

    Building it checks the names in its declarations. A mistake is a warning, or if `strict` an
    error.
    """

    def __init__(
        self,
        name: str,
        title: str,
        *,
        parts: Iterable[ModuleType | SystemPart],
        version: int = 1,
        credit: str = "",
        fighter: type[Fighter] = Fighter,
        options: type[Options] = Options,
        phrases: Mapping[str, Phrase] | None = None,
        health: str = "",
        arrive: Callable[[Any, Any], None] = _nothing,
        arrival_keys: Sequence[Key] = (),
        adjust: Callable[[Any, Any, Sequence[str]], None] = _nothing,
        settle: Callable[[Any], None] = _nothing,
        any_action: Action | None = None,
        ready_made: Mapping[str, str] | None = None,
        instead: Mapping[str, str] | None = None,
        terms_have_owners: bool = False,
        schedule: Schedule | None = None,
        harm: Health | None = None,
        tests: Tests | None = None,
        turn_keys: Sequence[Key] = (),
        tactics: "Tactics[Any] | str | None" = None,
        strict: bool = False,
        gear: Callable[[], Mapping[str, Gear]] | None = None,
    ) -> None:
        self.name, self.title, self.version, self.credit = name, title, version, credit
        self.fighter_type, self.options_type = fighter, options
        self.own_phrases = dict(phrases or {})
        self.health, self.terms_have_owners = health, terms_have_owners
        self.arrive, self.adjust, self.settle = arrive, adjust, settle
        self.arrival_keys = {key.name: key for key in arrival_keys}
        self.any_action, self.tactics = any_action, tactics
        self.gear = Armoury(gear) if gear else None
        self.ready_made, self.instead = dict(ready_made or {}), dict(instead or {})
        usual = PassingSchedule if issubclass(fighter, Combatant) else Schedule
        self.schedule, self.harm, self.tests = schedule or usual(), harm or Health(), tests
        asked = (common.ONGOING, *self.harm.keys, *(tests.keys if tests else ()), *turn_keys)
        self._own_turn_keys = [key.name for key in turn_keys]
        self.turn_keys = {key.name: key for key in asked}

        self._collect_fields_and_options()
        found = list(_unpacked(parts))
        if any(isinstance(field.kind, labels.Labels) for field in self.fields.values()):
            self.arrive, self.adjust = labels.after_add(arrive), labels.after_set(adjust)
            found.append(labels.LABEL)
        self._collect_traits(found)
        self._collect_actions_and_rules(found)
        validation.report(self, validation.mistakes(self), fatal=strict)

    def _collect_fields_and_options(self) -> None:
        options, fighter = self.options_type, self.fighter_type
        self.options: dict[str, Option[Any]] = {}
        for option in options.declared():
            # A system's own option hides a common one of the same name.
            self.options.setdefault(option.name, option)
        declared = list(fighter.declared())
        self.fields: dict[str, BaseField[Any]] = {
            member.name: member for field in declared for member in field.members()
        }
        self.groups = {
            group: members
            for field in declared
            for group, members in field.groups().items()
            if group not in self.fields
        }
        if self.tests and SUCCEEDED not in self.fields:
            succeeded = OptionalField(FLAG, "Whether the last `test` was passed", role="passing")
            succeeded.name = SUCCEEDED
            self.fields[SUCCEEDED] = succeeded

    def _collect_traits(self, found: Sequence[SystemPart]) -> None:
        self.sums = {each.name: each for each in (*_only(NamedSum, found), TESTS)}
        self.names_sums = len(self.sums) > 1 or self.tests is not None
        self.defences = {each.name: each for each in _only(Defence, found)}
        self.conditions = {name: field for name, field in self.fields.items() if field.is_condition}
        flags = _only(Condition, self.conditions.values())
        self.lapsing = [flag for flag in flags if flag.until_next_turn]
        self.traits = [*(flag.trait for flag in flags), *_only(Trait, found)]
        self.trait_index = TraitIndex(self.traits)
        self.turn_traits = [each for each in self.traits if each.at_turn_start or each.at_turn_end]
        self.forbidders: dict[str, list[Trait]] = {}
        for trait in self.traits:
            for what in trait.forbids:
                self.forbidders.setdefault(what, []).append(trait)

    def _collect_actions_and_rules(self, found: Sequence[SystemPart]) -> None:
        """A system's own action, rule or phrase hides the kit's of the same name."""
        self.actions = {action.name: action for action in _only(Action, found)}
        own = [part.rule if isinstance(part, Action) else part for part in found]
        cited = [trait.rule for trait in self.traits if trait.is_cited]
        cited += [each.rule for trait in self.traits for each in trait.modifiers if each.rule]
        self.rules = _by_id((*_only(Rule, own), *(each.rule for each in _only(Trait, own)), *cited))
        hidden = set(self.actions)
        for action in common_actions(self.harm, self.tests, self.sums.values(), self.schedule):
            if self.actions.setdefault(action.name, action) is action:
                self.rules.setdefault(action.name, action.rule)
        for rule in _only(Rule, vars(common).values()):
            self.rules.setdefault(rule.id, rule)
        usual = {key: phrase for key, phrase in common.PHRASES.items() if key not in hidden}
        self.phrases = usual | self.own_phrases

    def action(self, name: str) -> Action | None:
        return self.actions.get(name, self.any_action)

    def action_of(self, line: ActionLine) -> Action | None:
        """The action that a line is played as. Where any verb goes, `Ann hurt Bo` is not `hurt`."""
        action = self.action(line.action)
        return self.any_action if line.who and action and action.by == "fight" else action

    def actions_in(self, tactics: str) -> tuple[str, ...]:
        """The names in a fighter's `tactics`. It refuses one that is no fighter's action."""
        names = tuple(filter(None, map(folded, tactics.split(","))))
        known = [each.name for each in self.actions.values() if each.by != "fight"]
        for name in names:
            if name not in (*known, "pass"):
                raise unknown("action", name, known)
        return names

    def keys_of(self, action: Action) -> Mapping[str, Key]:
        """All that a line of this action may ask for, at the start or end of a turn included."""
        if action.by == "fight" and action.name not in ("next", "round"):
            return action.keys
        keys = self.turn_keys
        if action.name == "next":
            # It may be played as one of these.
            for other in filter(None, map(self.actions.get, ("pass", "round"))):
                keys = keys | other.keys
        return action.keys | {name: key for name, key in keys.items() if name not in action.keys}

    def _entry_of(self, action: Action) -> ActionEntry:
        asked = (name for name in self._own_turn_keys if name in self.keys_of(action))
        return replace(action.entry, keys=tuple(dict.fromkeys((*action.keys, *asked))))

    @cached_property
    def book(self) -> Rulebook:
        own = (action for action in self.actions.values() if not action.is_common)
        keys = {name: key for action in own for name, key in action.keys.items()}
        keys |= self.arrival_keys | {common.FACES.name: common.FACES}
        for action in self.actions.values():
            for name, key in self.keys_of(action).items():
                keys.setdefault(name, key)
        return Rulebook(
            name=self.name,
            title=self.title,
            version=self.version,
            credit=self.credit,
            rules={id: RuleEntry(rule.summary, rule.origin) for id, rule in self.rules.items()},
            options={name: option.entry for name, option in self.options.items()},
            fields={name: field.entry for name, field in self.fields.items()},
            groups=self.groups,
            keys={name: key.entry for name, key in keys.items()},
            actions={name: self._entry_of(action) for name, action in self.actions.items()},
            phrases=self.phrases,
            health=self.health,
            terms_have_owners=self.terms_have_owners,
            sums={name: named.entry for name, named in self.sums.items()},
            traits={trait.full_name: trait.entry for trait in self.traits},
            defences={name: defence.entry for name, defence in self.defences.items()},
            turn_keys=tuple(self.turn_keys),
        )


def _only(kind: type[P], parts: Iterable[object]) -> list[P]:
    return list({id(part): part for part in parts if isinstance(part, kind)}.values())


def _unpacked(parts: Iterable[ModuleType | SystemPart]) -> Iterator[SystemPart]:
    for part in parts:
        inside = vars(part).values() if isinstance(part, ModuleType) else (part,)
        yield from (item for item in inside if isinstance(item, SystemPart))


def _by_id(rules: Iterable[Rule]) -> dict[str, Rule]:
    by_id: dict[str, Rule] = {}
    for rule in rules:
        if by_id.setdefault(rule.id, rule) != rule:
            raise ValueError(f"Two different rules have the id {rule.id!r}.")
    return by_id
