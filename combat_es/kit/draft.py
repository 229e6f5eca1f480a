"""The state as a rule sees it while a step is being decided."""

from combat_es.model.data import Value
from combat_es.model.events import Effect
from combat_es.model.state import State


class Draft:
    """New values laid over a state, which is never touched."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.values: dict[tuple[str, str], Value | None] = {}
        self.effects: list[Effect] = []
        self.options_read: dict[str, None] = {}
        self.wielded: dict[str, str] = {}
        """The weapon that a fighter uses for this action alone."""

    def get(self, who: str, field: str) -> Value | None:
        if (who, field) in self.values:
            return self.values[who, field]
        return self.state.get(who, field)

    def put(self, who: str, field: str, value: Value | None) -> None:
        old = self.get(who, field)
        if old != value or type(old) is not type(value):
            self.values[who, field] = value
            self.effects.append(Effect(who, field, old, value))

    def field_names(self, who: str) -> list[str]:
        drafted = (field for owner, field in self.values if owner == who)
        names = dict.fromkeys((*self.state.fields.get(who, ()), *drafted))
        return [name for name in names if self.get(who, name) is not None]
