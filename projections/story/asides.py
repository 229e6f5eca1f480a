"""The lines that are not actions: arrivals, departures, the referee's changes, loose rolls."""

from combat_es.errors import listed
from combat_es.model import lines
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import folded
from projections import phrasing
from projections.story import changes
from projections.story.clauses import Wording
from projections.story.sentences import closed

ARRIVALS = ("{} joined the fight", "{} entered the fray", "{} arrived on the scene")
MOST_ALLIES = 2


def arrival(state: State, line: lines.AddLine, wording: Wording) -> str:
    newcomers = [recruit.id for recruit in line.recruits]
    sides = {folded(str(state.get(who, "side"))) for who in newcomers}
    allies = [
        name
        for who, name in state.names.items()
        if who not in newcomers
        and not state.get(who, "out")
        and sides == {folded(str(state.get(who, "side")))}
    ]
    if len(allies) > MOST_ALLIES:
        allies[1:] = ["the others"]
    words = wording.pick(ARRIVALS).format(phrasing.roll_call(line.recruits))
    return closed(
        words + (f", siding with {listed(allies, 'and')}" if allies else ""), [line.reason]
    )


def departure(state: State, step: Step, line: lines.RemoveLine) -> str:
    name = state.name(line.who)
    if walks_out(step):
        return closed(f"{name} left the fight", [line.reason])
    return line.reason and closed(f"The referee took {name} off the table", [line.reason])


def walks_out(step: Step) -> bool:
    """Whether it removes someone who was still standing, rather than clearing away the fallen."""
    line = step.line
    changed = [(effect.who, effect.field) for effect in step.effects]
    return isinstance(line, lines.RemoveLine) and (line.who, "out") in changed


def update(book: Rulebook, state: State, step: Step, line: lines.SetLine) -> str:
    fields = {edit.field for edit in line.edits} | {"out"}
    told = list(changes.sentences(book, state, step, fields))
    if not told:
        return (
            closed(f"The referee made a note about {state.name(line.who)}", [line.reason])
            if line.reason
            else ""
        )
    return " ".join((closed(told[0], [line.reason]), *map(closed, told[1:])))


def loose_roll(state: State, step: Step, line: lines.RollLine) -> str:
    who = state.name(line.who) if line.who else "The referee"
    totals = (resolved.details.get("total") for resolved in step.resolutions)
    total = next((total for total in totals if total is not None), None)
    rolled = f"took up {line.dice}" if total is None else f"rolled {total} on {line.dice}"
    return closed(f"{who} {rolled}", [line.reason])


def ruling(line: lines.RulingLine) -> str:
    return closed(f"From here on, {phrasing.pairs(line.options)}", [line.reason])
