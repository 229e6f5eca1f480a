"""The base class of the two tables that work out odds."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from combat_es.engine.answer_queue import AnswerQueue
from combat_es.engine.choosing import illegal_choice
from combat_es.engine.play import play
from combat_es.errors import Refused
from combat_es.kit.common import FREE_ROLL
from combat_es.kit.dice import Dice, FaceReader, Faces, face
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.kit.system import System
from combat_es.kit.table import Needs, Table, Target
from combat_es.language.statements import Declaration
from combat_es.model.arithmetic import Sum
from combat_es.model.data import Value
from combat_es.model.lines import LATER, ROLL_IT, ActionLine, Answer, Line
from combat_es.model.state import OPTIONS, State, is_fighter
from combat_es.odds.budget import Budget
from combat_es.odds.choices import ChoicePlan
from combat_es.odds.distribution import FieldRef, RuleResults
from combat_es.odds.path_search import PathSearch, SearchDraft

R = TypeVar("R", bound=Hashable)

# Pseudo-owners. Their values are stored like fields, so the stage cache sees who reads them.
GIVEN, PLANNED, HIT, HURT, TOTAL = "given", "planned", "hit", "hurt", "total"


def cast_of(line: Line) -> list[str]:
    """The ids of an action's actor and targets. Other lines have none."""
    return [*filter(None, (line.who, *line.targets))] if isinstance(line, ActionLine) else []


class BaseTable(Table[Fighter, Any]):
    """A table that plays a line without recording it.

    It uses the answers given on the line and takes open choices from a `ChoicePlan`. Subclasses
    supply the other dice. A choice with a default is not open, unless its key is `asked` or its
    answer is `later`.
    """

    draft: SearchDraft

    def __init__(
        self, system: System, state: State, given: Declaration, budget: Budget, asked: str = ""
    ) -> None:
        super().__init__(system, SearchDraft(state))
        self.rests_on = set(cast_of(given.line))
        """What the odds depend on: options, the fields of house rules, and fighters' ids."""
        self._line, self._budget, self._asked = given.line, budget, asked
        self._plan = ChoicePlan()
        self._given: dict[str | None, tuple[Answer, ...]] = {}
        for answer in given.answers:
            self._given[answer.key] = (*self._given.get(answer.key, ()), answer)
        self._last_given = {(a.key, a.who): a.value for a in given.answers if a.scope is None}
        self._refusals: dict[Answer, Refused] = {}
        self._accepted: set[Answer] = set()
        # Making a view reads a name. Make them all now, so every run of a stage reads the same.
        for who in filter(is_fighter, state.fields):
            self.fighter(who)

    def endings(self, plan: ChoicePlan) -> RuleResults[None]:
        """Every way in which the line can end under one plan, with its chance."""
        self._plan, search = plan, PathSearch(self._initial_value)
        endings = self._explore(search)
        self.rests_on.update(name for owner, name in search.reads if owner == OPTIONS)
        self.rests_on.update(self.gatherer.sources)
        return endings

    def check_given_choices(self) -> None:
        """Refuse a choice on the line that was illegal wherever it was asked for."""
        for answer, refusal in self._refusals.items():
            if answer not in self._accepted:
                raise refusal

    @abstractmethod
    def _explore(self, search: PathSearch) -> RuleResults[None]:
        """Play the line as often as needed, and return its endings."""

    @abstractmethod
    def _roll_rest(self, given_faces: Faces, dice: Dice, read: FaceReader[R]) -> R:
        """Roll `dice`, and return what `read` makes of their faces and the given ones."""

    def _play(self) -> None:
        self._newcomers.clear()
        self.draft.wielded.clear()
        play(self, self.system, self._line)

    def _initial_value(self, ref: FieldRef) -> Any:
        owner, field = ref
        if owner == GIVEN:
            return self._given[field]
        if owner == PLANNED:
            return self._plan.choose(*field)
        return self.draft.state.get(owner, field)

    # Rolls

    def roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        if who:
            self.rests_on.add(who.id)
        if key.name not in self._given:
            return self._roll_rest((), dice, read)
        given_faces = self._take_faces(who.id if who else None, key, dice)
        if len(given_faces) == dice.count:
            return read(given_faces)
        return self._roll_rest(given_faces, Dice(dice.count - len(given_faces), dice.sides), read)

    def _take_faces(self, who: str | None, key: Key, dice: Dice) -> Faces:
        queue, given_faces = AnswerQueue(self.draft.search.get((GIVEN, key.name))), []
        for _ in range(dice.count):
            answer = queue.take(who, key.name, self.current_scope, dice.sides)
            if answer is None:
                break
            if answer.value != ROLL_IT:
                given_faces.append(face(answer.value, dice.sides, key.name))
            elif answer.side:
                given_faces.append(self._roll_rest((), Dice(1, dice.sides), sum))
            if answer.side:
                queue.share(answer, str(given_faces[-1]))
        self.draft.search.put((GIVEN, key.name), queue.left)
        return tuple(given_faces)

    # Choices

    def choose(
        self,
        who: Fighter | None,
        key: Key,
        choices: Sequence[str],
        rule: Rule,
        default: str | None = None,
        needs: Needs | None = None,
    ) -> str:
        """The given or planned choice; if that is illegal, the default or else the last one."""
        owner = who.id if who else None
        if owner:
            self.rests_on.add(owner)
        answer, last = self._take_choice(owner, key, choices), self._last_given
        given = answer.value if answer else last.get((key.name, owner), last.get((key.name, None)))
        takes_default = default is not None and key.name != self._asked and given != LATER
        wanted = given
        if answer and given in choices:
            self._accepted.add(answer)
        elif answer and given != LATER:
            refusal = illegal_choice(self.draft, who, key, answer, choices, rule)
            self._refusals.setdefault(answer, refusal)
        elif given is None and key.name != self._asked and self.is_auto(who):
            wanted = self.automatic_choice(choices, default, needs)
        elif len(choices) == 1 or takes_default:
            wanted = default
        elif given in (None, LATER):
            offered = tuple([each for each in choices if each in key.compared] or choices)
            wanted = self.draft.search.get((PLANNED, (key.name, offered)))
        return next((each for each in (wanted, default) if each and each in choices), choices[-1])

    def is_answered(self, who: Fighter | None, key: Key) -> bool:
        left = self.draft.search.get((GIVEN, key.name)) if key.name in self._given else ()
        return AnswerQueue(left).holds(who.id if who else None, key.name, self.current_scope)

    def _take_choice(self, who: str | None, key: Key, choices: Sequence[str]) -> Answer | None:
        if key.name not in self._given:
            return None
        queue = AnswerQueue(self.draft.search.get((GIVEN, key.name)))
        if answer := queue.take_choice(who, key.name, self.current_scope, choices):
            self.draft.search.put((GIVEN, key.name), queue.left)
        return answer

    # Results

    def resolve(
        self,
        rule: Rule,
        outcome: str = "",
        who: Fighter | None = None,
        whom: Fighter | None = None,
        *sums: Sum,
        **details: Value,
    ) -> None:
        if not outcome:
            return
        if rule is FREE_ROLL:
            self.draft.search.put((TOTAL, TOTAL), sums[0].total)
        if who:
            self.rests_on.add(who.id)
        if whom:
            self.rests_on.add(whom.id)
        if victim := who if rule.strikes == "who" else whom or who:
            if outcome in rule.hits:
                self.draft.search.put((HIT, victim.id), True)
            if outcome in rule.hurts:
                self.draft.search.put((HURT, victim.id), True)
