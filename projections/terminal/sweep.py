"""A what-if with no change given: the readings that would have mattered."""

from collections.abc import Iterator

from projections.text import Span, TextLine, dim, strong, wrapped
from projections.views.comparison import Comparison, Sweep
from projections.wording.changes import by_fighter
from projections.wording.comparison import verdict

MOST_ENDINGS = 4


def lines(sweep: Sweep) -> list[TextLine]:
    if not sweep.tried:
        return ["No option has borne on this fight yet. Give a change: `combat whatif --help`."]
    mattered: list[Comparison] = []
    idle: list[Comparison] = []
    for each in sweep.tried:
        (mattered if each.matters else idle).append(each)
    some, none = "These readings would have mattered:", "No other reading would have mattered."
    out: list[TextLine] = [strong(some if mattered else none)]
    for each in mattered:
        first = f"It first differs at step {each.revision.first_difference}."
        out.append(Span(f"  combat whatif {_change(each)}", "good"))
        out += wrapped(" ".join((first, *_upshots(each))), "    ")
    for label, differs in (
        ("Other rolls or outcomes, but everyone ends the same", True),
        ("No difference", False),
    ):
        alike = [_change(e) for e in idle if (e.revision.first_difference is not None) == differs]
        out += wrapped(f"{label}: {', '.join(alike)}", tone="dim") if alike else []
    if any(each.can_be_played_out for each in mattered):
        out.append(dim("To rank them by how far they change who wins, add --play-out."))
    return out


def _change(comparison: Comparison) -> str:
    return comparison.revision.changes.spelled[0]


def _upshots(comparison: Comparison) -> Iterator[str]:
    if stop := comparison.revision.stopped:
        yield f"The replay stops at step {stop.step}. {stop.reason}"
    else:
        ends = by_fighter(comparison.endings.changes)
        if len(ends) > MOST_ENDINGS:
            ends[MOST_ENDINGS - 1 :] = [f"and {len(ends) - MOST_ENDINGS + 1} more"]
        yield f"At the end, {'; '.join(ends)}." if ends else "The board ends the same."
    if comparison.recorded_winner or comparison.replayed_winner:
        yield verdict(comparison)
