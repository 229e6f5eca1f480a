"""Dice and arithmetic on one line. A sum with no terms is one that has been kept secret."""

from combat_es.model.arithmetic import Check, Sum
from projections.views.rolls import Roll

AUTO = "auto-rolled"
"""Said of a die that the program rolled."""


def terms(total: Sum) -> str:
    """`WS 42 + charge 10 - reach 10`."""
    first, *others = total.terms
    rest = (f" {'-' if t.value < 0 else '+'} {t.label} {abs(t.value)}" for t in others)
    # After a label such as "S 4 against T 3", a bare number would run into the last.
    gap = " gives " if " " in first.label and first.label.split()[-1].isdigit() else " "
    return f"{first.label}{gap}{first.value}{''.join(rest)}"


def added_up(total: Sum) -> str:
    """`damage 7 = d10 6 + SB 4 - TB 3`, or for a lone term `yards 2 (d3)`."""
    if len(total.terms) == 1:
        return f"{total.label} {total.total} ({total.terms[0].note or total.terms[0].label})"
    return f"{total.label} {total.total} = {terms(total)}"


def bound(total: Sum, over: bool) -> str:
    """`52 or less`."""
    return f"{total.total} or {'more' if over else 'less'}"


def needed(total: Sum, over: bool) -> str:
    """`52 or less (WS 42 + charge 10)`."""
    source = terms(total) if len(total.terms) > 1 else total.terms[0].label
    return f"{bound(total, over)} ({source})"


def checked(check: Check, thrown: str = "") -> str:
    """`thrown` says more of the dice than the check knows, such as who rolled them."""
    rolled = thrown or (f"rolled {faces(check.rolls)}" if check.rolls else unrolled(check))
    if check.automatic and len(check.passed) == 1:
        rolled += f", which always {'passes' if check.passed[0] else 'fails'}"
    return f"{rolled}, needed {needed(check.needed, check.over)}" if check.needed.terms else rolled


def unrolled(check: Check) -> str:
    """Why no die was thrown for a test."""
    certain = {0.0: "no roll could pass", 1.0: "any roll would pass"}
    return certain.get(check.chance, "no roll could matter")


def faces(shown: tuple[int, ...]) -> str:
    return ", ".join(map(str, shown))


def dice(count: int, sides: int) -> str:
    return f"{count if count > 1 else ''}d{sides}"


def handful(roll: Roll) -> str:
    return dice(len(roll.faces), roll.sides)


def thrown(roll: Roll) -> str:
    """`rolled 6 and auto-rolled 5, 3`."""
    return " and ".join(
        f"{AUTO if part.source == 'rolled' else 'rolled'} {faces(part.faces)}"
        for part in roll.parts
    )
