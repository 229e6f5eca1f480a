"""What a viewer may declare now, described well enough to draw buttons and forms for it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from combat_es import Actor, Forbidden
from combat_es.api.permissions import Permissions
from combat_es.completion.legality import Legality
from combat_es.kit.action import ORDINARY, Action, Offer
from combat_es.kit.draft import Draft
from combat_es.kit.fighter import ArmedFighter
from combat_es.kit.kinds import FLAG, NUMBER, TEXT, FighterName, Kind, Number, SomeOf
from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.conditions import conditions
from combat_es.model.data import Value, spelled
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Targets
from combat_es.model.state import State
from combat_es.spelling import folded


class Input(Struct, frozen=True):
    """Something that is given as `name=value`. With `choices`, it is one of those."""

    name: str
    summary: str
    accepts: str = ""
    choices: tuple[str, ...] = ()
    default: str = ""
    is_number: bool = False


class Control(Struct, frozen=True):
    """An action. `bare` is the input that it cannot do without, if it has one."""

    name: str
    summary: str
    cost: str
    targets: Targets
    takes_text: bool
    inputs: tuple[Input, ...]
    bare: Input | None = None
    offer: Offer = ORDINARY

    @property
    def is_aimed(self) -> bool:
        return self.targets in ("one", "many")

    @property
    def needs_nothing(self) -> bool:
        return self.targets == "none" and not (self.takes_text or self.inputs)


class ActionForm(Struct, frozen=True):
    """An action of one fighter's, with the ids of those whom it may name, likeliest first.

    `rulings` are what only the referee may add to any action.
    """

    control: Control
    targets: tuple[str, ...]
    rulings: tuple[Input, ...]


class Controls:
    """The controls of one actor in one state, which must hold nothing that he may not know.

    `legality` is that of the same state. Actors who know the same may share one.
    """

    def __init__(self, system: System, state: State, legality: Legality, actor: Actor) -> None:
        self._system, self._state, self._legality, self._actor = system, state, legality, actor

    def of_fighter(self, who: str) -> list[Control]:
        """The actions that the rules would accept from a fighter."""
        actions = self._system.actions.values() if self._can_act(who) else ()
        return [self._control(who, action) for action in actions if self._is_legal(who, action)]

    def of_fight(self) -> list[Control]:
        """The lines that name nobody, such as `start` and `next`."""
        plain = [
            action
            for action in self._system.actions.values()
            if action.by == "fight" and action.targets == "none"
            if self._may(ActionLine(None, action.name))
        ]
        return [self._control(None, each) for each in plain if self._legality.allows(None, each)]

    def upon(self, who: str) -> list[Control]:
        """The lines that are done to a fighter, such as `hurt` and `test`."""
        return [
            self._control(None, action)
            for action in self._system.actions.values()
            if action.targets == "group" and self._may(ActionLine(None, action.name, (who,)))
        ]

    def conditions(self, who: str) -> dict[str, bool]:
        """The conditions that may be given to a fighter or ended, and whether he has each."""
        if not self._may(ActionLine(None, "condition", (who,))):
            return {}
        usual = {name: self._state.get(who, name) is True for name in self._system.conditions}
        return usual | {each.name: True for each in conditions(self._state, who)}

    def form(self, who: str, name: str) -> ActionForm | None:
        """None if the fighter cannot take that action now."""
        action = self._system.actions.get(name)
        if not (action and self._can_act(who) and self._is_legal(who, action)):
            return None
        control = self._control(who, action)
        targets = () if action.targets == "none" else tuple(self._legality.targets(who, action))
        if action.offer.is_friendly:
            side = self._side(who)
            targets = tuple(sorted(targets, key=lambda each: self._side(each) != side))
        rulings = [
            *[input_of("mod", "A modifier to the test", NUMBER)] * bool(action.keys),
            input_of("secret", "Hide it from the players", FLAG),
            input_of("reason", "Why, for the record", TEXT),
        ]
        return ActionForm(control, targets, tuple(rulings) if self._actor.is_referee else ())

    def _control(self, who: str | None, action: Action) -> Control:
        names, listed = self._state.names.values(), action.entry.arguments
        inputs = {
            name: input_of(name, each.entry.summary, each.kind, each.default, names)
            for name, each in action.arguments.items()
            if name in listed and (self._actor.is_referee or not each.entry.referee)
        }
        fighter = self._system.fighter_type(Draft(self._state), who) if who else None
        if isinstance(fighter, ArmedFighter) and _has_choice_of_weapon(fighter, action):
            inputs["with"] = Input("with", "The weapon to use", choices=tuple(fighter.weapons))
        bare, cost = inputs.pop(action.bare, None), action.cost * action.cost.isalpha()
        summary, others = action.rule.summary, tuple(inputs.values())
        return Control(
            action.name, summary, cost, action.targets, action.text, others, bare, action.offer
        )

    def _side(self, who: str) -> str:
        return folded(str(self._state.get(who, "side")))

    def _can_act(self, who: str) -> bool:
        return self._may(ActionLine(who, "")) and not self._state.get(who, "out")

    def _is_legal(self, who: str, action: Action) -> bool:
        return action.by != "fight" and self._legality.allows(who, action)

    def _may(self, line: ActionLine) -> bool:
        if self._actor.is_referee:
            return True
        try:
            own = self._actor.own_fighters(self._state)
            Permissions(self._system.book, self._state, own).check_declaration(
                Declaration(line, "")
            )
        except Forbidden:
            return False
        return True


def _has_choice_of_weapon(fighter: ArmedFighter, action: Action) -> bool:
    """Bare hands are a choice only against someone."""
    unusable = () if action.targets in ("one", "many") else fighter.always_at_hand
    return bool(action.keys) and len({*fighter.weapons}.difference(unusable)) > 1


def input_of(
    name: str,
    summary: str,
    kind: Kind[Any],
    default: Value | None = None,
    fighters: Iterable[str] = (),
) -> Input:
    choices = tuple(fighters) if isinstance(kind, FighterName) else kind.suggestions
    return Input(
        name,
        summary,
        kind.accepts,
        () if isinstance(kind, SomeOf) else choices,
        "" if default in (None, "") else spelled(default),
        isinstance(kind, Number) and kind.least >= 0,
    )


def option_inputs(system: System) -> list[Input]:
    """The options that a `fight` line or a ruling may set."""
    return [
        input_of(name, each.entry.summary, each.kind, each.entry.readings[0])
        for name, each in system.options.items()
    ]


def field_inputs(system: System, *, profile_only: bool) -> list[Input]:
    """The fields that `add` and `set` take. A group, such as armour, comes before its members."""
    groups = {members[0]: group for group, members in reversed(system.groups.items())}
    found = []
    for name, field in system.fields.items():
        entry = field.entry
        if field.per_fighter or entry.role == "bookkeeping":
            continue
        if entry.role == "profile" or not profile_only:
            if name in groups:
                found.append(input_of(groups[name], f"{groups[name].capitalize()}", field.kind))
            kind = TEXT if entry.names_fighter else field.kind
            found.append(input_of(name, entry.summary, kind, entry.default))
    return found
