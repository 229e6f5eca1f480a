"""Sharing out the hits of sustained fire or a volley among several targets."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from combat_es.kit import Rule
from combat_es.systems.w40k2 import sums
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.weapons import Blow
from combat_es.systems.w40k2.wounding import inflict, inflict_on_several

SHARING = Rule(
    "sharing-hits",
    "Hits go to the targets one each, in the order named, and round again. Like models with one "
    "wound pool theirs: each unsaved wound then falls on the first of them who is left.",
    "reading",
    hits=("share", "pooled"),
)


def share(table: W40k, firer: Model, targets: Sequence[Model], blow: Blow, hits: int) -> None:
    shares = {each: len(range(n, hits, len(targets))) for n, each in enumerate(targets[:hits])}
    for _, run in groupby(shares, lambda each: _profile(table, firer, each, blow)):
        alike = tuple(run)
        first, pooled = alike[0], sum(shares[each] for each in alike)
        with table.scope("" if first is targets[0] else first.id):
            if len(alike) == 1:
                if len(targets) > 1:
                    table.resolve(SHARING, "share", firer, first, hits=pooled)
                inflict(table, firer, first, blow, pooled)
            else:
                for each in alike:
                    table.resolve(SHARING, "pooled", firer, each)
                inflict_on_several(table, firer, alike, blow, pooled)


def _profile(table: W40k, firer: Model, target: Model, blow: Blow) -> Hashable:
    """All that decides what a hit does to the target; or the target, if it must roll by itself."""
    save = blow.save_of(target)
    if target.wounds > 1 or target.field or (save and save.dice > 1):
        return target
    to_wound = table.modifiers(sums.TO_WOUND, firer, target)
    to_save = table.modifiers(sums.SAVE, target, firer)
    return target.t, save, *(sum(term.value for term in each) for each in (to_wound, to_save))
