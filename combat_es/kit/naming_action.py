"""An action whose line names something before its target."""

from combat_es.kit.action import Action


class NamingAction(Action):
    """An action written like `cast "Magic dart" Gor`. Give it `text` and an optional target."""

    @property
    def usage(self) -> str:
        return f'{self.by.upper()} {self.name} "NAME" [TARGET]'
