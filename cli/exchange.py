"""Showing a step as it is recorded, and asking at a terminal for what it still needs."""

from collections.abc import Callable

from cli import output
from cli.progress import progress
from combat_es import Chronicle, Fight, LogError, MovedOn, Question, Refused, Step
from combat_es.api.glance import glance
from combat_es.model.state import State
from combat_es.spelling import quote
from projections import account, board, plain_data, working
from projections.text import Line, Span, dim, indented, printable

Reader = Callable[[Question], str]
"""Gets one reply to a question that has been shown. Raises EOFError if there will be none."""


def prompt_for(question: Question) -> str:
    default = f" [{question.default}]" if question.default else ""
    return printable(f"  {question.key}{default}> ")


def read_reply(question: Question) -> str:
    return input(prompt_for(question))


def report(
    fight: Fight, step: Step, *, ask: bool, as_json: bool = False, read: Reader = read_reply
) -> None:
    """Print a step that was just recorded or answered. With `ask`, go on until it is done."""
    if as_json:
        chronicle = glance(fight)
        data = plain_data.step_data(chronicle.book, _state_after(chronicle, step), step)
        output.say_json({"recorded": data, **chronicle.summary()})
        return
    exchange = Exchange(fight, step, ask=ask)
    while ask and (question := exchange.question):
        exchange.pose()
        try:
            if not exchange.reply(read(question)):
                break
        except (EOFError, KeyboardInterrupt):
            output.say("")
            break
        except (MovedOn, LogError):
            raise
        except Refused as refusal:
            output.refuse(refusal)
    exchange.finish()
    output.say_all(what_next(glance(fight)))


class Exchange:
    """Tells the last step a piece at a time as it is answered, so that nothing is said twice.

    `recorded` is the step that was just stored, which may have gone before a waiting one.
    """

    def __init__(self, fight: Fight, recorded: Step | None = None, *, ask: bool) -> None:
        self._fight, self._ask = fight, ask
        self._told: list[account.Beat] = []
        self._posed: Question | None = None
        chronicle = glance(fight)
        if recorded and recorded.number != chronicle.steps[-1].number:
            state = _state_after(chronicle, recorded)
            output.say_all(account.lines(account.account(chronicle.book, state, recorded)))
        output.say(account.title(_account(chronicle)))

    @property
    def question(self) -> Question | None:
        """What a reply can answer. A missing field takes a `set` line instead."""
        question = self._fight.question
        return question if question and question.kind != "field" else None

    def pose(self) -> None:
        """Tell what has happened so far, and ask the question unless it stands just above."""
        fight = glance(self._fight)
        self._tell([beat for beat in _account(fight).beats if beat.sentence])
        if (question := fight.question) and question != self._posed:
            output.say(["  ", Span(working.asked(fight.book, fight.state, question), "warn")])
        self._posed = question

    def reply(self, text: str) -> bool:
        """Act on what was typed at the question, and say whether to go on asking."""
        question = self.question
        assert question, "a reply follows a question"
        text = text.strip() or question.default or "help"
        match text.lower():
            case "later":
                return False
            case "?" if question.kind == "choice":
                self._show_odds()
            case "?" | "help":
                output.say(["  ", dim(help_with(question))])
            case "back":
                self._fight.back()
                output.say(["  ", dim("Taken back.")])
                self._posed = None
            case _:
                self._fight.answer(text, ask=self._ask)
                self._posed = None
        return True

    def finish(self) -> None:
        told = _account(glance(self._fight))
        self._tell(list(told.beats))
        output.say_all(account.closing(told))

    def _tell(self, beats: list[account.Beat]) -> None:
        same = 0
        while same < min(len(beats), len(self._told)) and beats[same] == self._told[same]:
            same += 1
        output.say_all(line for beat in beats[same:] for line in account.beat_lines(beat))
        self._told = beats

    def _show_odds(self) -> None:
        from combat_es.api.odds import odds
        from projections.odds import lines

        try:
            with progress("Outcomes") as update:
                chances = odds(self._fight, None, progress=update)
        except KeyboardInterrupt:
            output.say("")
            return
        output.say_all(indented(lines(chances), 4))
        self._posed = None


def help_with(question: Question) -> str:
    if question.kind == "choice":
        own = "Type a choice. ?: the odds"
    else:
        own = f"Type {'the die' if question.count == 1 else 'each die'}. r: roll for me"
    return f"{own}; back: take one back; later: leave it waiting."


def what_next(fight: Chronicle) -> list[Line]:
    """Who is due, or how to go on with the waiting exchange."""
    if (question := fight.question) is None:
        status = board.status(fight.book, fight.state)
        return [dim(f"{status}.")] if status else []
    if question.kind == "field":
        who = quote(fight.state.name(question.who))
        return [dim(f"Go on by recording: set {who} {question.key}=...")]
    return [dim(f"Go on with: combat answer {question.key}=...")]


def _account(fight: Chronicle) -> account.Account:
    return account.account(fight.book, fight.state, fight.steps[-1])


def _state_after(fight: Chronicle, step: Step) -> State:
    """The step is the last, or the one that went before a waiting step."""
    if step.number == fight.steps[-1].number:
        return fight.state
    state = fight.state.copy()
    state.revert(fight.steps[-1])
    return state
