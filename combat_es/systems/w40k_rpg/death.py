"""When critical damage kills."""

from combat_es.kit import TESTS, Rule
from combat_es.systems.w40k_rpg.checks import TEST, passes, to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.last_chance import die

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
    table: Rpg, victim: Character, killer: Character | None, lethal: Lethal | None = None
) -> None:
    """After critical damage, see whether the victim dies."""
    if not (lethal and table.options.death == "by-type"):
        if victim.critical >= table.options.dies_at:
            die(table, victim, DEATH, "out", killer, victim)
        return
    kills_at, is_tested = lethal
    if is_tested and victim.critical == kills_at - 1:
        toughness = BY_TYPE.term("T", victim.t, victim)
        needed = to_pass(table, TESTS, victim, None, toughness, key=TEST, label="to survive")
        if passes(table, victim, TEST, needed):
            table.resolve(BY_TYPE, "survived", killer, victim)
            return
    elif victim.critical < kills_at:
        return
    die(table, victim, BY_TYPE, "out", killer, victim)


def follow_critical(table: Rpg, fighter: Character) -> None:
    """Put out a fighter whose critical damage the referee has set too high to survive."""
    if fighter.critical >= table.options.dies_at:
        fighter.out = True
        table.resolve(DEATH, "out", None, fighter)
