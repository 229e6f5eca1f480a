"""A what-if's verdict and warnings, in words."""

from collections.abc import Iterator

from combat_es.model.chronicle import spans
from combat_es.model.data import spelled
from combat_es.model.kept import StaleFight
from projections.views.comparison import Comparison
from projections.wording.words import owning

MOST_STALE_FIELDS = 6


def verdict(comparison: Comparison) -> str:
    """Whether the winner changes."""
    was, now = comparison.recorded_winner, comparison.replayed_winner
    if was == now:
        return f"Either way, the winner is {was}." if was else "Nobody has won yet, either way."
    if was is None:
        return f"As recorded, nobody has won yet. Here the winner is {now}."
    if now is None:
        end = (
            "when the replay stops" if comparison.revision.stopped else "by the last recorded step"
        )
        return f"As recorded, the winner is {was}. Here nobody has won {end}."
    return f"The winner changes: {was} as recorded, {now} here."


def warnings(comparison: Comparison) -> Iterator[str]:
    revision = comparison.revision
    state = revision.after.state
    for each in revision.overwritten:
        yield (
            f"Step {each.step} sets {state.name(each.who)}'s {each.field} "
            "outright, which hides the change from there on."
        )
    hiding = {each.step for each in revision.overwritten}
    for line in (each for each in revision.follow_ups if each.step not in hiding):
        yield (
            f"Step {line.step} changed {state.name(line.who)} just after step {line.after}, which "
            "now goes otherwise. If it applied that result, change or drop it too."
        )
    for number, answer in revision.unused:
        whose = f"{state.name(answer.who)}'s " if answer.who else ""
        value = state.name(answer.value)
        yield f"Nothing in step {number} asks for {whose}{answer.key}={value}, so it is only spare."
    was, now = revision.before.state.round, state.round
    if revision.passes and not revision.stopped and was != now:
        yield (
            f"The fight now ends in round {now}, not {was}, because those who are due but have no "
            f"recorded action pass (step {spans(revision.passes)})."
        )
    if revision.drift:
        steps = spans([each.stored.number for each in revision.drift])
        yield f"Today's rules would alter step {steps} even with no change. `verify` shows how."
    yield from map(stale, comparison.stale)


def stale(fight: StaleFight) -> str:
    """Which of the values that a later fight kept are out of date."""
    told = [
        f"{owning(each.fighter)} {each.field} {spelled(each.kept)}, now {spelled(each.now)}"
        for each in fight.fields[:MOST_STALE_FIELDS]
    ]
    more = len(fight.fields) - len(told)
    values = "; ".join((*told, *[f"and {more} more"] * bool(more)))
    return f'"{fight.name}" kept values from "{fight.earlier}" that are out of date: {values}.'
