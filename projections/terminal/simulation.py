"""A simulation or a play-out as a small table with bars."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from combat_es.model.simulation import SimulatedCase, Simulation
from projections.terminal import comparison
from projections.text import WIDTH, Span, TextLine, columns, dim, render, strong, width, wrapped
from projections.views.play_out import PlayOut, Ranking
from projections.wording import simulation as words
from projections.wording.chances import percent

BAR = 10
MOST_ABREAST = 4
LONGEST_HEADING = 24
AS_IT_IS = "as it is"


def lines(simulation: Simulation) -> list[TextLine]:
    heading = strong(f"Played on from step {simulation.step}")
    if simulation.is_over:
        over = "The fight is already over. To play it from an earlier step, add --at STEP."
        return [heading, "", *_table(simulation.cases), "", over]
    return [heading, "", *_table(simulation.cases), *_shifts(simulation), "", *_notes(simulation)]


def play_out(played: PlayOut) -> list[TextLine]:
    """The what-if as far as the recorded dice go, and then how it ends."""
    simulation = played.simulation
    notes = [dim("No new die was needed.")] if simulation.is_over else _notes(simulation)
    return [
        *comparison.lines(played.comparison),
        "",
        strong("Played out"),
        *_table([played.case]),
        "",
        *notes,
        "",
        *wrapped(words.verdict(played), tone="strong"),
    ]


def ranking(found: Ranking) -> list[TextLine]:
    simulation, first = found.simulation, found.simulation.cases[0]
    if not found.ranked:
        return ["No option has borne on this fight yet. Give a change: `combat whatif --help`."]
    side = max(first.wins, key=first.wins.__getitem__)
    rows: list[list[TextLine]] = [["", dim(words.wins(side, first)), dim("change"), ""]]
    rows.append([AS_IT_IS, _bar(first.wins[side]), "", ""])
    for _, case in found.ranked:
        chance, moved = case.wins.get(side, 0), case.shift
        is_same = not (moved and (moved.gained or moved.lost))
        judged = "none" if is_same else "real" if moved and moved.is_real else "may be noise"
        change = "" if is_same else f"{100 * (chance - first.wins[side]):+.1f}"
        rows.append([words.changed(case), _bar(chance), change, dim(judged)])
    top = found.ranked[0][1]
    if top.shift and top.shift.is_real:
        wins = words.times_in_100(top.wins.get(side, 0))
        verdict = f"{words.changed(top)} matters most: with it, {words.wins(side, top)} {wins}."
    else:
        verdict = "No other reading clearly changes who wins."
    return [
        strong("The other readings, by how far each moves the result"),
        "",
        *columns(rows, right=[2]),
        "",
        *_notes(simulation),
        "",
        *wrapped(verdict, tone="strong"),
    ]


def _bar(chance: float, length: int = BAR) -> TextLine:
    filled = round(chance * length)
    return [f"{percent(chance):>6} ", Span("#" * filled, "warn"), dim("." * (length - filled))]


def _heading(place: int, case: SimulatedCase) -> Sequence[str]:
    """A line for each change. If one is too long, the case's number, which `_shifts` explains."""
    if all(width(change) <= LONGEST_HEADING for change in case.changes):
        return case.changes or [AS_IT_IS]
    return [f"case {place + 1}"]


def _table(cases: Sequence[SimulatedCase]) -> list[TextLine]:
    """As many cases abreast as fit, and the rest below."""
    for abreast in range(min(len(cases), MOST_ABREAST), 0, -1):
        bar = BAR * 2 if len(cases) == 1 else BAR if abreast < MOST_ABREAST else BAR // 2
        parts = (range(len(cases))[at : at + abreast] for at in range(0, len(cases), abreast))
        table = [line for part in parts for line in ("", *_abreast(cases, part, bar))][1:]
        if all(width(render(line)) <= WIDTH for line in table):
            break
    return table


def _abreast(cases: Sequence[SimulatedCase], places: range, bar: int) -> list[TextLine]:
    shown = [cases[place] for place in places]
    rows: list[list[TextLine]] = []
    if len(cases) > 1:
        headings = zip_longest(*(_heading(place, cases[place]) for place in places), fillvalue="")
        rows += [["", *map(strong, row)] for row in headings]
    for side in dict.fromkeys(side for case in cases for side in case.wins):
        rows.append(
            [words.wins(side, cases[0]), *(_bar(case.wins.get(side, 0), bar) for case in shown)]
        )
    if any(case.undecided for case in cases):
        rows.append(["undecided", *(_bar(case.undecided, bar) for case in shown)])
    rows.append(["last round", *map(_length, shown)])
    rows.append([dim("Ends out"), *("" for _ in shown)])
    for name in dict.fromkeys(name for case in cases for name in case.out):
        rows.append([f"  {name}", *(_bar(case.out.get(name, 0), bar) for case in shown)])
    return columns(rows)


def _length(case: SimulatedCase) -> TextLine:
    first, last = case.usual_rounds
    return [f"{case.rounds:6.1f} ", dim(f"({first} to {last})" if first != last else "")]


def _shifts(simulation: Simulation) -> Iterator[TextLine]:
    for place, case in enumerate(simulation.cases):
        if case.shift:
            label, heading = words.changed(case), _heading(place, case)
            label = label if heading == case.changes else f"{label} ({heading[0]})"
            yield from [""] * (place == 1)
            yield from wrapped(f"With {label}: {words.shift(case.shift)}", hanging="  ")


def _notes(simulation: Simulation) -> list[TextLine]:
    sentences = [words.precision(simulation)]
    if any(case.undecided for case in simulation.cases):
        sentences.append(words.undecided(simulation))
    tactics = " ".join(("Tactics:", *words.tactics(simulation.assumptions)))
    return [*wrapped(" ".join(sentences), tone="dim"), *wrapped(tactics, tone="dim")]
