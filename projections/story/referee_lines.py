"""The lines that are not actions: arrivals, departures, the referee's changes, loose rolls."""

from combat_es.errors import listed
from combat_es.model import lines
from combat_es.model.rulebook import Rulebook
from combat_es.model.state import State
from combat_es.model.step import Step
from combat_es.spelling import folded
from projections.story import changes
from projections.story.clauses import Wording
from projections.story.sentences import closed
from projections.wording import phrases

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
    words = wording.pick(ARRIVALS).format(phrases.roll_call(line.recruits))
    return closed(
        words + (f", siding with {listed(allies, 'and')}" if allies else ""), [line.reason]
    )


def departure(state: State, step: Step, line: lines.RemoveLine) -> str:
    if walking := walking_out(step):
        return closed(
            f"{phrases.group(list(map(state.name, walking)))} left the fight", [line.reason]
        )
    names = phrases.group(list(map(state.name, line.fighters)))
    return line.reason and closed(f"The referee took {names} off the table", [line.reason])


def walking_out(step: Step) -> list[str]:
    """Those whom a step removes while they still stand, rather than clearing away the fallen."""
    removed = step.line.fighters if isinstance(step.line, lines.RemoveLine) else ()
    return [e.who for e in step.effects if e.field == "out" and e.who in removed]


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
    words = phrases.ruling(line.options, line.rule, line.off)
    return closed(words if line.rule else f"From here on, {words}", [line.reason])
