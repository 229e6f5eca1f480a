"""The dice and the working of a `roll` line."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from combat_es.model.arithmetic import Sum, Term
from projections.views.rolls import Roll
from projections.wording import arithmetic


def working(rolls: Sequence[Roll], total: Sum) -> Iterator[str]:
    """`rolled 19, 7 (dropped 7)`, and then the sum if it has more than one part."""
    terms = _without_rerolls(total.terms)
    in_sum = [(term.value,) for term in terms if term.die and len(terms) > 1]
    if [roll.faces for roll in rolls] != in_sum or any(roll.auto_rolled for roll in rolls):
        notes = "; ".join(dict.fromkeys(term.note for term in terms if term.die and term.note))
        if thrown := ", then ".join(map(arithmetic.thrown, rolls)):
            yield f"{thrown} ({notes})" if notes else thrown
    if len(terms) > 1:
        yield arithmetic.added_up(Sum(total.label, tuple(terms)))


def _without_rerolls(terms: Sequence[Term]) -> list[Term]:
    """Each further throw of an exploding die is added to the term of its first."""
    merged: list[Term] = []
    for term in terms:
        if merged and term.note.startswith("rolled again"):
            merged[-1] = replace(merged[-1], value=merged[-1].value + term.value)
        else:
            merged.append(term)
    return merged
