"""A rule system described as data.

A copy is stored with each fight. So the board, the explanations and the story need no installed
system, and `combat rules` and the reference pages read the same description.
"""

from typing import Literal

from combat_es.model.data import Data, Value

Origin = Literal["source", "base", "unchecked", "reading", "program"]

ORIGINS: dict[Origin, str] = {
    "source": "the source text",
    "base": "the base game",
    "unchecked": "the base game, unchecked",
    "reading": "our reading",
    "program": "this program",
}

Role = Literal["profile", "lasting", "passing", "bookkeeping"]
"""What a field is: part of the profile, state that outlives a fight (wounds), state that ends with
it (a stance), or the rules' own notes, which nobody sees or sets."""

Placement = Literal["column", "order", "tiebreak", "condition", "due", "place", ""]
"""Where the board shows a field: in a column; in a column that it is sorted by, highest first;
beside the fighter when it is not at its default; in the heading, for whoever is due; or nowhere.
A `tiebreak` field only sorts equals.
With `place`, fighters are grouped by a plain field, and a per-fighter one says how far apart."""

Targets = Literal["none", "one", "optional", "many"]


class RuleEntry(Data, frozen=True):
    summary: str
    origin: Origin


class OptionEntry(Data, frozen=True):
    """`readings` holds the default and then the other values worth trying."""

    summary: str
    accepts: str
    readings: tuple[Value, ...]
    housekeeping: bool = False


class FieldEntry(Data, frozen=True):
    """A field of a fighter. With `per_fighter` it has a value for each other, stored as `name.ID`.

    A `public` field is shown even when the profile is hidden. It is None in a rulebook that was
    stored before fields said so.
    """

    summary: str
    accepts: str
    role: Role
    default: Value | None = None
    board: Placement = ""
    starts_as: str = ""
    names_fighter: bool = False
    per_fighter: bool = False
    of_weapon: bool = False
    public: bool | None = None


class KeyEntry(Data, frozen=True):
    summary: str
    accepts: str


class ArgumentEntry(Data, frozen=True):
    """An argument of an action. Only the referee may give one that is marked `referee`.

    `exported` is an outcome, and the value that a line is exported with if it led to that.
    """

    summary: str
    accepts: str
    names_fighter: bool = False
    exported: tuple[str, Value] | None = None
    referee: bool = False


class ActionEntry(Data, frozen=True):
    """Its summary and origin are those of the rule with the same name."""

    usage: str
    cost: str
    keys: tuple[str, ...]
    arguments: dict[str, ArgumentEntry]


class Phrase(Data, frozen=True):
    """The words for an action, or for one outcome of a rule.

    `plain` is in the present tense, for the terminal. `story` holds past-tense clauses to choose
    from, and is empty for what a story should leave out. `narrow` and `wide` replace them when the
    roll was very near or very far from the number needed. `contrary` joins a clause on with "but",
    `apart` has it begin a sentence, and a `minor` one is left out of a crowded exchange. `when`
    maps conditions such as `action=shoot wide` or `lost>=8` to other clauses: the first that holds
    is used. docs/stories.md lists what they can see.

    Slots are `{who}`, `{whom}`, `{their}` (belonging to who) and the resolution's details.
    `{lost:wound}` gives "1 wound" or "7 wounds", and `{lost:life/lives}` an irregular plural.
    """

    plain: str
    story: tuple[str, ...] = ()
    narrow: tuple[str, ...] = ()
    wide: tuple[str, ...] = ()
    contrary: bool = False
    apart: bool = False
    minor: bool = False
    when: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 - msgspec copies it


class Rulebook(Data, frozen=True):
    """`health` is the field that charts a fighter's hurts; `groups` set several fields at once."""

    name: str
    title: str
    version: int
    credit: str
    rules: dict[str, RuleEntry]
    options: dict[str, OptionEntry]
    fields: dict[str, FieldEntry]
    groups: dict[str, tuple[str, ...]]
    keys: dict[str, KeyEntry]
    actions: dict[str, ActionEntry]
    phrases: dict[str, Phrase]
    health: str = ""
    terms_have_owners: bool = False
    """Whether the system promises that a term with no owner holds nothing of any fighter's."""

    def field(self, name: str) -> FieldEntry | None:
        """The entry for a stored field, be it `ws`, `bow.damage` or `ranges.ID`."""
        if entry := self.fields.get(name):
            return entry
        family = self.fields.get(name.partition(".")[0])
        if family and family.per_fighter:
            return family
        return self.fields.get(name.rpartition(".")[2])
