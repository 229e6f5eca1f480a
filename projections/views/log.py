"""Views of a whole log: its fights, rulings and exports, and what an opening or a script did."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.catalogue import Listed
from combat_es.model.data import Value
from combat_es.model.house_rules import rulings
from combat_es.model.lines import SetLine
from combat_es.model.modifiers import HouseRule
from combat_es.model.step import Step
from combat_es.spelling import folded
from projections.secrecy.seen import Seen
from projections.views.board import Board, board
from projections.views.step import StepView, step_view

if TYPE_CHECKING:
    from combat_es.api.precedents import Precedent


class FightList(Struct, frozen=True):
    """Some of a log's fights. `current` is the one that is meant when none is named."""

    fights: tuple[Listed, ...]
    current: UUID | None


class Ruling(Struct, frozen=True):
    """A ruling that stands, with the exchange that raised it."""

    fight: Listed
    step: Step
    options: dict[str, Value]
    raised_by: StepView | None
    rule: HouseRule | None
    off: bool


class Started(Struct, frozen=True):
    """A fight that has just begun.

    Attributes:
        options: Those that are not at their default.
        inherits_seed: Whether its seed was made from an earlier fight's.
        rules: The rulings in words that it begins with.
        unadopted: The earlier rulings that are not in force, each with just the part that is not.
    """

    board: Board
    options: dict[str, Value]
    inherits_seed: bool
    rules: tuple[HouseRule, ...]
    unadopted: tuple[Ruling, ...]

    @property
    def automation_off(self) -> dict[str, Value]:
        """The values that would turn on what a guided set-up does, where it is not on."""
        fight = self.board.fight
        guided = fight.book.guided_options
        if all(rule.origin == "program" for rule in fight.book.rules.values()):
            return {}
        return {
            name: value for name, value in guided.items() if fight.state.options.get(name) != value
        }


class FightRun(Struct, frozen=True):
    """What a script did in one fight. `doubtful` are its new steps that may hold a slip."""

    board: Board
    steps: tuple[int, ...]
    checks: int
    doubtful: tuple[StepView, ...]


class ScriptRun(Struct, frozen=True):
    """What a script did. `started` is its last fight, if the script began that."""

    fights: tuple[FightRun, ...]
    started: Started | None


class Exported(Struct, frozen=True):
    """An export.

    Attributes:
        chunks: The file, in UTF-8. It can be read once, while the log is open.
        messages: The same as messages for Discord, if that was asked for.
        warnings: What was damaged, and what the format could not hold.
        shows_secrets: Whether it is a story or a page that holds something kept from the players.
    """

    format: str
    title: str
    fights: tuple[str, ...]
    chunks: Iterable[bytes]
    messages: list[str] | None
    warnings: tuple[str, ...]
    shows_secrets: bool

    def text(self) -> str:
        return b"".join(self.chunks).decode()


def ruling(precedent: "Precedent") -> Ruling:
    fight, raiser = precedent.fight, precedent.raised_by
    view = step_view(fight.book, fight.until(raiser.number).state, raiser) if raiser else None
    return Ruling(
        fight.listing, precedent.ruling, precedent.options, view, precedent.rule, precedent.off
    )


def started(fight: Seen, precedents: "Sequence[Precedent]") -> Started:
    from combat_es.api.precedents import rules_in_force

    book, options = fight.book, fight.state.options
    own = {name: v for name, v in options.items() if v != book.options[name].readings[0]}
    inherits_seed = "seed" in own and f"{own['seed']}" not in fight.steps[0].text
    if inherits_seed:
        del own["seed"]
    latest = {name: each for each in precedents if not each.is_secret for name in each.options}
    unadopted = [
        replace(ruling(each), options={name: each.options[name]}, rule=None)
        for name, each in latest.items()
        if name in options and options[name] != each.options[name]
    ]
    rules = tuple(rulings(fight.state))
    in_force = {folded(rule.text) for rule in rules}
    earlier = rules_in_force(
        each for each in precedents if each.fight.listing.id != fight.listing.id
    )
    unadopted += (
        replace(ruling(e), options={}) for words, e in earlier.items() if words not in in_force
    )
    return Started(board(fight), own, inherits_seed, rules, tuple(unadopted))


def fight_run(fight: Seen, numbers: Sequence[int], checks: int) -> FightRun:
    shown = {step.number for step in fight.steps}
    steps = tuple(number for number in numbers if number in shown)
    return FightRun(board(fight), steps, checks, tuple(_doubtful(fight, set(steps))))


def _doubtful(fight: Seen, numbers: set[int]) -> Iterator[StepView]:
    for step, state in fight.walk():
        if step.number in numbers and (step.warnings or isinstance(step.line, SetLine)):
            view = step_view(fight.book, state, step)
            if step.warnings or view.excesses:
                yield view
