"""The table that answers from what was typed or recorded, and writes down what happens."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby
from typing import Any, TypeVar

from msgspec.structs import replace

from combat_es.engine.answer_policy import AnswerPolicy
from combat_es.engine.answer_queue import AnswerQueue
from combat_es.engine.choosing import illegal_choice, labels
from combat_es.engine.errors import IllegalAnswer, Unanswered
from combat_es.errors import Refused
from combat_es.kit.dice import Dice, Expression, FaceReader, Faces, face
from combat_es.kit.draft import Draft
from combat_es.kit.fields import MissingField
from combat_es.kit.fighter import Fighter
from combat_es.kit.kinds import NUMBER
from combat_es.kit.rule import Key, Rule
from combat_es.kit.system import System
from combat_es.kit.table import Needs, Table, Target
from combat_es.model.arithmetic import Check, Sum, Term
from combat_es.model.data import Data, Value
from combat_es.model.events import Chosen, Happening, Question, Resolved, Rolled
from combat_es.model.lines import LATER, ROLL_IT, Answer, Source
from combat_es.spelling import candidates, folded

R = TypeVar("R", bound=Hashable)

Roller = Callable[[str, int], int]
"""Rolls a die of so many sides. The text says which die of the step it is."""


class _Shortfall(Data, frozen=True):
    """A pool that was let through with too few dice, and the table as it stood then."""

    unanswered: Unanswered
    happenings: int
    in_hand: tuple[Answer, ...]


class RecordingTable(Table[Fighter, Any]):
    def __init__(
        self,
        system: System,
        draft: Draft,
        step: int,
        queue: AnswerQueue,
        policy: AnswerPolicy,
        roller: Roller,
    ) -> None:
        super().__init__(system, draft)
        self.happenings: list[Happening] = []
        self._step, self._queue, self._policy, self._roller = step, queue, policy, roller
        self.needless_keys: set[str] = set()
        """The keys of the dice that could not matter."""
        self._checks: list[Check] = []
        self._dice_rolled = 0
        self._may_stop_short = False
        self._shortfall: _Shortfall | None = None
        self._set_aside: list[Answer] = []

    def roll(
        self,
        who: Fighter | None,
        key: Key,
        dice: Dice,
        read: FaceReader[R],
        target: Target | None = None,
    ) -> R:
        owner, scope = who.id if who else None, self.current_scope
        matters = dice.can_differ(read)
        thrown = self._throw(owner, key, dice, matters)
        if len(thrown) < dice.count and matters:
            missing = dice.count - len(thrown)
            needed, over = (target.needed, target.over) if target else (None, False)
            question = Question("roll", owner, key.name, scope, missing, dice.sides, needed, over)
            partial = [
                Answer(key.name, str(shown), owner, scope, dice.sides, source=source)
                for shown, source in thrown
            ]
            unanswered = Unanswered(question, partial)
            if not (self._may_stop_short and thrown and target and target.each):
                raise unanswered
            shortfall = _Shortfall(unanswered, len(self.happenings), self._queue.left)
            self._shortfall = self._shortfall or shortfall
        for source, run in groupby(thrown, key=lambda throw: throw[1]):
            shown = tuple(throw[0] for throw in run)
            self.happenings.append(
                Rolled(self._step, owner, key.name, dice.sides, shown, source, scope)
            )
        faces = tuple(throw[0] for throw in thrown)
        if target:
            self._checks.append(_check(owner, key, dice, target, faces))
        return read(faces if matters else faces + (1,) * (dice.count - len(faces)))

    def failures(self, who: Fighter, key: Key, dice: Dice, needed: Sum) -> int:
        target = self.modified(who, key, Target(needed, over=True, each=True))
        passes = target.judge()
        return self.roll(who, key, dice, lambda faces: sum(not passes(n) for n in faces), target)

    @contextmanager
    def stopping_once(self, is_settled: Callable[[], bool]) -> Iterator[None]:
        self._may_stop_short = True
        try:
            yield
        except (Unanswered, MissingField):
            if self._shortfall is None:
                raise
        if (shortfall := self._shortfall) and not is_settled():
            del self.happenings[shortfall.happenings :]
            self._queue.refill(shortfall.in_hand)
            raise shortfall.unanswered
        self._may_stop_short, self._shortfall = False, None

    def _throw(
        self, who: str | None, key: Key, dice: Dice, matters: bool
    ) -> list[tuple[int, Source]]:
        """The faces that are given or may be rolled. A die that cannot matter is never rolled."""
        thrown: list[tuple[int, Source]] = []
        scope = self.current_scope
        is_auto = who is not None and self.is_auto(self.fighter(who))
        is_auto = is_auto or self._policy.roller is not None
        rolls_rest = matters and self._policy.may_roll and (is_auto or self.options.dice == "auto")
        if not matters and not self._takes_needless(who, key, dice):
            return thrown
        # A bare face is meant for whoever is asked next, and an auto fighter is never asked.
        takes_bare = (matters or self._policy.needless == "any") and not (is_auto and rolls_rest)
        while len(thrown) < dice.count:
            answer = self._queue.take(who, key.name, scope, dice.sides)
            if answer is None and takes_bare and not (thrown and rolls_rest):
                # Where the program rolls, a word is for the next choice.
                bare = self._queue.peek_bare()
                if bare and (bare.value[:1].isdigit() or not rolls_rest or _asks_to_roll(bare)):
                    answer = self._queue.take_bare()
            if answer is None and not rolls_rest:
                break
            self._check_use(answer, who)
            self._dice_rolled += 1
            if answer is None or _asks_to_roll(answer):
                # A roll that was kept only when it settled the matter would be a loaded die.
                if self._shortfall:
                    raise self._shortfall.unanswered
                rolls_rest = True
                which = f"{who}/{key.name}/{scope}/{self._dice_rolled}"
                thrown.append((self._roller(which, dice.sides), "rolled"))
            else:
                thrown.append((_face(answer, dice, key), answer.source))
            if answer and answer.side:
                self._queue.share(answer, str(thrown[-1][0]))
        return thrown

    def _check_use(self, answer: Answer | None, who: str | None) -> None:
        if answer and self._policy.check_use:
            self._policy.check_use(answer, who)

    def _takes_needless(self, who: str | None, key: Key, dice: Dice) -> bool:
        self.needless_keys.add(key.name)
        answer = self._queue.peek(who, key.name, self.current_scope, dice.sides)
        is_recorded = answer is not None and answer.scope is not None
        return is_recorded or self._policy.needless != "never"

    def typed_ahead(
        self, who: Fighter, key: Key, dice: Expression, set_aside: int = 0
    ) -> list[int]:
        his = [a for a in self._queue.left if a.key == key.name and a.who in (None, who.id)]
        his = [answer for answer in his if answer not in self._set_aside]
        # Once a later roll has been recorded, what is typed now belongs after it.
        if any(answer.scope is not None or not answer.value.isdigit() for answer in his):
            return []
        throw = [(sign, each.sides) for sign, each in dice.handfuls for _ in range(each.count)]
        queue, totals = AnswerQueue(his), []
        for number in range(len(his) // len(throw) if throw else 0):
            totals.append(dice.bonus)
            for sign, sides in throw:
                answer = queue.take(who.id, key.name, "", sides)
                assert answer, "there are faces for the whole throw"
                self._check_use(answer, who.id)
                totals[-1] += sign * face(answer.value, sides, key.name)
                if number < set_aside:
                    self._queue.take(who.id, key.name, "", sides)
                    with self._reroll(number):
                        kept = Answer(key.name, answer.value, who.id, self.current_scope, sides)
                    self._set_aside.append(kept)
                    self._queue.refill((*self._queue.left, kept))
        return totals[set_aside:]

    def choose(
        self,
        who: Fighter | None,
        key: Key,
        choices: Sequence[str],
        rule: Rule,
        default: str | None = None,
        needs: Needs | None = None,
    ) -> str:
        owner, scope = who.id if who else None, self.current_scope
        source: Source
        is_auto = self.is_auto(who)
        answer = self._queue.take_choice(owner, key.name, scope, choices)
        if answer is None and (not is_auto or self._has_bare_choice(choices)):
            answer = self._bare_answer(choices, default)
        self._check_use(answer, owner)
        if answer and answer.value != LATER:
            choice, source = self._legal(answer, who, key, choices, rule), answer.source
        elif len(choices) == 1:
            choice, source = choices[0], "only"
        elif (chooser := self._policy.chooser) and not answer:
            choice, source = chooser(self, who, key.name, choices, default, needs), "default"
        elif is_auto and not answer:
            choice, source = self.automatic_choice(choices, default, needs), "default"
        elif default is not None and self._takes_defaults and not answer:
            if not self._policy.take_defaults:
                self._check_use(self._queue.peek_bare(), owner)
            choice, source = default, "default"
        else:
            failed = self._checks[-1] if key.offers_reroll and self._checks else None
            question = Question(
                "choice",
                owner,
                key.name,
                scope,
                choices=tuple(choices),
                default=default,
                needs=self.needed_for(choices, needs),
                failed=failed,
            )
            raise Unanswered(question)
        self.happenings.append(Chosen(self._step, owner, key.name, choice, source, scope))
        return choice

    def number(self, who: Fighter, key: Key, dice: Dice) -> int:
        scope = self.current_scope
        # A total that was typed has no sides, and one that was rolled has.
        held = self._queue.peek(who.id, key.name, scope, dice.sides)
        held = held or self._queue.peek(who.id, key.name, scope, None)
        is_rolled = self._policy.may_roll and (self.is_auto(who) or self.options.dice == "auto")
        is_rolled = is_rolled or self._policy.roller is not None
        if held is None and not is_rolled:
            held = self._queue.peek_bare()
        if held and (held.sides or _asks_to_roll(held)):
            return self.roll(who, key, dice, sum)
        answer = self._queue.take(who.id, key.name, scope, None)
        if answer is None and is_rolled:
            return self.roll(who, key, dice, sum)
        if (answer := answer or self._queue.take_bare()) is None:
            raise Unanswered(Question("choice", who.id, key.name, scope))
        self._check_use(answer, who.id)
        try:
            number = int(NUMBER.read(key.name, answer.value))
        except Refused as refusal:
            raise IllegalAnswer(refusal.message, refusal.hint, "", answer) from None
        self.happenings.append(
            Chosen(self._step, who.id, key.name, str(number), answer.source, scope)
        )
        return number

    def is_answered(self, who: Fighter | None, key: Key) -> bool:
        return self._queue.holds(who.id if who else None, key.name, self.current_scope)

    @property
    def _takes_defaults(self) -> bool:
        """At a terminal, typing the next die is a way of taking the default."""
        bare = self._queue.peek_bare()
        moves_on = self._policy.take_defaults or (bare is not None and bare.value.isdigit())
        return moves_on and self.options.defaults == "take"

    def _has_bare_choice(self, choices: Sequence[str]) -> bool:
        bare = self._queue.peek_bare()
        return bare is not None and bool(candidates(bare.value, labels(self.draft, choices)))

    def _bare_answer(self, choices: Sequence[str], default: str | None) -> Answer | None:
        if len(choices) == 1:
            return None
        skips_default = default is not None and self._takes_defaults
        if skips_default and not self._has_bare_choice(choices):
            return None
        return self._queue.take_bare()

    def _legal(
        self, answer: Answer, who: Fighter | None, key: Key, choices: Sequence[str], rule: Rule
    ) -> str:
        if answer.value in choices:
            return answer.value
        found = candidates(answer.value, labels(self.draft, choices))
        if answer.key is None and len(found) == 1:
            return found[0]
        raise illegal_choice(self.draft, who, key, answer, choices, rule)

    def resolve(
        self,
        rule: Rule,
        outcome: str = "",
        who: Fighter | None = None,
        whom: Fighter | None = None,
        *sums: Sum,
        **details: Value,
    ) -> None:
        draft = self.draft
        if not (outcome or draft.effects or self._checks or sums or draft.options_read):
            return
        self.happenings.append(
            Resolved(
                self._step,
                rule.id,
                outcome,
                who.id if who else None,
                whom.id if whom else None,
                details,
                tuple(self._checks),
                sums,
                tuple(draft.effects),
                tuple(draft.options_read),
            )
        )
        self._checks, draft.effects, draft.options_read = [], [], {}

    def warn(self, rule: Rule, message: str, about: Fighter | None = None) -> None:
        who = about.id if about else None
        self.happenings.append(Resolved(self._step, rule.id, who=who, warning=message))


def _asks_to_roll(answer: Answer) -> bool:
    return folded(answer.value) in (ROLL_IT, "r")


def _face(answer: Answer, dice: Dice, key: Key) -> int:
    try:
        return face(answer.value, dice.sides, key.name)
    except Refused as refusal:
        raise IllegalAnswer(refusal.message, refusal.hint, "", answer) from None


def _check(who: str | None, key: Key, dice: Dice, target: Target, faces: Faces) -> Check:
    passes = target.judge()
    is_whole = len(faces) == dice.count
    rolls = faces if target.each else (sum(faces),) if is_whole else ()
    tested = Dice(1, dice.sides) if target.each else dice
    chance = _chance(tested, target.needed.total, target.over, target.always, target.never)
    passed = tuple(map(passes, rolls))
    check = Check(who, key.name, target.needed, rolls, passed, chance, target.over)
    if target.automatic and any(map(check.is_automatic, rolls, passed)):
        return replace(check, automatic=target.automatic.id)
    return check


@lru_cache(maxsize=512)
def _chance(dice: Dice, needed: int, over: bool, always: range, never: range) -> float:
    """How likely the total of the dice is to pass."""
    passes = Target(Sum("", (Term("", needed, ""),)), over, always, never).judge()
    ways = dice.totals()
    return round(sum(n for roll, n in ways.items() if passes(roll)) / sum(ways.values()), 6)
