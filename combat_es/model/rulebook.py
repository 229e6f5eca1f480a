"""A rule system described as data.

A copy is stored with each fight. So the board, the explanations and the story need no installed
system, and `combat rules` and the reference pages read the same description.
"""

from typing import Literal

from combat_es.model.data import Data, Value
from combat_es.model.modifiers import FieldTest, FieldTests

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

Targets = Literal["none", "one", "optional", "many", "group"]
"""How many fighters an action names. A `group` is a WHO: a list, a side or a numbered family."""

CONDITION, ROUNDS, RULING, CLOCK = "condition:", "rounds:", "ruling:", "clock:"
"""Prefixes of the fields that the kit keeps in every system: that a fighter has a condition, its
rounds left, a ruling in force, and the rules' own notes."""


class RuleEntry(Data, frozen=True):
    summary: str
    origin: Origin


class OptionEntry(Data, frozen=True):
    """An option. `readings` holds the default and then the other values worth trying."""

    summary: str
    accepts: str
    readings: tuple[Value, ...]
    housekeeping: bool = False
    guided: Value | None = None
    """The value that a guided set-up gives it, where the default leaves some automation off."""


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
    is_list: bool = False


_KIT_FIELDS = {
    CONDITION: FieldEntry("A condition", "yes or no", "passing", False, "condition", public=True),
    ROUNDS: FieldEntry("Rounds left of a condition", "a whole number", "passing", public=True),
    RULING: FieldEntry("A ruling in force", "any text", "bookkeeping"),
    CLOCK: FieldEntry("The rules' own notes", "any text", "bookkeeping"),
}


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
    """An action. Its summary and origin are those of the rule with the same name.

    A `common` one is given to every system by the kit. It has a `summary` of its own, as the
    system may have an unrelated rule of that name. The argument `bare` is written without its
    name, after the targets.
    """

    usage: str
    cost: str
    keys: tuple[str, ...]
    arguments: dict[str, ArgumentEntry]
    common: bool = False
    bare: str = ""
    summary: str = ""


class SumEntry(Data, frozen=True):
    """A named sum, which conditions and house rules can modify. `keys` are its rolls."""

    summary: str
    is_test: bool = False
    keys: tuple[str, ...] = ()


class TraitEntry(Data, frozen=True):
    """A condition, quality or talent. A fighter has it while `field` is or holds `value`.

    `effects` puts its modifiers into words. `forbids` holds actions, defences, or `act` for all.
    """

    summary: str
    origin: Origin
    field: str
    value: Value = True
    effects: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()


class DefenceEntry(Data, frozen=True):
    """A defence that can be used once a round, for a fighter who passes all of `needs`.

    The field `used_in` holds the round of its latest use; with none, there is no limit. The
    round's own use also takes any one of `readied_by`. The field `spare` counts extra uses.
    One who fails `able`, such as for want of a hand, keeps his uses but is not shown to have any.
    """

    used_in: str = ""
    needs: tuple[FieldTest, ...] = ()
    readied_by: tuple[FieldTest, ...] = ()
    spare: str = ""
    able: FieldTests | None = None


class Phrase(Data, frozen=True):
    """The words for an action, or for one outcome of a rule.

    `plain` is in the present tense, for the terminal. `story` holds past-tense clauses to choose
    from, and is empty for what a story should leave out. `narrow` and `wide` replace them when the
    roll was very near or very far from the number needed. `contrary` joins a clause on with "but",
    `apart` has it begin a sentence, and a `minor` one is left out of a crowded exchange. `when`
    maps conditions such as `action=shoot wide` or `lost>=8` to other clauses: the first that holds
    is used. docs/writing-a-system.md lists what they can see.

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
    """Everything that can be said of a system without running it.

    `health` is the field that damage changes, and `groups` set several fields at once. Any line
    that can begin a turn may be asked for the `turn_keys`.
    """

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
    sums: dict[str, SumEntry] = {}  # noqa: RUF012 - msgspec copies it
    traits: dict[str, TraitEntry] = {}  # noqa: RUF012
    defences: dict[str, DefenceEntry] = {}  # noqa: RUF012
    turn_keys: tuple[str, ...] = ()

    def action(self, name: str, actor: str | None) -> ActionEntry | None:
        """The entry for a line's action. Where any verb goes, `Ann hurt Bo` is not `hurt`."""
        entry = self.actions.get(name)
        return None if entry and actor and entry.usage.startswith(name) else entry

    @property
    def guided_options(self) -> dict[str, Value]:
        """The options that turn on all of the system's automation, for a guided set-up."""
        return {name: e.guided for name, e in self.options.items() if e.guided is not None}

    def field(self, name: str) -> FieldEntry | None:
        """The entry for a stored field, be it `ws`, `bow.damage`, `ranges.ID` or the kit's."""
        if entry := self.fields.get(name) or _KIT_FIELDS.get(name[: name.find(":") + 1]):
            return entry
        family = self.fields.get(name.partition(".")[0])
        if family and family.per_fighter:
            return family
        return self.fields.get(name.rpartition(".")[2])
