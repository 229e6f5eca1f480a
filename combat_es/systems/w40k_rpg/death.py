"""When critical damage kills."""

from combat_es.kit import TESTS, Rule
from combat_es.systems.w40k_rpg.checks import TEST, passes, to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg

DEATH = Rule(
    "dies-at",
    "Critical damage of `dies-at` or more puts a fighter out. This one number stands in for the "
    "books' tables, unless `death` is by-type and the damage has a type.",
    "reading",
)
BY_TYPE = Rule(
    "death-by-type",
    "Critical damage kills as in Dark Heresy's second edition. On a limb, the body and the head: "
    "energy at 10, 9 and 8, explosive at 8, 8 and 6, and impact or rending at 9, 9 and 8. One "
    "point short, on a limb or with rending to the body, a failed Toughness test kills.",
    "base",
)

Lethal = tuple[int, bool]
"""The critical damage that kills, and whether one point less kills on a failed Toughness test."""

KILLS_AT: dict[str, dict[str, Lethal]] = {
    "energy": {"limb": (10, True), "body": (9, False), "head": (8, False)},
    "explosive": {"limb": (8, True), "body": (8, False), "head": (6, False)},
    "impact": {"limb": (9, True), "body": (9, False), "head": (8, False)},
    "rending": {"limb": (9, True), "body": (9, True), "head": (8, False)},
}


def lethal_at(damage_type: str, location: str) -> Lethal:
    row = KILLS_AT[damage_type]
    return row.get(location, row["limb"])


def check_death(
    table: Rpg, victim: Character, killer: Character | None = None, lethal: Lethal | None = None
) -> None:
    if lethal and table.options.death == "by-type":
        kills_at, is_tested = lethal
        if victim.critical >= kills_at:
            victim.out = True
            table.resolve(BY_TYPE, "out", killer, victim)
        elif is_tested and victim.critical == kills_at - 1:
            toughness = BY_TYPE.term("T", victim.t, victim)
            needed = to_pass(table, TESTS, victim, None, toughness, key=TEST, label="to survive")
            victim.out = not passes(table, victim, TEST, needed)
            table.resolve(BY_TYPE, "out" if victim.out else "survived", killer, victim)
    elif victim.critical >= table.options.dies_at:
        victim.out = True
        table.resolve(DEATH, "out", killer, victim)
