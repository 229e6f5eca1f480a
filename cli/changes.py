"""The changes that `whatif` and `amend` both take, and asking for the dice that they need."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from cli import output
from cli.dialogue import read_reply
from combat_es import Changes, Refused
from projections import View
from projections.text import Span
from projections.views.comparison import Comparison
from projections.wording.questions import asked

_PARAMETERS = (
    click.argument("values", metavar="[CHANGE]...", nargs=-1),
    click.option("--drop", metavar="STEP", multiple=True, help="Leave this step out."),
    click.option(
        "--replace", metavar="STEP LINE", nargs=2, multiple=True, help="Play LINE in its place."
    ),
    click.option(
        "--insert", metavar="STEP LINE", nargs=2, multiple=True, help="Play LINE before it."
    ),
    click.option("--drop-illegal", is_flag=True, help="Leave out steps that have become illegal."),
)


def _attached(words: Sequence[str]) -> list[str]:
    """`13 damage=6` is `13:damage=6`, and `Greta armour=3` is `Greta.armour=3`."""
    values, prefix = [], ""
    for word, following in zip(words, (*words[1:], ""), strict=False):
        if word.lstrip().lower().startswith("ruling "):
            values.append(word)
        elif "=" not in word and "=" in following:
            step = word.removesuffix(":")
            prefix = f"{step}:" if step.isdigit() or step.lower() == "last" else f"{word}."
        else:
            values.append(word if ":" in word.partition("=")[0] else prefix + word)
    return values


def takes_changes(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command the parameter `changes`."""

    @wraps(command)
    def gathered(*arguments: Any, **named: Any) -> None:
        parts = (
            named.pop(name) for name in ("values", "drop", "replace", "insert", "drop_illegal")
        )
        values, *others = parts
        changes = Changes(_attached(values), *others)
        command(*arguments, changes=changes, **named)

    decorated: Callable[..., None] = gathered
    for parameter in reversed(_PARAMETERS):
        decorated = parameter(decorated)
    return decorated


def with_new_dice(view: View, preview: Comparison) -> Comparison:
    """Ask for each die or choice that stops the replay, until none does or the reply is `later`."""
    earlier: list[Comparison] = []
    while (
        (stop := preview.revision.stopped)
        and (question := stop.question)
        and question.kind != "field"
    ):
        needs = asked(preview.revision.after.book, preview.state_at_stop, question)
        output.say(Span(f"Step {stop.step} now needs more: {needs}", "warn"))
        try:
            reply = read_reply(question).strip()
        except EOFError:
            break
        if reply.lower() == "later":
            break
        if reply.lower() == "back":
            preview = earlier.pop() if earlier else preview
        elif reply:
            try:
                supplied = _supplied(view, preview, stop.step, reply)
            except Refused as refusal:
                output.refuse(refusal)
            else:
                earlier.append(preview)
                preview = supplied
    return preview


def _supplied(view: View, preview: Comparison, step: int, reply: str) -> Comparison:
    supplied = view.preview_amendment(preview.revision.changes.supplying(step, reply))
    if (stop := supplied.revision.stopped) and stop.step == step and not stop.question:
        raise Refused(stop.reason)
    return supplied
