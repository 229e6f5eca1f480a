"""Who the fighters of a view are."""

from combat_es.model.state import IDENTITY, State
from combat_es.model.step import Step

_KEPT = (*IDENTITY, "removed")


class Names(State):
    """A state that holds only each fighter's name, side and pronouns, and is never changed.

    Views refer to fighters by id, and `name(id)` says what one was called at that moment.
    """

    @classmethod
    def of(cls, state: State) -> "Names":
        names = cls()
        names.fields = {
            who: _identity(state, who) for who in state.fields if state.get(who, "name")
        }
        return names

    def after(self, step: Step, state: State) -> "Names":
        """The names once a step has led to `state`. Most steps leave them the same object."""
        changed = {effect.who for effect in step.effects if effect.field in _KEPT}
        if not changed:
            return self
        names = Names()
        names.fields = self.fields | {who: _identity(state, who) for who in changed}
        return names


def _identity(state: State, who: str) -> dict[str, str | int | bool]:
    return {field: value for field in _KEPT if (value := state.get(who, field)) is not None}
