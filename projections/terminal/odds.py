"""Odds as a small table with bars."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from combat_es.model.data import spelled
from combat_es.model.odds import Case, Odds, Prospect, ValueChances
from projections.text import WIDTH, Span, TextLine, columns, dim, render, strong, width
from projections.wording.chances import one_in, percent

BAR = 10
MOST_SIDE_BY_SIDE = 4
NEVER = Fraction(0)
AS_IT_IS = "as it is"

FATES: dict[str, Callable[[Prospect], Fraction | None]] = {
    "hit": lambda prospect: prospect.hit,
    "hurt": lambda prospect: prospect.hurt,
    "out": lambda prospect: prospect.out,
}


def lines(odds: Odds, *, every_field: bool = False, room: int = WIDTH) -> list[TextLine]:
    """With `every_field`, or where nobody can be harmed, each field that can change is listed."""
    cases = odds.cases
    is_harmful = any(case.prospects for case in cases)
    parts: list[list[TextLine]] = [
        list(_heading(odds)),
        _table(odds, room) if is_harmful else [],
        _totals(cases[0].totals),
        list(_fields(cases)) if every_field or not (is_harmful or cases[0].totals) else [],
        [dim(note) for note in _limits(cases)],
    ]
    return [line for part in parts if part for line in [Span(""), *part]][1:]


def _heading(odds: Odds) -> Iterator[TextLine]:
    if odds.goes_on:
        yield [f"Odds of going on with step {odds.waiting}: ", strong(odds.line)]
        return
    yield [f"Odds after step {odds.step}: ", strong(odds.line)]
    if odds.waiting is not None:
        yield dim(f"Step {odds.waiting} is waiting, and is left out. `odds` alone gives its odds.")


# The table


def _label(case: Case, cases: Sequence[Case]) -> list[str]:
    has_variants = any(each.variant for each in cases)
    variant = [case.variant or AS_IT_IS] if has_variants else []
    return [*variant, *(f"{key}={choice}" for key, choice in case.choices.items())]


def _chance(case: Case, name: str, fate: str) -> Fraction:
    prospect = case.prospects.get(name)
    chance = (FATES[fate](prospect) if prospect else None) or NEVER
    # What holds wherever a chain of dice ended also holds where it was cut off.
    return Fraction(1) if chance and chance + case.unresolved == 1 else chance


def _fates(cases: Sequence[Case]) -> list[tuple[str, str]]:
    """Each fighter who may be harmed, with each thing that the system can say of it."""
    prospects = {name: each for case in cases for name, each in case.prospects.items()}
    return [
        (name, fate)
        for name, prospect in prospects.items()
        for fate, chance in FATES.items()
        if chance(prospect) is not None
    ]


def _sides(odds: Odds) -> list[str]:
    sides = (side for case in odds.cases for side in case.losses)
    return list(dict.fromkeys(sides)) if odds.health else []


def _loss(case: Case, side: str) -> str:
    return f"{float(case.losses.get(side, 0)):.2f}"


def _bar(chance: Fraction, length: int = BAR) -> TextLine:
    filled = round(chance * length)
    return [f"{percent(chance):>6} ", Span("#" * filled, "warn"), dim("." * (length - filled))]


def _table(odds: Odds, room: int) -> list[TextLine]:
    """The first layout that fits, or else the narrowest."""
    for table in _layouts(odds):
        if all(width(render(line)) <= room for line in table):
            break
    return table


def _layouts(odds: Odds) -> Iterator[list[TextLine]]:
    cases = odds.cases
    if len(cases) <= MOST_SIDE_BY_SIDE:
        for bar in (BAR * 2,) * (len(cases) == 1) + (BAR, BAR // 2):
            yield _side_by_side(odds, cases, bar)
    if len(cases) > 1:
        yield from (_one_to_a_row(odds, bar) for bar in (BAR // 2, 0))
    for abreast in range(MOST_SIDE_BY_SIDE, 0, -1):
        parts = (cases[start : start + abreast] for start in range(0, len(cases), abreast))
        yield [line for part in parts for line in ("", *_side_by_side(odds, part, BAR // 2))][1:]


def _side_by_side(odds: Odds, cases: Sequence[Case], bar: int) -> list[TextLine]:
    labels = [_label(case, odds.cases) for case in cases]
    rows: list[list[TextLine]] = [
        ["", *(strong(label[n] if n < len(label) else "") for label in labels)]
        for n in range(max(map(len, labels)))
    ]
    for name, fate in _fates(odds.cases):
        rows.append([f"{name} {fate}", *(_bar(_chance(c, name, fate), bar) for c in cases)])
    if sides := _sides(odds):
        rows.append([dim(f"Expected loss ({odds.health})"), *("" for _ in cases)])
        rows += [[f"  {side}", *(f"{_loss(c, side):>6}" for c in cases)] for side in sides]
    return columns(rows)


def _one_to_a_row(odds: Odds, bar: int) -> list[TextLine]:
    """To keep it narrow, only the chance of being hurt has a bar."""
    cases, fates, sides = odds.cases, _fates(odds.cases), _sides(odds)
    keys = list(dict.fromkeys(key for case in cases for key in case.choices))
    has_variants = any(case.variant for case in cases)
    labels = ["with"] * has_variants + keys
    above = [*("" for _ in labels), *(name * (fate == "hurt") for name, fate in fates), *sides]
    below = [*labels, *(fate for _, fate in fates), *("loss" for _ in sides)]
    rows: list[list[TextLine]] = [[*map(strong, above)], [*map(dim, below)]]
    for case in cases:
        row: list[TextLine] = [case.variant or AS_IT_IS] if has_variants else []
        row += [case.choices.get(key, "") for key in keys]
        for name, fate in fates:
            chance = _chance(case, name, fate)
            row.append(_bar(chance, bar) if bar and fate == "hurt" else percent(chance))
        rows.append([*row, *(_loss(case, side) for side in sides)])
    numbers = [
        n for n, heading in enumerate(below) if n >= len(labels) and not (bar and heading == "hurt")
    ]
    legend = [dim(f"Loss is each side's expected loss ({odds.health}).")] if sides else []
    return [*columns(rows, right=numbers), *legend]


# Field by field


def _fields(cases: Sequence[Case]) -> Iterator[TextLine]:
    for number, case in enumerate(cases):
        if label := _label(case, cases):
            yield from ([""] if number else [])
            yield strong(" ".join(label))
        rows: list[list[TextLine]] = [
            [f"{name} {field}" if n == 0 else "", spelled(value), _bar(chance)]
            for name, fields in case.after.items()
            for field, chances in fields.items()
            for n, (value, chance) in enumerate(chances.items())
        ]
        yield from columns(rows, right=[1]) if rows else ["No fighter's fields can change."]


def _totals(totals: ValueChances) -> list[TextLine]:
    rows: list[list[TextLine]] = [[dim("total"), "", dim("or less"), dim("or more")]]
    below = NEVER
    for total, chance in totals.items():
        rows.append([spelled(total), _bar(chance), percent(below + chance), percent(1 - below)])
        below += chance
    return columns(rows, right=(0, 2, 3)) if totals else []


def _limits(cases: Sequence[Case]) -> Iterator[str]:
    if samples := [case for case in cases if not case.exact]:
        worst = max(samples, key=lambda case: case.error)
        variants = dict.fromkeys(case.variant or AS_IT_IS for case in samples)
        which = "" if len(samples) == len(cases) else f" ({', '.join(variants)})"
        yield f"An estimate{which}: there are too many ways for the dice to fall to try them all."
        yield (
            f"From {worst.samples:,} seeded plays. Each chance is within "
            f"{worst.error * 100:.1f} points, 19 times in 20."
        )
    elif unresolved := max(case.unresolved for case in cases):
        share = percent(unresolved) if unresolved >= 0.001 else one_in(unresolved)
        yield f"Exact, but for {share} left unresolved where an endless chain was cut off."
    else:
        yield "Exact."
