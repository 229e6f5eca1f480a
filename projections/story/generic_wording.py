"""An exchange for which the rule system has few words or none, as in a freeform fight."""

from collections.abc import Sequence

from combat_es.errors import listed
from combat_es.model.lines import ActionLine
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.story import changes, verbs
from projections.story.sentences import closed
from projections.wording import phrases


def exchange(
    book: Rulebook, state: State, step: Step, line: ActionLine, remarks: Sequence[str]
) -> str:
    """What was declared, what came of it, and what changed."""
    if book.action(line.action, line.who) and line.action in book.phrases:
        first = closed(phrases.heading(book, state, step), remarks)
    else:
        terms = changes.described(state, line.arguments | ({"mod": line.mod} if line.mod else {}))
        text = line.text and f': "{line.text}"'
        first = closed(_declared(state, line) + text, [terms, *remarks])
    # The remarks already say that a line was forced.
    outcomes = [each for each in step.resolutions if each.outcome and each.rule != "force"]
    if not outcomes:
        return " ".join((first, *map(closed, changes.sentences(book, state, step))))
    results = (closed(changes.result(book, state, resolved)) for resolved in outcomes)
    return " ".join((first, *results, *unphrased(book, state, step)))


def unphrased(book: Rulebook, state: State, step: Step) -> list[str]:
    """What changed, if there was an outcome that the system has no words for."""
    if all(each.phrase_key in book.phrases for each in step.resolutions if each.outcome):
        return []
    return [closed(words) for words in changes.sentences(book, state, step)]


def _declared(state: State, line: ActionLine) -> str:
    targets = listed(map(state.name, line.targets), "and")
    weapon = f" with {line.weapon}" if line.weapon else ""
    if not line.who:
        return f'The referee called "{line.action}"'
    if verb := verbs.past(line.action):
        return f"{state.name(line.who)} {verb} {targets}".strip() + weapon
    return f'{state.name(line.who)} declared "{line.action}"{targets and f" on {targets}"}{weapon}'
