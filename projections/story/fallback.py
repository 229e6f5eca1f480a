"""Plain words for an exchange or an outcome that its rule system has no story clauses for."""

from collections.abc import Iterator, Mapping, Sequence

from combat_es.errors import listed
from combat_es.model.data import Value, spelled
from combat_es.model.events import Resolved
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.story.sentences import closed
from projections.views.changes import Change, changes
from projections.wording import phrases
from projections.wording.words import owning


def exchange(book: Rulebook, state: State, step: Step, remarks: Sequence[str]) -> str:
    """What was declared, what came of it, and what changed."""
    # The remarks already say that a line was forced.
    outcomes = [each for each in step.resolutions if each.outcome and each.rule != "force"]
    results = [_result(book, state, resolved) for resolved in outcomes]
    told = " ".join(map(closed, results or _changed(book, state, step)))
    first = closed(phrases.heading(book, state, step), remarks)
    return " ".join(filter(None, (first, told, unphrased(book, state, step))))


def unphrased(book: Rulebook, state: State, step: Step) -> str:
    """What changed, if there was an outcome that the system has no words for."""
    if all(each.phrase_key in book.phrases for each in step.resolutions if each.outcome):
        return ""
    return " ".join(map(closed, _changed(book, state, step)))


def _changed(book: Rulebook, state: State, step: Step) -> Iterator[str]:
    """A sentence or two for each fighter whose notable fields changed."""
    by_fighter: dict[str, list[Change]] = {}
    for change in changes(book, state, step):
        if _is_notable(book, change.stored):
            by_fighter.setdefault(change.who, []).append(change)
    for name, each in by_fighter.items():
        values = [_value(c) for c in each if not isinstance(c.new, bool)]
        flags = [_flag(c) for c in each if isinstance(c.new, bool)]
        if values:
            yield f"{owning(name)} {listed(values, 'and')}"
        if flags:
            yield f"{name} {listed(flags, 'and')}"


def _is_notable(book: Rulebook, field: str) -> bool:
    entry = book.field(field)
    is_shown = entry is not None and entry.board in ("column", "condition")
    return is_shown or field in ("out", book.health)


def _value(change: Change) -> str:
    field, old, new = spaced(change.field), change.old, change.new
    if isinstance(old, int) and isinstance(new, int):
        return f"{field} {'rose' if new > old else 'fell'} from {old} to {new}"
    if old is None or old == "":
        return f"{field} became {spelled(new)}"
    return f"{field} changed from {spelled(old)} to {spelled(new)}"


def _flag(change: Change) -> str:
    """With no "was" or "were": nothing says whether a name is one fighter's or a squad's."""
    if change.field == "out":
        return "dropped out of the fight" if change.new else "came back into the fight"
    return f"{'became' if change.new else 'stopped being'} {spaced(change.field)}"


def _result(book: Rulebook, state: State, resolved: Resolved) -> str:
    if resolved.phrase_key in book.phrases:
        return phrases.outcome(book, state, resolved)
    whose = f"{owning(state.name(resolved.who))} " if resolved.who else "The "
    details = described(state, resolved.details)
    words = f'{whose}{spaced(resolved.rule)} came out as "{spaced(resolved.outcome)}"'
    return words + (details and f" ({details})")


def described(state: State, values: Mapping[str, Value]) -> str:
    """`range 30, with axe`."""
    return ", ".join(
        f"{spaced(name)} {state.get(str(value), 'name') or spelled(value)}"
        for name, value in values.items()
    )


def spaced(name: str) -> str:
    return name.replace("-", " ").replace(".", " ")
