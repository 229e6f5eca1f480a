"""A rule system: its fighters, options, rules, actions and phrases, gathered in one object."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any

from combat_es.kit import common
from combat_es.kit.action import Action
from combat_es.kit.fields import BaseField
from combat_es.kit.fighter import Fighter
from combat_es.kit.options import Option, Options
from combat_es.kit.rule import Key, Rule
from combat_es.model.rulebook import Phrase, Rulebook, RuleEntry


def _nothing(*_: object) -> None:
    pass


class System:
    """`parts` are rules, actions, or modules, which give all those that they hold.

    Raise `version` whenever a rule would decide something differently. The three hooks:

    - `arrive(table, fighters)` follows an `add`, and may ask for `arrival_keys`.
    - `adjust(table, fighter, fields)` follows a `set` or a `remove`, with the fields it named.
    - `settle(table)` ends every step, for what follows from the state, such as who is due.

    With `any_action`, a verb that the system lacks is played as that action and any field is
    allowed. `ready_made` holds fighters' fields by name, as they would be typed after `add`.
    `instead` says what to type in place of a word that players know from other games.

    `terms_have_owners` promises that every term made from a fighter's fields names him as its
    owner. Without it, players see no ownerless term in an exchange with a hidden fighter.
    """

    def __init__(
        self,
        name: str,
        title: str,
        *,
        parts: Iterable[ModuleType | Rule | Action],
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
    ) -> None:
        self.name, self.title, self.version, self.credit = name, title, version, credit
        self.fighter_type, self.options_type = fighter, options
        self.phrases = {**common.PHRASES, **(phrases or {})}
        self.health, self.terms_have_owners = health, terms_have_owners
        self.arrive, self.adjust, self.settle = arrive, adjust, settle
        self.arrival_keys = {key.name: key for key in arrival_keys}
        self.any_action = any_action
        self.ready_made, self.instead = dict(ready_made or {}), dict(instead or {})

        found = list(_unpacked((*parts, common)))
        self.actions = {part.name: part for part in found if isinstance(part, Action)}
        self.rules = _by_id(part.rule if isinstance(part, Action) else part for part in found)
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

    def action(self, name: str) -> Action | None:
        return self.actions.get(name, self.any_action)

    @cached_property
    def book(self) -> Rulebook:
        keys = {key.name: key for action in self.actions.values() for key in action.keys.values()}
        keys |= self.arrival_keys | {common.FACES.name: common.FACES}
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
            actions={name: action.entry for name, action in self.actions.items()},
            phrases=self.phrases,
            health=self.health,
            terms_have_owners=self.terms_have_owners,
        )


def _unpacked(parts: Iterable[ModuleType | Rule | Action]) -> Iterator[Rule | Action]:
    for part in parts:
        inside = vars(part).values() if isinstance(part, ModuleType) else (part,)
        yield from (item for item in inside if isinstance(item, Rule | Action))


def _by_id(rules: Iterable[Rule]) -> dict[str, Rule]:
    by_id: dict[str, Rule] = {}
    for rule in rules:
        if by_id.setdefault(rule.id, rule) != rule:
            raise ValueError(f"Two different rules have the id {rule.id!r}.")
    return by_id
