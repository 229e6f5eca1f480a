"""Asking at a terminal for what a step still needs, and telling the step as it goes."""

from itertools import groupby

from msgspec.structs import replace

from cli import output
from cli.progress import progress
from combat_es import LogError, MovedOn, Question, Refused
from projections import View
from projections.terminal import step
from projections.text import WIDTH, Span, dim, indented, printable
from projections.views.step import StepView
from projections.views.writes import Recorded
from projections.wording.outcomes import Outcome
from projections.wording.step import WordedStep, worded


def prompt_for(question: Question) -> str:
    default = f" [{question.default}]" if question.default else ""
    return printable(f"  {question.key}{default}> ")


def read_reply(question: Question) -> str:
    return input(prompt_for(question))


def help_with(question: Question) -> str:
    if question.kind == "choice":
        own = "Type a choice. ?: the odds" if question.choices else "Type the number"
    else:
        own = f"Type {'the die' if question.count == 1 else 'each die'}"
        if question.count == 1 and question.scope.endswith(" 1"):
            # It is the first of a series, such as bouts. Bare faces would go to each key in turn.
            own += f", or a handful as {question.key}=1,2,3"
        own += ". r: auto-roll"
    return f"{own}; back: take one back; later: leave it waiting."


class Dialogue:
    """Tells the last step a piece at a time as it is answered, so that nothing is said twice.

    Args:
        written: The write that began it. Its step may have gone in ahead of a waiting one.
        ask: Whether a choice that has a default waits for a reply.
        earlier: The step as it has already been printed.
    """

    def __init__(
        self,
        view: View,
        written: Recorded | None = None,
        *,
        ask: bool,
        earlier: StepView | None = None,
    ) -> None:
        self._view, self._ask = view, ask
        self._told = worded(earlier).outcomes if earlier else ()
        self._posed: Question | None = None
        for made in written.before if written else ():
            output.say_all(step.lines(made))
        if written and written.step and written.resumed:
            output.say_all(step.lines(written.step))
        told = self._latest()
        output.say_all([step.title(told)] if earlier else step.opening(told))

    @property
    def question(self) -> Question | None:
        """What a reply can answer. A missing field takes a `set` line instead."""
        question = self._view.fight.question
        return question if question and question.kind != "field" else None

    def ask_until_done(self) -> None:
        while question := self.question:
            self.pose()
            try:
                if not self.reply(read_reply(question)):
                    break
            except (EOFError, KeyboardInterrupt):
                output.say("")
                break
            except (MovedOn, LogError):
                raise
            except Refused as refusal:
                output.refuse(refusal)
        self.finish()

    def pose(self) -> None:
        """Tell what has happened so far, and ask the question unless it stands just above."""
        told, question = self._latest(), self._view.fight.question
        outcomes = told.outcomes
        # Dice that have led to nothing yet are told with their outcome.
        self._tell(outcomes[:-1] if outcomes and not outcomes[-1].sentence else outcomes)
        if question and question != self._posed:
            output.say(["  ", Span(told.waiting, "warn")])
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
                self._view.back()
                output.say(["  ", dim("Taken back.")])
                self._posed = None
            case _:
                self._view.answer(text, ask=self._ask)
                self._posed = None
        return True

    def finish(self) -> None:
        told = self._latest()
        self._tell(told.outcomes)
        output.say_all(step.closing(told))

    def _latest(self) -> WordedStep:
        return worded(self._view.latest()[-1])

    def _tell(self, outcomes: tuple[Outcome, ...]) -> None:
        output.say_all(step.new_outcomes(self._told, outcomes))
        self._told = outcomes

    def _show_odds(self) -> None:
        from projections.terminal.odds import lines

        try:
            with progress("Working out the odds", as_share=True) as update:
                chances = self._view.odds(progress=update)
        except KeyboardInterrupt:
            output.say("")
            return
        assert self.question
        key = self.question.key
        # Cases come with their choices in order, and the first of each run stands for it.
        cases = tuple(next(run) for _, run in groupby(chances.cases, lambda c: c.choices.get(key)))
        shown = lines(replace(chances, cases=cases), room=WIDTH - 4)
        if len(cases) < len(chances.cases):
            shown.append(dim("`odds` also compares the choices that come later."))
        output.say_all(indented(shown, 4))
        self._posed = None
