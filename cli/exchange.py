"""Showing a step as it is recorded, and asking at a terminal for what it still needs."""

from cli import output
from cli.audience import seen_by
from cli.place import at_prompt
from cli.progress import progress
from combat_es import Chronicle, Fight, LogError, MovedOn, Question, Refused, Step
from combat_es.api.glance import glance
from combat_es.errors import listed
from combat_es.model.lines import ActionLine
from combat_es.model.state import State
from combat_es.spelling import quote
from projections import account, board, plain_data, working
from projections.beats import Beat
from projections.text import WIDTH, Line, Span, dim, indented, printable

NOTHING_TO_SHOW = "Done. None of it can be shown to the players."


def prompt_for(question: Question) -> str:
    default = f" [{question.default}]" if question.default else ""
    return printable(f"  {question.key}{default}> ")


def read_reply(question: Question) -> str:
    return input(prompt_for(question))


def report(
    fight: Fight,
    step: Step,
    *,
    ask: bool,
    as_json: bool = False,
    audience: str = "referee",
    earlier: account.Account | None = None,
) -> None:
    """Print a step that was just recorded or answered. With `ask`, go on until it is done.

    `earlier` is the waiting step as it has already been printed.
    """
    if ask:
        _ask_until_done(Exchange(fight, step, ask=True, earlier=earlier))
        output.say_all(what_next(glance(fight)))
        return
    whole = glance(fight)
    seen = seen_by(audience, whole)
    # The step may have gone before a waiting one, and either may be secret.
    news = [
        each for each in seen.steps[-2:] if each.number in (step.number, whole.steps[-1].number)
    ]
    if as_json:
        own = (each for each in news if each.number == step.number)
        data = (plain_data.step_data(seen.book, _state_after(seen, each), each) for each in own)
        output.say_json({"recorded": next(data, None), **seen.summary()})
        return
    for each in news:
        told = account.account(seen.book, _state_after(seen, each), each)
        opening = [account.title(told)] if earlier else account.opening(told)
        output.say(*opening, *account.since(earlier, told))
    output.say(*([] if news else [NOTHING_TO_SHOW]), *what_next(seen))


def as_it_waits(fight: Fight, audience: str) -> account.Account | None:
    """The waiting step, if the audience can see one."""
    seen = seen_by(audience, glance(fight))
    return _account(seen) if seen.question else None


def _ask_until_done(exchange: "Exchange") -> None:
    while question := exchange.question:
        exchange.pose()
        try:
            if not exchange.reply(read_reply(question)):
                break
        except (EOFError, KeyboardInterrupt):
            output.say("")
            break
        except (MovedOn, LogError):
            raise
        except Refused as refusal:
            output.refuse(refusal)
    exchange.finish()


class Exchange:
    """Tells the last step a piece at a time as it is answered, so that nothing is said twice.

    `recorded` is the step that was just stored, which may have gone before a waiting one.
    """

    def __init__(
        self,
        fight: Fight,
        recorded: Step | None = None,
        *,
        ask: bool,
        earlier: account.Account | None = None,
    ) -> None:
        self._fight, self._ask = fight, ask
        self._told = earlier.beats if earlier else ()
        self._posed: Question | None = None
        chronicle = glance(fight)
        if recorded and recorded.number != chronicle.steps[-1].number:
            state = _state_after(chronicle, recorded)
            output.say_all(account.lines(account.account(chronicle.book, state, recorded)))
        told = _account(chronicle)
        output.say_all([account.title(told)] if earlier else account.opening(told))

    @property
    def question(self) -> Question | None:
        """What a reply can answer. A missing field takes a `set` line instead."""
        question = self._fight.question
        return question if question and question.kind != "field" else None

    def pose(self) -> None:
        """Tell what has happened so far, and ask the question unless it stands just above."""
        fight = glance(self._fight)
        beats = _account(fight).beats
        # Dice that have led to nothing yet are told with their outcome.
        self._tell(beats[:-1] if beats and not beats[-1].sentence else beats)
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
        self._tell(told.beats)
        output.say_all(account.closing(told))

    def _tell(self, beats: tuple[Beat, ...]) -> None:
        output.say_all(account.new_beats(self._told, beats))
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
        output.say_all(indented(lines(chances, room=WIDTH - 4), 4))
        self._posed = None


def help_with(question: Question) -> str:
    if question.kind == "choice":
        own = "Type a choice. ?: the odds"
    else:
        own = f"Type {'the die' if question.count == 1 else 'each die'}. r: auto-roll"
    return f"{own}; back: take one back; later: leave it waiting."


def still_waiting(fight: Chronicle, *, is_asked: bool) -> Refused:
    """For an action typed at the prompt while a die or a choice is awaited."""
    question = fight.question
    assert question
    if not is_asked:
        way = "Press Enter to go on with it"
    elif question.kind == "choice":
        way = f"Type {listed(working.choices(fight.state, question))}"
    else:
        way = f"Type {'the die' if question.count == 1 else 'each die'}, or r to auto-roll"
    return Refused(
        f"Step {fight.steps[-1].number} is still waiting: "
        f"{working.asked(fight.book, fight.state, question)}.",
        f"{way}. `undo` takes the step back.",
    )


def what_next(fight: Chronicle) -> list[Line]:
    """Who is due, or how to go on with the waiting exchange."""
    if (question := fight.question) is None:
        # With nobody due, the round by itself is news only after an action.
        has_acted = isinstance(fight.steps[-1].line, ActionLine)
        is_news = has_acted or fight.state.turn or board.winner(fight.state)
        status = board.status(fight.book, fight.state)
        return [dim(f"{status}.")] if status and is_news else []
    if at_prompt():
        # The prompt is about to ask.
        return []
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
