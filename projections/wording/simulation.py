"""The results of a simulation, and what it assumed, in words."""

from collections.abc import Iterator

from combat_es.errors import listed
from combat_es.model.simulation import Assumptions, OwnTactics, Shift, SimulatedCase, Simulation
from projections.views.play_out import PlayOut
from projections.wording.words import counted

TARGETS = {
    "first": "the first enemy standing",
    "weakest": "the weakest enemy",
    "random": "an enemy picked at random",
    "last-attacker": "the last attacker",
}


def times_in_100(chance: float) -> str:
    """`64 times in 100`. Only what happened in every run, or in none, is put as 100 or 0."""
    if chance in (0, 1):
        return "in every run" if chance else "in no run"
    if not 0.005 <= chance < 0.995:
        return "less than once in 100" if chance < 0.5 else "more than 99 times in 100"
    times = max(1, min(99, round(100 * chance)))
    return "once in 100" if times == 1 else f"{times} times in 100"


def _is_plural(side: str, case: SimulatedCase) -> bool:
    """`orcs` is, but not `Hans`, who is a side by himself."""
    return side.endswith("s") and not side.endswith(("ss", "us", "is")) and side not in case.out


def wins(side: str, case: SimulatedCase) -> str:
    """`party wins`, `orcs win`."""
    return f"{side} {'win' if _is_plural(side, case) else 'wins'}"


def points(share: float) -> str:
    return f"{100 * share:.1f} points"


def changed(case: SimulatedCase) -> str:
    return " ".join(case.changes)


def shift(moved: Shift) -> str:
    """How far a change moves a side's chance, and whether that is real or noise."""
    if not (moved.gained or moved.lost):
        return "no difference: every run has the same winner."
    size = f"{moved.side} {100 * moved.size:+.1f} points, give or take {100 * moved.error:.1f}"
    if moved.is_real:
        return f"{size}. That is a real difference."
    return f"{size}. That may be noise: more runs would tell."


def verdict(played: PlayOut) -> str:
    """`With fury=off, party wins 64 times in 100; it did win.`"""
    case, was = played.case, played.comparison.recorded_winner
    likeliest = max(case.wins, key=case.wins.__getitem__)
    side = was if was in case.wins and was is not None else likeliest
    opening = f"With {listed(case.changes, 'and')}, " if case.changes else "Played on, "
    others = [
        f"{other} {times_in_100(chance)}"
        for other, chance in case.wins.items()
        if other != side and chance > case.wins[side]
    ]
    chances = listed([f"{wins(side, case)} {times_in_100(case.wins[side])}", *others], "and")
    subject = side if others or side in case.out else "they" if _is_plural(side, case) else "it"
    recorded = f"{subject} did win" if was == side else "as recorded, nobody has won yet"
    return f"{opening}{chances}; {recorded}."


def precision(simulation: Simulation) -> str:
    error, runs = max(case.reach for case in simulation.cases), simulation.runs
    same = " Every case had the same random numbers." * (len(simulation.cases) > 1)
    return (
        f"From {runs:,} run{'s' * (runs != 1)}, with seed {simulation.seed}. Each side's chance is "
        f"within {points(error)}, 19 times in 20.{same}"
    )


def undecided(simulation: Simulation) -> str:
    rounds = counted(simulation.most_rounds, "more round")
    return f"A run is undecided if nobody is left, or if it lasts {rounds}."


def tactics(assumed: Assumptions) -> Iterator[str]:
    """Sentences that say which tactics were assumed."""
    yield from map(_own, assumed.own)
    other = "other " * any(each.actions for each in assumed.own)
    if assumed.usual:
        yield f"Each {other}fighter {assumed.usual}."
    if assumed.has_usual_targets:
        yield "Unless given targets=, the sides pair off."
    if assumed.choices:
        yield assumed.choices


def _own(own: OwnTactics) -> str:
    actions = f"the first that is legal of {own.actions}" if "," in own.actions else own.actions
    target = f"against {TARGETS[own.targets]}" if own.targets else ""
    who = listed(own.names, "and") or "Everyone"
    verb = ("use" if actions else "fight") + "s" * (len(own.names) < 2)
    return " ".join(filter(None, (who, verb, actions, target))) + "."
