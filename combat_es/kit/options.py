"""Options: the named readings of a system's rules. Rules can read them but never set them."""

from collections.abc import Iterator
from typing import Any, Generic, NoReturn, TypeVar

from combat_es.kit.draft import Draft
from combat_es.kit.kinds import TEXT, Kind, OneOf
from combat_es.model.data import Value
from combat_es.model.rulebook import OptionEntry
from combat_es.model.state import OPTIONS

T = TypeVar("T")


class Option(Generic[T]):
    """A switch or number that a ruling can change.

    `readings` are the default and then the other values that a what-if should try.
    They may be left out for a `OneOf`, whose first word is the default.
    """

    def __init__(
        self,
        kind: Kind[T],
        summary: str,
        *readings: Value,
        housekeeping: bool = False,
        guided: Value | None = None,
    ) -> None:
        self.name = ""
        self.kind = kind
        self.entry = OptionEntry(
            summary, kind.accepts, readings or kind.suggestions, housekeeping, guided
        )
        self.default = self.entry.readings[0]

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.name = attribute.replace("_", "-")

    def __get__(self, options: "Options", owner: type) -> T:
        # Noting each read is how `why` and `whatif` learn which options bore on a step.
        if not self.entry.housekeeping:
            options.draft.options_read[self.name] = None
        stored = options.draft.get(OPTIONS, self.name)
        return self.kind.load(self.default if stored is None else stored)

    def __set__(self, options: "Options", value: T) -> NoReturn:
        raise AttributeError("Only a ruling changes an option.")


class Options:
    dice = Option(
        OneOf("typed", "auto"),
        "Whether a die that was not typed is asked for, or rolled by the program",
        housekeeping=True,
    )
    seed = Option(TEXT, "Makes the program's rolls repeatable", "", housekeeping=True)
    defaults = Option(
        OneOf("take", "ask"),
        "Whether a choice that has a default takes it when there is no terminal to ask at",
        housekeeping=True,
    )
    book = Option(
        OneOf("core", "full"),
        "With full, the rules ask for every die and choice that the book has; with core, the "
        "rarer ones are used only when they are typed",
        housekeeping=True,
        guided="full",
    )

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    @classmethod
    def declared(cls) -> Iterator[Option[Any]]:
        for base in cls.__mro__:
            yield from (option for option in vars(base).values() if isinstance(option, Option))
