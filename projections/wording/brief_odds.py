"""Odds in a few words, to go on a button."""

from collections.abc import Sequence

from combat_es.model.odds import Case, Odds

MOST_FIGHTERS = 2


def of_choice(odds: Odds, key: str, choice: str) -> list[Case]:
    """The cases in which the waiting choice is made so."""

    def made(case: Case) -> str | None:
        return next((v for name, v in case.choices.items() if key in name.split(".")), None)

    return [case for case in odds.cases if made(case) == choice]


def brief(cases: Sequence[Case], about: str = "") -> str:
    """`Ann: hurt 20–38%, out 2%`. A range spans the choices still open. `about` goes unnamed."""
    names = dict.fromkeys(name for case in cases for name in case.prospects)
    told = []
    for name in sorted(names, key=lambda name: name != about)[:MOST_FIGHTERS]:
        fates = (f"{fate} {span}" for fate in ("hurt", "out") if (span := _span(cases, name, fate)))
        if words := ", ".join(fates):
            told.append(words if name == about else f"{name}: {words}")
    return "; ".join(told)


def _span(cases: Sequence[Case], name: str, fate: str) -> str:
    chances = [float(getattr(case.prospects.get(name), fate, 0)) for case in cases]
    if not max(chances):
        return ""
    low, high = _whole(min(chances)), _whole(max(chances))
    return f"{high}%" if low == high else f"{low}–{high}%"


def _whole(chance: float) -> str:
    """Nothing that is possible is rounded to 0, nor anything in doubt to 100."""
    return "<1" if 0 < chance < 0.005 else ">99" if 0.995 <= chance < 1 else f"{chance * 100:.0f}"
