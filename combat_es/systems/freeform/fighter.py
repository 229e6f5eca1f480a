"""A freeform fighter, whose fields are whatever the table types, and the options."""

from combat_es.kit import NUMBER, Fighter, Kind, OneOf, Option, Options, Table, Value
from combat_es.spelling import folded


class Character(Fighter):
    # Any field may hold any value here, so `auto` is left undeclared. It acts under book=full.
    auto = None
    tactics = targets = None

    def number(self, *names: str) -> int | None:
        """The first of these fields that holds a whole number."""
        values = (self.draft.get(self.id, name) for name in names)
        return next((value for value in values if type(value) is int), None)


class Threshold(Kind[int | None]):
    accepts = "a whole number, or never"
    suggestions = ("0", "never")

    def parse(self, text: str) -> Value:
        return "never" if folded(text) in ("never", "none", "off") else NUMBER.parse(text)

    def load(self, stored: Value) -> int | None:
        return stored if isinstance(stored, int) else None


class FreeformOptions(Options):
    out_at = Option(Threshold(), "The health at or below which a fighter is out", "never", 0)
    book = Option(
        OneOf("core", "full"),
        "With full, `quiet`, `auto` and `unseen` work as in the other systems; with core, they "
        "are ordinary keys",
        housekeeping=True,
        guided="full",
    )


Freeform = Table[Character, FreeformOptions]
