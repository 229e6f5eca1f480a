"""A what-if with no change given: the readings that would have mattered."""

from collections.abc import Iterator, Sequence

from combat_es.model.chronicle import Chronicle
from combat_es.model.revision import Revision
from projections import account, board
from projections.comparison import verdict
from projections.differences import differences
from projections.text import Line, Span, strong, wrapped

MOST_ENDINGS = 4


def lines(revisions: Sequence[Revision]) -> list[Line]:
    """The readings that would have mattered, of all that were tried."""
    if not revisions:
        return ["No option has borne on this fight yet. Give a change: `combat whatif --help`."]
    mattered: list[Revision] = []
    idle: list[Revision] = []
    for each in revisions:
        (mattered if _matters(each) else idle).append(each)
    out: list[Line] = [
        strong(
            "These readings would have mattered:"
            if mattered
            else "No other reading would have mattered."
        )
    ]
    for each in mattered:
        gist = " ".join((f"It first differs at step {each.first_difference}.", *_upshots(each)))
        out += [Span(f"  combat whatif {each.changes.spelled[0]}", "good"), *wrapped(gist, "    ")]
    for label, differs in (
        ("Other rolls or outcomes, but everyone ends the same", True),
        ("No difference", False),
    ):
        some = [e.changes.spelled[0] for e in idle if (e.first_difference is not None) == differs]
        out += wrapped(f"{label}: {', '.join(some)}", tone="dim") if some else []
    return out


def _matters(revision: Revision) -> bool:
    """Other words for the same result do not. A stop does, and so does a field that counts."""

    def changes(fight: Chronicle) -> list[tuple[int, account.Change]]:
        return [
            (step.number, change)
            for step in fight.steps[revision.keep :]
            for field, change in account.changes(fight.book, fight.state, step)
            if not (entry := fight.book.field(field)) or entry.board or entry.role != "passing"
        ]

    if revision.first_difference is None:
        return False
    return bool(revision.stopped) or set(changes(revision.before)) != set(changes(revision.after))


def _upshots(revision: Revision) -> Iterator[str]:
    if stop := revision.stopped:
        yield f"The replay stops at step {stop.step}. {stop.reason}"
    else:
        changed = differences(revision.before, revision.after, board_only=True)
        ends = account.by_fighter(changed)
        if len(ends) > MOST_ENDINGS:
            ends[MOST_ENDINGS - 1 :] = [f"and {len(ends) - MOST_ENDINGS + 1} more"]
        yield f"At the end, {'; '.join(ends)}." if ends else "The board ends the same."
    if board.winner(revision.before.state) or board.winner(revision.after.state):
        yield verdict(revision)
