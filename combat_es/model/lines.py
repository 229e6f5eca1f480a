"""Lines in their parsed form. Fighters appear by id, so a rename changes none of them."""

from typing import Literal
from uuid import UUID

from combat_es.model.data import Data, Value
from combat_es.model.modifiers import HouseRule, OneOff

Source = Literal["typed", "rolled", "shared", "default", "only"]
"""How an answer came: typed, rolled by the program, copied from a side's one roll, taken as the
system's default, or the only legal choice."""

ROLL_IT = "roll"
"""The value of an answer that has the program roll the die."""

LATER = "later"
"""The value of an answer that leaves a choice open, even one that has a default."""


class Answer(Data, frozen=True):
    """One face or one choice, waiting for its question.

    With no `key` it answers whatever is asked next. With a `scope` it has been used before, and
    answers only the same fighter, in the same blow or bout, on a die of the same `sides`.
    """

    key: str | None
    value: str
    who: str | None = None
    scope: str | None = None
    sides: int | None = None
    side: str | None = None
    source: Source = "typed"


class Recruit(Data, frozen=True):
    """A fighter being added. He is `secret` if kept from a fight that hid his profile."""

    id: str
    name: str
    fields: dict[str, Value]
    secret: bool = False


class Edit(Data, frozen=True):
    field: str
    value: Value | None
    operator: Literal["=", "+=", "-="] = "="


class BaseLine(Data, frozen=True, kw_only=True, tag_field="line"):
    """What any line may carry. A `quiet` line is left out of the story, and nowhere else."""

    reason: str = ""
    secret: bool = False
    quiet: bool = False


class KeptFrom(Data, frozen=True):
    """Where `keep=` took its fighters from: a fight, as it stood just after a step."""

    fight: UUID
    step: int


class FightLine(BaseLine, frozen=True, tag="fight"):
    """A `fight` line, with every option's value and the fighters kept from an earlier fight."""

    name: str
    rules: str
    options: dict[str, Value]
    recruits: tuple[Recruit, ...] = ()
    kept_from: KeptFrom | None = None
    rulings: tuple[HouseRule, ...] = ()
    """Those in force from the start: adopted as precedents, or put in by an amendment."""


class AddLine(BaseLine, frozen=True, tag="add"):
    recruits: tuple[Recruit, ...]


class SetLine(BaseLine, frozen=True, tag="set"):
    """Changes the fields of `who`, and of any `others` in the same way."""

    who: str
    edits: tuple[Edit, ...]
    others: tuple[str, ...] = ()

    @property
    def fighters(self) -> tuple[str, ...]:
        return (self.who, *self.others)


class RemoveLine(BaseLine, frozen=True, tag="remove"):
    """Takes `who`, and any `others`, off the table."""

    who: str
    others: tuple[str, ...] = ()

    @property
    def fighters(self) -> tuple[str, ...]:
        return (self.who, *self.others)


class RulingLine(BaseLine, frozen=True, tag="ruling"):
    """Changes `options`, or makes a ruling in words. With `off` it withdraws that `rule`."""

    options: dict[str, Value]
    raised_by: int | None = None
    rule: HouseRule | None = None
    off: bool = False


class RollLine(BaseLine, frozen=True, tag="roll"):
    """A free roll. `d66` says that a d66 is two d6; older logs hold it as one die of 66 faces."""

    who: str | None
    dice: str
    d66: bool = False


class NoteLine(BaseLine, frozen=True, tag="note"):
    text: str


class ActionLine(BaseLine, frozen=True, tag="action"):
    """An exchange. `who` is None for a system's own lines, such as `start`.

    An `implied` pass was put in by an amendment, and lasts only while a later step needs it.
    """

    who: str | None
    action: str
    targets: tuple[str, ...] = ()
    text: str = ""
    arguments: dict[str, Value] = {}  # noqa: RUF012 - msgspec copies it
    weapon: str = ""
    mod: int = 0
    force: str = ""
    implied: bool = False
    one_offs: tuple[OneOff, ...] = ()


Line = FightLine | AddLine | SetLine | RemoveLine | RulingLine | RollLine | NoteLine | ActionLine


def hidden_profiles(line: Line) -> list[str]:
    """The ids of the fighters whom a line brings in with their profiles secret."""
    if not isinstance(line, AddLine | FightLine):
        return []
    return [recruit.id for recruit in line.recruits if line.secret or recruit.secret]
