"""Finding every modifier to a named sum: from traits, conditions, house rules and the line."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any

from msgspec.structs import replace

from combat_es.kit.action import MOD
from combat_es.kit.common import CONDITION_TERMS, HOUSE_RULE
from combat_es.kit.fields import BaseField
from combat_es.kit.fighter import ArmedFighter, Fighter
from combat_es.kit.options import Options
from combat_es.kit.sums import Modifier, NamedSum, Situation
from combat_es.kit.traits import Trait
from combat_es.model.arithmetic import Term
from combat_es.model.conditions import TERMS, load_terms
from combat_es.model.data import Value
from combat_es.model.house_rules import load_ruling, ruling_field, stored_rulings
from combat_es.model.lines import ActionLine
from combat_es.model.modifiers import FieldTest, HouseRule, OneOff
from combat_es.model.rulebook import CONDITION
from combat_es.spelling import folded


class TraitIndex(dict[NamedSum, list[tuple[Trait, Modifier]]]):
    """A system's modifiers by the sum that they change, in the order declared."""

    def __init__(self, traits: Iterable[Trait]) -> None:
        self._traits = list(traits)

    def __missing__(self, named: NamedSum) -> list[tuple[Trait, Modifier]]:
        found = self[named] = [
            (trait, modifier)
            for trait in self._traits
            for modifier in trait.modifiers
            if any(named.is_reached_by(each.name) for each in modifier.sums)
        ]
        return found


class Gatherer:
    """Gathers modifiers during one line, and notes which of them had a bearing on it."""

    def __init__(
        self, traits: TraitIndex, fields: Mapping[str, BaseField[Any]], options: Options
    ) -> None:
        self._traits, self._fields, self._options = traits, fields, options
        self.line = ActionLine(None, "")
        self.used_one_offs: set[OneOff] = set()
        self.sources: set[str] = set()
        """The fields of the house rules that were applied."""

    def terms(
        self, named: NamedSum, who: Fighter, other: Fighter | None, tags: Collection[str], key: str
    ) -> list[Term]:
        terms = list(self._of_traits(named, who, other, tags))
        if stored := who.draft.get(who.id, TERMS):
            terms += _of_conditions(stored, named, who.id)
        if self._rulings:
            terms += self._of_house_rules(named, who, other)
        if self.line.one_offs:
            terms += self.one_offs(who, (key,) if key else named.keys, is_test=named.is_test)
        return negated(terms) if named.roll_over else terms

    def one_offs(
        self, who: Fighter | None, keys: Collection[str], *, is_test: bool
    ) -> Iterator[Term]:
        """The line's own modifiers to a roll of `who` under any of `keys`."""
        for each in self.line.one_offs:
            if each.who in (None, who and who.id) and (each.key in keys if each.key else is_test):
                self.used_one_offs.add(each)
                yield MOD.term("mod", each.value)

    def _of_traits(
        self, named: NamedSum, who: Fighter, other: Fighter | None, tags: Collection[str]
    ) -> Iterator[Term]:
        for trait, modifier in self._traits[named]:
            bearer, facing = (other, who) if modifier.against else (who, other)
            if bearer is None or (modifier.only and modifier.only not in tags):
                continue
            if not trait.is_on(bearer):
                continue
            value, depends_on = modifier.value, None
            if modifier.when or not isinstance(value, int):
                situation = Situation(bearer, facing, self._options, self.line.action, tags)
                if modifier.when and not modifier.when(situation):
                    continue
                value = value if isinstance(value, int) else value(situation)
                depends_on = facing.id if facing else None
            label, rule = modifier.label or str(trait), modifier.rule or trait.rule
            source = bearer.stored_name(trait.field_of(bearer))
            yield Term(label, value, rule.id, bearer.id, source=source, other=depends_on)

    @cached_property
    def _rulings(self) -> tuple[str, ...]:
        return tuple(stored_rulings(self._options.draft.state))

    def _of_house_rules(
        self, named: NamedSum, who: Fighter, other: Fighter | None
    ) -> Iterator[Term]:
        for rule, source, value in _house_rules_for(self._rulings, named):
            if rule.actions and self.line.action not in rule.actions:
                continue
            if self._passes(who, rule.own) and self._passes(other, rule.opponent):
                self.sources.add(source)
                owner = who.id if rule.own else None
                opponent = other.id if other and rule.opponent else None
                yield Term(rule.text, value, HOUSE_RULE.id, owner, source=source, other=opponent)

    def _passes(self, fighter: Fighter | None, tests: tuple[FieldTest, ...]) -> bool:
        for test in tests:
            if fighter is None:
                return False
            field = self._fields.get(test.field)
            is_list = field is not None and field.entry.is_list
            if not test.holds(_value(fighter, test.field, field), is_list=is_list):
                return False
        return True


def negated(terms: Iterable[Term]) -> list[Term]:
    return [replace(term, value=-term.value) for term in terms]


def _value(fighter: Fighter, name: str, field: BaseField[Any] | None) -> Value | None:
    """What a house rule sees of a field. Of weapons, it sees the one in use."""
    if name == "weapon" and isinstance(fighter, ArmedFighter):
        return fighter.wielded or None
    if name.startswith(CONDITION):
        borne = load_terms(fighter.draft.get(fighter.id, TERMS))
        return any(CONDITION + folded(terms.name) == name for terms in borne)
    return field.stored(fighter) if field else fighter.draft.get(fighter.id, name)


@lru_cache(maxsize=1024)
def _of_conditions(stored: Value, named: NamedSum, who: str) -> tuple[Term, ...]:
    return tuple(
        Term(
            terms.name, value, terms.rule or CONDITION_TERMS.id, who, source=CONDITION + terms.name
        )
        for terms in load_terms(stored)
        for name, value in terms.modifiers
        if named.is_reached_by(name)
    )


@lru_cache(maxsize=256)
def _house_rules_for(stored: tuple[str, ...], named: NamedSum) -> list[tuple[HouseRule, str, int]]:
    """The house rules that modify a sum, each with its field and what it adds."""
    return [
        (rule, ruling_field(rule.text), value)
        for rule in sorted(map(load_ruling, stored), key=lambda rule: folded(rule.text))
        for name, value in rule.modifiers.items()
        if named.is_reached_by(name)
    ]
