"""Input handling for the old rules: which typed faces belong to a bout that is not fought.

It holds no rule. It lets one line be replayed under both versions of the rules.
"""

from collections.abc import Sequence
from itertools import takewhile

from combat_es.systems.deathzap.bouts import DF, MA, edge, modified
from combat_es.systems.deathzap.melee import Melee, bonuses
from combat_es.systems.deathzap.unit import Deathzap


def set_faces_aside(table: Deathzap, melee: Melee, bout: int, gone: set[int]) -> None:
    """Keep the faces of an unfought bout from sliding to the next, if the line has any for it.

    A line may give a face for every bout, or only for those that are fought. Unless it says, it is
    the first kind if it has just what the new rules would use, or more than the fought bouts would.
    """
    if melee.faces == "fought":
        return
    dice = (melee.attacker, MA, melee.attacker.ma), (melee.defender, DF, melee.defender.df)
    typed = [table.typed_ahead(*each) for each in dice]
    shared = edge(*modified(table, melee.attacker, melee.defender, (), ()))
    leads = [ma - df + shared for ma, df in zip(*typed, strict=False)]
    later, used = len(melee.targets) - bout, _throws_used(melee, bout, gone, leads)
    # The new rules would have fought this bout, and rolled again after each of these.
    mod = melee.mod.value if melee.mod else 0
    ties = len(list(takewhile(lambda lead: not lead + mod, leads)))
    has_every_bout = melee.faces or sum(bool(lead + mod) for lead in leads) == later + 1
    with table.scope(f"bout {bout}"):
        for each, throws in zip(dice, typed, strict=True):
            if has_every_bout or len(throws) > max(later, used):
                table.typed_ahead(*each, set_aside=min(1 + ties, max(1, len(throws) - later)))


def _throws_used(melee: Melee, after: int, gone: set[int], leads: Sequence[int]) -> int:
    """How many of these throws the later bouts would ask for, counting one that is missing."""
    used = 0
    for bout, target in enumerate(melee.targets[after:], after + 1):
        if target in gone:
            continue
        bonus = edge(*bonuses(melee, bout))
        while used < len(leads) and not leads[used] + bonus:
            used += 1
        if used == len(leads):
            return used + 1
        if leads[used] + bonus > 0:
            gone = gone | {target}
        used += 1
    return used
