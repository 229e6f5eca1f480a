"""Showing a step as it is recorded, and asking at a terminal for what it still needs."""

from collections.abc import Callable

from cli import output
from combat_es import Chronicle, Fight, LogError, MovedOn, Question, Refused, Step
from combat_es.language.words import quote
from projections import account, board, plain_data, working
from projections.text import Line, Span, dim

Reader = Callable[[Question], str]
"""Gets one reply to a question that has been shown. Raises EOFError if there will be none."""

HELP = "Type the dice or the choice. `r` rolls it, `back` takes back an answer, `later` stops here."


def read_reply(question: Question) -> str:
    return input(f"  {question.key}{f' [{question.default}]' if question.default else ''}> ")


def report(
    fight: Fight, step: Step, *, ask: bool, as_json: bool = False, read: Reader = read_reply
) -> None:
    """Print a step that was just recorded or answered. With `ask`, go on until it is done."""
    chronicle = fight.chronicle
    if as_json:
        data = plain_data.step_data(chronicle.book, chronicle.until(step.number).state, step)
        output.say_json({"recorded": data, **chronicle.summary()})
        return
    if step.number != chronicle.steps[-1].number:
        output.say_all(account.lines(_account(chronicle.until(step.number))))
    teller = _Teller(fight)
    while ask and (question := fight.question) and question.kind != "field":
        if not _ask(fight, question, teller, read):
            break
    teller.finish()


def _ask(fight: Fight, question: Question, teller: "_Teller", read: Reader) -> bool:
    """Ask one question, and say whether to go on."""
    teller.catch_up()
    chronicle = fight.chronicle
    output.say(["  ", Span(working.asked(chronicle.book, chronicle.state, question), "warn")])
    try:
        reply = read(question).strip() or question.default or "?"
    except (EOFError, KeyboardInterrupt):
        output.say("")
        return False
    try:
        match reply.lower():
            case "later":
                return False
            case "?" | "help":
                output.say(["  ", dim(HELP)])
            case "back":
                fight.back()
            case _:
                fight.answer(reply, ask=True)
    except (MovedOn, LogError):
        raise
    except Refused as refusal:
        output.refuse(refusal)
    return True


class _Teller:
    """Prints the last step a piece at a time, so that nothing is said twice."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._told: list[str] = []
        output.say(account.title(_account(fight.chronicle)))

    def catch_up(self, *, to_end: bool = False) -> None:
        beats = _account(self._fight.chronicle).beats
        beats = tuple(beat for beat in beats if beat.sentence or to_end)
        sentences = [beat.sentence for beat in beats]
        same = 0
        while same < min(len(beats), len(self._told)) and sentences[same] == self._told[same]:
            same += 1
        output.say_all(line for beat in beats[same:] for line in account.beat_lines(beat))
        self._told = sentences

    def finish(self) -> None:
        self.catch_up(to_end=True)
        chronicle = self._fight.chronicle
        output.say_all([*account.closing(_account(chronicle)), *what_next(chronicle)])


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
