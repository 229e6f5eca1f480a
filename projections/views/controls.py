"""What a viewer may declare now, described well enough to draw buttons and forms for it."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from combat_es import Actor, Forbidden
from combat_es.api.permissions import Permissions
from combat_es.completion.legality import Legality
from combat_es.kit.action import ORDINARY, Action, Offer
from combat_es.kit.draft import Draft
from combat_es.kit.fighter import ArmedFighter, Fighter
from combat_es.kit.kinds import FLAG, NUMBER, TEXT, FighterName, Kind, Number, SomeOf
from combat_es.kit.system import System
from combat_es.language.statements import Declaration
from combat_es.model.conditions import conditions
from combat_es.model.data import Value, spelled
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Targets
from combat_es.model.state import State
from combat_es.model.unseen import flags_apply

USUAL_VERBS = ("attack", "shoot", "move", "dodge")
"""What is offered in a system that takes any verb."""


class Input(Struct, frozen=True):
    """Something that is given as `name=value`. With `choices`, it is one of those.

    A field `is_statistic` if it is one of the few that a stat block or the board shows.
    """

    name: str
    summary: str
    accepts: str = ""
    choices: tuple[str, ...] = ()
    default: str = ""
    is_number: bool = False
    is_statistic: bool = False

    @property
    def is_tick(self) -> bool:
        """Whether it is a flag that is off unless given."""
        return self.choices == FLAG.suggestions and self.default in ("", "no")


class Control(Struct, frozen=True):
    """An action.

    Attributes:
        bare: The input that it cannot do without, if it has one.
        answers: The usual answers for its text.
        other_weapons: Those that suit it, if the one in hand does not.
        lacks_enemy: It is meant for an enemy, but only an ally is in reach.
    """

    name: str
    summary: str
    cost: str
    targets: Targets
    takes_text: bool
    inputs: tuple[Input, ...]
    bare: Input | None = None
    offer: Offer = ORDINARY
    answers: tuple[str, ...] = ()
    other_weapons: tuple[str, ...] = ()
    lacks_enemy: bool = False

    @property
    def rank(self) -> int:
        """Specialties are first, then what takes a target. What is of no use just now is last."""
        if self.lacks_enemy:
            return 4
        if self.other_weapons:
            return 3
        return 0 if self.offer.specialty else 1 if self.targets != "none" else 2

    @property
    def is_aimed(self) -> bool:
        return self.targets in ("one", "many")

    @property
    def needs_nothing(self) -> bool:
        return self.targets == "none" and not (self.takes_text or self.inputs or self.other_weapons)


class ActionForm(Struct, frozen=True):
    """An action of one fighter's, with the ids of those whom it may name.

    `unlikely` are the targets that are seldom meant, such as allies for an attack.
    `rulings` are what only the referee may add to any action.
    """

    control: Control
    targets: tuple[str, ...]
    unlikely: tuple[str, ...]
    rulings: tuple[Input, ...]


class Controls:
    """The controls of one actor in one state, which must hold nothing that he may not know.

    `legality` is that of the same state. Actors who know the same may share one.
    """

    def __init__(self, system: System, state: State, legality: Legality, actor: Actor) -> None:
        self._system, self._state, self._legality, self._actor = system, state, legality, actor

    def of_fighter(self, who: str) -> list[Control]:
        """The actions that the rules would accept from a fighter and that suit him, by `rank`."""
        actions = self._system.actions.values() if self._can_act(who) else ()
        offered = (self._control(who, each) for each in actions if self._is_offered(who, each))
        return sorted(offered, key=lambda control: control.rank)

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

    def switches(self, who: str) -> dict[str, bool]:
        """The flags that the referee sets on a fighter in any system, and whether each is on."""
        if not self._actor.is_referee:
            return {}
        names = ("unseen", "auto") if flags_apply(self._system.book, self._state) else ()
        return {name: self._state.get(who, name) is True for name in (*names, "out")}

    def form(self, who: str, name: str) -> ActionForm | None:
        """None if the fighter cannot take that action now."""
        action = self._system.actions.get(name)
        if not (action and self._can_act(who) and self._is_offered(who, action)):
            return None
        control = self._control(who, action)
        targets = () if action.targets == "none" else tuple(self._legality.targets(who, action))
        side, is_friendly = self._state.side_key(who), action.offer.is_friendly
        likely = tuple(
            each for each in targets if (self._state.side_key(each) == side) == is_friendly
        )
        unlikely = tuple(each for each in targets if each not in likely)
        if not likely and control.is_aimed:
            likely, unlikely = unlikely, ()
        rulings = [
            *[input_of("mod", "A modifier to the test", NUMBER)] * bool(action.keys),
            input_of("secret", "Hide it from the players", FLAG),
            input_of("reason", "Why, for the record", TEXT),
        ]
        return ActionForm(control, likely, unlikely, tuple(rulings) * self._actor.is_referee)

    def _control(self, who: str | None, action: Action) -> Control:
        names, listed = self._state.names.values(), action.entry.arguments
        fighter = self._fighter(who) if who else None
        inputs = {
            name: input_of(name, each.entry.summary, each.kind, each.default, names)
            for name, each in action.arguments.items()
            if name in listed and (self._actor.is_referee or not each.entry.referee)
            if fighter is None or each.suits(fighter)
        }
        bare, cost = inputs.pop(action.bare, None), action.cost * action.cost.isalpha()
        summary, others = action.rule.summary, tuple(inputs.values())
        control = Control(
            action.name, summary, cost, action.targets, action.text, others, bare, action.offer
        )
        if fighter is None:
            return control
        if action is self._system.any_action:
            return replace(control, answers=USUAL_VERBS)
        only_allies = self._legality.allows_only_allies(fighter.id, action)
        control = replace(
            control,
            answers=tuple(action.offer.answers(fighter)),
            lacks_enemy=only_allies and not action.offer.is_friendly,
        )
        weapons = _suitable_weapons(fighter, action)
        if not action.offer.suits(fighter):
            return replace(control, other_weapons=weapons)
        # Bare hands are a choice only against someone.
        hands = () if control.is_aimed else getattr(fighter, "always_at_hand", ())
        if action.keys and len({*weapons}.difference(hands)) > 1:
            choice = Input("with", "The weapon to use", choices=weapons)
            return replace(control, inputs=(choice, *control.inputs))
        return control

    def _fighter(self, who: str) -> Fighter:
        return self._system.fighter_type(Draft(self._state), who)

    def _can_act(self, who: str) -> bool:
        return self._may(ActionLine(who, "")) and not self._state.get(who, "out")

    def _is_offered(self, who: str, action: Action) -> bool:
        fighter = self._fighter(who)
        suits = action.offer.suits(fighter) or _suitable_weapons(fighter, action)
        return action.by != "fight" and bool(suits) and self._legality.allows(who, action)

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


def _suitable_weapons(fighter: Fighter, action: Action) -> tuple[str, ...]:
    if not isinstance(fighter, ArmedFighter):
        return ()
    found = []
    for weapon in fighter.weapons:
        with fighter.wielding(weapon):
            if action.offer.suits(fighter):
                found.append(weapon)
    return tuple(found)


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


def field_inputs(system: System, *, of_newcomer: bool) -> list[Input]:
    """The fields that `add` and `set` take. A group, such as armour, comes before its members."""
    groups = {members[0]: group for group, members in reversed(system.groups.items())}
    found = []
    for name, field in system.fields.items():
        entry = field.entry
        if field.per_fighter or entry.role == "bookkeeping":
            continue
        is_tally = entry.role == "lasting" and isinstance(field.kind, Number)
        if entry.role == "profile" or (is_tally and not entry.starts_as) or not of_newcomer:
            if name in groups:
                found.append(input_of(groups[name], f"{groups[name].capitalize()}", field.kind))
            kind = TEXT if entry.names_fighter else field.kind
            is_statistic = entry.board == "column" or (len(name) < 4 and kind is not FLAG)
            made = input_of(name, entry.summary, kind, entry.default)
            found.append(replace(made, is_statistic=is_statistic))
    if of_newcomer and system.any_action:
        found.append(Input("hp", "Health", is_number=True, is_statistic=True))
    return found
