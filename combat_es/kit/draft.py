"""The state as a rule sees it while a step is being decided."""

from combat_es.model.conditions import TERMS, load_terms, store_terms
from combat_es.model.data import Value
from combat_es.model.events import Effect
from combat_es.model.rulebook import CONDITION, ROUNDS
from combat_es.model.state import ORDERING, State


class Draft:
    """A state with the changes that a rule has made so far. The state itself is not changed."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.values: dict[tuple[str, str], Value | None] = {}
        self.effects: list[Effect] = []
        self.options_read: dict[str, None] = {}
        self.wielded: dict[str, str] = {}
        """The weapon that a fighter uses for this action alone."""
        self.is_reordered = False
        """Whether a drafted value makes the state's cached turn order useless."""

    def get(self, who: str, field: str) -> Value | None:
        if (who, field) in self.values:
            return self.values[who, field]
        fields = self.state.fields.get(who)
        return fields.get(field) if fields else None

    def put(self, who: str, field: str, value: Value | None) -> None:
        old = self.get(who, field)
        if old != value or type(old) is not type(value):
            self.is_reordered |= field in ORDERING
            self.values[who, field] = value
            self.effects.append(Effect(who, field, old, value))

    def forget_condition(self, who: str, name: str) -> None:
        """Clear the kit's record of a condition, if it has one. A system's flag is left alone."""
        if self.get(who, CONDITION + name):
            self.put(who, CONDITION + name, None)
            self.put(who, ROUNDS + name, None)
            others = (each for each in load_terms(self.get(who, TERMS)) if each.name != name)
            self.put(who, TERMS, store_terms(tuple(others)))

    def field_names(self, who: str) -> list[str]:
        drafted = (field for owner, field in self.values if owner == who)
        names = dict.fromkeys((*self.state.fields.get(who, ()), *drafted))
        return [name for name in names if self.get(who, name) is not None]
