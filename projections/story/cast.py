"""Who fought, and how each arrived."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from combat_es.model import lines
from combat_es.model.data import Value
from combat_es.model.health import stated_maximum
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State, is_fighter
from combat_es.model.step import Step
from combat_es.spelling import folded
from projections.story import health
from projections.story.names import Kinds, all_of
from projections.story.nouns import is_creature
from projections.wording.words import capitalised


class ListItem(Struct, frozen=True):
    """A line of a list. Its `label` stands out, and may be empty."""

    label: str
    text: str


class Member(Struct, frozen=True):
    """A fighter, with the `fields` that the viewer saw on the `step` when he was first seen.

    `marks` are his weapon or, if he was kept from an earlier fight, the conditions he brought.
    """

    step: int
    fields: dict[str, Value]
    marks: list[str]

    @property
    def side(self) -> str:
        """Empty for one who was given none, and so is on a side of his own."""
        side = self.fields.get("side", "")
        return "" if side == self.fields["name"] else str(side)


def is_kept(line: lines.Line) -> bool:
    """Whether a line only carries a condition over from an earlier fight."""
    is_condition = isinstance(line, lines.ActionLine) and line.action == "condition"
    return is_condition and line.reason == "kept"


class Cast:
    """Everyone whom the viewer has seen so far, by id."""

    def __init__(self, book: Rulebook) -> None:
        self.members: dict[str, Member] = {}
        self.kinds = Kinds()
        self._book = book

    def follow(self, step: Step, state: State) -> None:
        """Take note of a step, given the state just after it."""
        recruits = (
            step.line.recruits if isinstance(step.line, lines.AddLine | lines.FightLine) else ()
        )
        given_pronouns = {each.id for each in recruits if "pronouns" in each.fields}
        for effect in step.effects:
            who = effect.who
            if effect.field == "name" and is_fighter(who) and who not in self.members:
                fields = dict(state.fields.get(who, {"name": str(effect.new)}))
                weapon = [str(fields["weapon"])] if fields.get("weapon") and step.number else []
                self.members[who] = Member(step.number, fields, weapon)
                if isinstance(figures := fields.get("figures"), int) and figures > 1:
                    self.kinds.squads.add(who)
                elif is_creature(str(effect.new)) and who not in given_pronouns:
                    self.kinds.creatures.add(who)
        if isinstance(line := step.line, lines.ActionLine) and is_kept(line):
            for who in filter(self.members.__contains__, line.targets):
                self.members[who].marks.append(str(line.arguments.get("name", "")))

    def full_health(self, state: State, who: str) -> int | None:
        """What his profile says it is, or else what he arrived with. None for a tally of harm."""
        field = health.field_of(self._book, state, who)
        entry = self._book.fields.get(field)
        if entry and entry.starts_as:
            full = state.get(who, entry.starts_as)
        else:
            full = stated_maximum(state.fields.get(who, {})) or self.members[who].fields.get(field)
        return full if type(full) is int and not health.is_tally(self._book) else None

    def may_have_come_hurt(self, state: State, who: str) -> bool:
        """Whether he was kept from another fight, and nothing states his full health."""
        entry = self._book.fields.get(self._book.health)
        is_stated = (entry and entry.starts_as) or stated_maximum(state.fields.get(who, {}))
        return self.members[who].step == 0 and not is_stated

    def sides(self) -> list[list[str]]:
        """The ids on each side, in order of arrival."""
        sides: dict[str, list[str]] = {}
        for who, member in self.members.items():
            sides.setdefault(folded(member.side), []).append(who)
        return list(sides.values())

    def listing(self) -> tuple[ListItem, ...]:
        """An entry for each side, by the names that fighters arrived with."""
        return tuple(
            ListItem(capitalised(self.members[side[0]].side), all_of(list(self._described(side))))
            for side in self.sides()
        )

    def _described(self, side: Sequence[str]) -> Iterator[str]:
        for marks, alike in groupby(side, key=self._marks):
            runs = _runs([str(self.members[who].fields["name"]) for who in alike])
            yield from (f"{run} ({marks})" if marks else run for run in runs)

    def _marks(self, who: str) -> str:
        member = self.members[who]
        figures = [f"{member.fields['figures']} figures"] if who in self.kinds.squads else []
        return ", ".join((*figures, *member.marks))


def _runs(names: Sequence[str]) -> Iterator[str]:
    """`Goblin 1 to Goblin 8`, where no number between is missing."""

    def run_of(place: int) -> tuple[str, int | None]:
        stem, _, number = names[place].rpartition(" ")
        return (stem, int(number) - place) if number.isdecimal() else (names[place], None)

    for (_, offset), places in groupby(range(len(names)), key=run_of):
        run = [names[place] for place in places]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 and offset is not None else run
