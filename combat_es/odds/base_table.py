"""What the tables of the odds share: answers taken as given, choices made by a plan, no record."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from combat_es.engine.answer_queue import AnswerQueue
from combat_es.engine.choosing import illegal_choice
from combat_es.engine.play import play
from combat_es.errors import Refused
from combat_es.kit.common import FREE_ROLL
from combat_es.kit.dice import Dice, Faces, Reading, face
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.kit.system import System
from combat_es.kit.table import Table, Target
from combat_es.language.statements import Declaration
from combat_es.model.arithmetic import Sum
from combat_es.model.data import Value
from combat_es.model.lines import LATER, ROLL_IT, ActionLine, Answer, Line
from combat_es.model.state import OPTIONS, State, is_fighter
from combat_es.odds.budget import Work
from combat_es.odds.choices import Plan
from combat_es.odds.distribution import Endings, Place
from combat_es.odds.path_search import Walk, WalkingDraft

R = TypeVar("R", bound=Hashable)

# These are kept like fields, so a stage is known to depend on them just when it reads them.
GIVEN, PLANNED, HIT, HURT, TOTAL = "given", "planned", "hit", "hurt", "total"


def cast_of(line: Line) -> list[str]:
    """The fighters whom an action names."""
    return [*filter(None, (line.who, *line.targets))] if isinstance(line, ActionLine) else []


class SupposingTable(Table[Fighter, Any]):
    """The choice `asked`, and one given as `later`, is compared even if it has a default."""

    draft: WalkingDraft

    def __init__(
        self, system: System, state: State, given: Declaration, work: Work, asked: str = ""
    ) -> None:
        super().__init__(WalkingDraft(state), system.fighter_type, system.options_type)
        self.rests_on = set(cast_of(given.line))
        """The options that were read, and all who roll, choose, or are named in a result."""
        self._system, self._line, self._work, self._asked = system, given.line, work, asked
        self._plan = Plan()
        self._given: dict[str | None, tuple[Answer, ...]] = {}
        for answer in given.answers:
            self._given[answer.key] = (*self._given.get(answer.key, ()), answer)
        self._last_given = {(a.key, a.who): a.value for a in given.answers if a.scope is None}
        self._refusals: dict[Answer, Refused] = {}
        self._accepted: set[Answer] = set()
        # Making a view reads a name, and a stage must read the same each time that it is run.
        for who in filter(is_fighter, state.fields):
            self.fighter(who)

    def endings(self, plan: Plan) -> Endings[None]:
        """All that the line may do under one plan."""
        self._plan, walk = plan, Walk(self._at_the_start)
        endings = self._explore(walk)
        self.rests_on.update(name for owner, name in walk.reads if owner == OPTIONS)
        return endings

    def check_given_choices(self) -> None:
        """Refuse a choice on the line that was illegal wherever it was asked for."""
        for answer, refusal in self._refusals.items():
            if answer not in self._accepted:
                raise refusal

    @abstractmethod
    def _explore(self, walk: Walk) -> Endings[None]:
        """Call `_play` often enough to know how it may end."""

    @abstractmethod
    def _roll_rest(self, shown: Faces, dice: Dice, read: Reading[R]) -> R:
        """Read the faces that are `shown` together with those of `dice`."""

    def _play(self) -> None:
        self._newcomers.clear()
        self.draft.wielded.clear()
        play(self, self._system, self._line)

    def _at_the_start(self, place: Place) -> Any:
        owner, field = place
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
        read: Reading[R],
        target: Target | None = None,
    ) -> R:
        if who:
            self.rests_on.add(who.id)
        if key.name not in self._given:
            return self._roll_rest((), dice, read)
        shown = self._given_faces(who.id if who else None, key, dice)
        if len(shown) == dice.count:
            return read(shown)
        return self._roll_rest(shown, Dice(dice.count - len(shown), dice.sides), read)

    def _given_faces(self, who: str | None, key: Key, dice: Dice) -> Faces:
        supply, shown = AnswerQueue(self.draft.walk.get((GIVEN, key.name))), []
        for _ in range(dice.count):
            answer = supply.take(who, key.name, self.current_scope, dice.sides)
            if answer is None:
                break
            if answer.value != ROLL_IT:
                shown.append(face(answer.value, dice.sides, key.name))
            elif answer.side:
                shown.append(self._roll_rest((), Dice(1, dice.sides), sum))
            if answer.side:
                supply.share(answer, str(shown[-1]))
        self.draft.walk.put((GIVEN, key.name), supply.left)
        return tuple(shown)

    # Choices

    def choose(
        self,
        who: Fighter | None,
        key: Key,
        choices: Sequence[str],
        rule: Rule,
        default: str | None = None,
    ) -> str:
        """Where the choice that was wanted is not legal, it is the default, or else the last."""
        owner = who.id if who else None
        if owner:
            self.rests_on.add(owner)
        answer, last = self._given_choice(owner, key, choices), self._last_given
        given = answer.value if answer else last.get((key.name, owner), last.get((key.name, None)))
        takes_default = default is not None and key.name != self._asked and given != LATER
        wanted = given
        if answer and given in choices:
            self._accepted.add(answer)
        elif answer and given != LATER:
            refusal = illegal_choice(self.draft, who, key, answer, choices, rule)
            self._refusals.setdefault(answer, refusal)
        elif len(choices) == 1 or takes_default:
            wanted = default
        elif given in (None, LATER):
            offered = tuple([each for each in choices if each in key.compared] or choices)
            wanted = self.draft.walk.get((PLANNED, (key.name, offered)))
        return next((each for each in (wanted, default) if each and each in choices), choices[-1])

    def is_answered(self, who: Fighter | None, key: Key) -> bool:
        left = self.draft.walk.get((GIVEN, key.name)) if key.name in self._given else ()
        return AnswerQueue(left).holds(who.id if who else None, key.name, self.current_scope)

    def _given_choice(self, who: str | None, key: Key, choices: Sequence[str]) -> Answer | None:
        if key.name not in self._given:
            return None
        supply = AnswerQueue(self.draft.walk.get((GIVEN, key.name)))
        if answer := supply.take_choice(who, key.name, self.current_scope, choices):
            self.draft.walk.put((GIVEN, key.name), supply.left)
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
            self.draft.walk.put((TOTAL, TOTAL), sums[0].total)
        if who:
            self.rests_on.add(who.id)
        if whom:
            self.rests_on.add(whom.id)
        if victim := whom or who:
            if outcome in rule.hits:
                self.draft.walk.put((HIT, victim.id), True)
            if outcome in rule.hurts:
                self.draft.walk.put((HURT, victim.id), True)
