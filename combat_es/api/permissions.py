"""What a player may write. Whatever is not allowed here is the referee's."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from combat_es.errors import Forbidden, Refused, listed
from combat_es.language.names import lengths
from combat_es.language.statements import Declaration
from combat_es.language.who import who as named_by
from combat_es.language.words import KEYWORDS, Pair, Word, Words
from combat_es.model.group_rolls import is_group_roll
from combat_es.model.lines import ActionLine, Answer, Line, NoteLine, RollLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step

PLAYERS_LINES = ("note", "roll", "next", "test")
REFEREES_SETTINGS = ("force", "secret", "mod")
_ASK = "Ask the referee."


class Permissions:
    """The checks on one write by the player who has the fighters `own`."""

    def __init__(self, book: Rulebook, state: State, own: frozenset[str]) -> None:
        self._book, self._state, self._own = book, state, own
        self._given: Sequence[Answer] = ()
        if not own:
            raise Forbidden("You have no fighter in this fight.", "Ask the referee for one.")

    def check_words(self, typed: Words) -> None:
        """Refuse the referee's lines and settings before they are read against the fight."""
        if typed.keyword in KEYWORDS and typed.keyword not in PLAYERS_LINES:
            raise _referees_line(typed.keyword)
        self.check_settings(typed)

    def check_settings(self, typed: Words, judgements: Sequence[Pair] = ()) -> None:
        """Refuse the referee's settings, on a line or in a reply, and a reply's `judgements`."""
        for pair in typed.pairs:
            if pair in judgements or pair.key in REFEREES_SETTINGS or pair.key.endswith(".mod"):
                raise _only_the_referee_gives(pair.key.rpartition(".")[2])

    def check_unreadable(self, typed: Words, known: State) -> None:
        """Refuse a line that could not be read, unless it begins as one of his own would.

        `known` is the state as he knows it.
        """
        word, actions = typed.keyword, self._book.actions
        about = typed.words[1:] if word in ("roll", "test") else typed.words
        if word in ("note", "next") or self._begins_with_own(about, known):
            return
        if word in actions and word not in PLAYERS_LINES:
            # The usage of a fighter's action begins with FIGHTER, who may be left out if due.
            if actions[word].usage.startswith(word):
                raise _referees_line(word)
            if self._state.turn in self._own:
                return
        raise self._not_his_fighter()

    def _begins_with_own(self, words: Sequence[Word], known: State) -> bool:
        for length in lengths(words) if words else ():
            with suppress(Refused):
                return self._own.issuperset(named_by(words[:length], known))
        return False

    def _not_his_fighter(self) -> Forbidden:
        names = listed(
            [name for who, name in self._state.nameable.items() if who in self._own], "and"
        )
        return Forbidden("You may act and roll only for your own fighters.", f"You play {names}.")

    def check_declaration(self, given: Declaration) -> None:
        line = given.line
        if isinstance(line, ActionLine) and not line.who and line.action not in PLAYERS_LINES:
            raise _referees_line(line.action)
        plain = _plain(line)
        if plain is None or not self._is_for_own_fighters(line):
            raise self._not_his_fighter()
        if setting := self._referees_setting(line, plain):
            raise _only_the_referee_gives(setting)
        self.check_answers(given.answers)

    def check_question(self, waiting: Step, answers: Sequence[Answer] = ()) -> None:
        """Refuse a reply to another's question. In a group roll, he may give his own die early."""
        question = waiting.question
        if question and question.who in self._own:
            return
        if question and is_group_roll(waiting):
            due = self._own - {each.who for each in waiting.answers if each.key == question.key}
            if all(each.key == question.key and each.who in due for each in answers):
                return
        raise Forbidden("That question is not yours to answer.")

    def check_answers(self, answers: Sequence[Answer]) -> None:
        """Take note of the player's answers, and refuse any that name another's fighter."""
        self._given = answers
        for answer in answers:
            if answer.who is not None:
                self._check_owner(answer.key, answer.who)

    def check_use(self, answer: Answer, who: str | None) -> None:
        """Refuse one of the player's answers as another's question is about to take it."""
        if self._is_his(answer):
            self._check_owner(answer.key, who)

    def check_taken_back(self, waiting: Step, kept: Sequence[Answer]) -> None:
        """Refuse to take back an answer that was another's."""
        for answer in waiting.answers:
            if answer not in kept and answer.source != "default":
                self._check_owner(answer.key, answer.who)

    def with_spares_claimed(self, step: Step, asked: str | None) -> Step:
        """The step with his unused answers tied to his fighter, so no later question of another's
        can take them. `asked` is the fighter whose question he answered, if he answered one.
        """
        named = (getattr(step.line, "who", None), asked, *sorted(self._own))
        owner = next(who for who in named if who in self._own)
        spare = (
            replace(answer, who=owner) if answer.who is None and self._is_his(answer) else answer
            for answer in step.spare
        )
        return replace(step, spare=tuple(spare))

    def _is_his(self, answer: Answer) -> bool:
        # An equal answer that the referee gave earlier is not the player's.
        return any(answer is each for each in self._given)

    def _check_owner(self, key: str | None, who: str | None) -> None:
        if who not in self._own:
            raise Forbidden(
                f"{f'{key}=' if key else 'One of those answers'} is not yours to give.",
                "Give only your own fighters' dice and choices. The others are asked for theirs.",
            )

    def _is_for_own_fighters(self, line: Line) -> bool:
        match line:
            case NoteLine():
                return True
            case ActionLine(who=None, action="next"):
                return self._state.turn in self._own
            case ActionLine(who=None, action="test"):
                return self._own.issuperset(line.targets)
            case ActionLine() | RollLine():
                return line.who in self._own
        return False

    def _referees_setting(self, line: Line, plain: Line) -> str | None:
        settings = [n for n in line.__struct_fields__ if getattr(line, n) != getattr(plain, n)]
        if isinstance(line, ActionLine):
            action = self._book.action(line.action, line.who)
            known = action.arguments if action else {}
            settings += [name for name in line.arguments if name in known and known[name].referee]
        return next(("mod" if each == "one_offs" else each for each in settings), None)


def _referees_line(keyword: str) -> Forbidden:
    return Forbidden(f"Only the referee may record `{keyword}` lines.", _ASK)


def _only_the_referee_gives(setting: str) -> Forbidden:
    return Forbidden(f"Only the referee may give {setting}=.", f"Leave it out. {_ASK}")


def _plain(line: Line) -> Line | None:
    """The line with just the parts that a player may give, or None if he may give none of it."""
    match line:
        case ActionLine():
            parts = line.who, line.action, line.targets, line.text, line.arguments, line.weapon
            return ActionLine(*parts, reason=line.reason)
        case RollLine():
            return RollLine(line.who, line.dice, reason=line.reason)
        case NoteLine():
            return NoteLine(line.text, reason=line.reason)
    return None
