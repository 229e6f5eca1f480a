"""Who else a blast catches."""

from collections.abc import Iterator

from combat_es.kit import Key, Rule
from combat_es.spelling import folded
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.places import around
from combat_es.systems.w40k_rpg.weapons import Quality

BLAST = Rule(
    "blast",
    "A blast also catches up to its number of others, friend or foe, by rank: (1) engaged with "
    "the target, (2) ganging up for the target, (3) still beside the target after touch or aid, "
    "(4) still beside someone in rank 1 after giving aid, (5) at point blank, (6) at close range, "
    "(7) in the target's squad.",
)
SHARED = Rule(
    "blast-victims",
    "Only those in the target's place are caught, even of the squad, and the referee picks within "
    "a rank. Every victim may dodge; the rest take the same damage roll in the same location.",
    "reading",
)

BLAST_QUALITY = Quality("blast", "Blast (X) is the same as the field blast=X.", rule=BLAST)

CAUGHT = Key("caught", "whom the blast catches", names_fighter=True)


def _ranks(target: Character, near: list[Character]) -> Iterator[tuple[str, list[Character]]]:
    def at(range: str) -> list[Character]:
        return [each for each in near if target.ranges[each] == range]

    engaged = at("engaged")
    foes = [each for each in engaged if each.is_enemy_of(target)]
    friends = [each for each in near if not each.is_enemy_of(target)]
    squad = folded(target.squad or "")

    yield "engaged", engaged
    yield "ganging-up", [f for f in friends if any(f.ranges[foe] == "engaged" for foe in foes)]
    yield "touching", [each for each in near if target.id in (*each.touched, *each.aided)]
    yield "aiding", [each for each in near if any(one.id in each.aided for one in engaged)]
    yield "point-blank", at("point-blank")
    yield "close", at("close")
    yield "squad", [each for each in near if squad and folded(each.squad or "") == squad]


def also_caught(table: Rpg, shooter: Character, target: Character) -> list[Character]:
    blast = shooter.blast or BLAST_QUALITY.rating(shooter)
    if not blast or not (near := around(table, target)):
        return []
    most = blast - 1 if table.options.blast_counts == "total" else blast
    caught: list[Character] = []
    for rank, (why, members) in enumerate(_ranks(target, near), 1):
        left = [each for each in members if each not in caught]
        all_fit = len(caught) + len(left) <= most
        while left and len(caught) < most:
            victim = left[0] if all_fit else _picked(table, left)
            left.remove(victim)
            caught.append(victim)
            victim.shot_at = True
            table.resolve(BLAST, why, victim, target, rank=rank)
    if caught:
        table.resolve(SHARED, "alike", target)
    return caught


def _picked(table: Rpg, rank: list[Character]) -> Character:
    return table.fighter(table.choose(None, CAUGHT, [each.id for each in rank], SHARED))
