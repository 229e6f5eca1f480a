"""An exchange for which the rule system has only the terminal's words, or none."""

from collections.abc import Sequence

from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.story import changes
from projections.story.sentences import closed
from projections.wording import phrases


def exchange(book: Rulebook, state: State, step: Step, remarks: Sequence[str]) -> str:
    """What was declared, what came of it, and what changed."""
    # The remarks already say that a line was forced.
    outcomes = [each for each in step.resolutions if each.outcome and each.rule != "force"]
    results = [changes.result(book, state, resolved) for resolved in outcomes]
    told = " ".join(map(closed, results or changes.sentences(book, state, step)))
    first = closed(phrases.heading(book, state, step), remarks)
    return " ".join(filter(None, (first, told, unphrased(book, state, step))))


def unphrased(book: Rulebook, state: State, step: Step) -> str:
    """What changed, if there was an outcome that the system has no words for."""
    if all(each.phrase_key in book.phrases for each in step.resolutions if each.outcome):
        return ""
    return " ".join(map(closed, changes.sentences(book, state, step)))
