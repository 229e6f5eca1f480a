"""The start of a fight: the outranging shots, and then initiative."""

from combat_es.kit import Act, Action, Key, Rule, Term, stage
from combat_es.kit.turns import INIT
from combat_es.systems.w40k_rpg.ammunition import can_fire
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.hitting import SHOT_KEYS
from combat_es.systems.w40k_rpg.shooting import check_range_given, fire, for_mode, reaches
from combat_es.systems.w40k_rpg.turn import ORDER
from combat_es.systems.w40k_rpg.weapons import Attack

OUTRANGING = Rule(
    "outranging",
    "One whose gun outranges every enemy's may fire before initiative is rolled, "
    "and still has any turn that surprise gives. A gun with no `range` does not count.",
)
NO_OPENING_SHOT = Rule("no-opening-shot", "The surprised have no opening shot.", "reading")

OPENING = Key("opening", "whom to shoot before initiative", choices=("none",), names_fighter=True)


@Action(
    "start",
    "Those who outrange every enemy may shoot. Then everyone rolls initiative.",
    keys=(OPENING, *SHOT_KEYS, INIT),
    by="fight",
)
def start(table: Rpg, act: Act[Character]) -> None:
    ORDER.check_not_started(table)
    if any(each.range for each in table.standing):
        for fighter in table.standing:
            check_range_given(table, fighter, OUTRANGING, "counts as unarmed for opening shots")
    has_fired = False
    for shooter in _outranging(table.standing):
        with table.scope(f"shot by {shooter.id}"):
            has_fired |= _offer_shot(table, shooter, act.mod)
    if act.mod and not has_fired:
        table.warn(OUTRANGING, "mod= has no effect: it is for opening shots, and nobody took one.")
    ORDER.start(table)


def _outranging(fighters: list[Character]) -> list[Character]:
    longest_first = sorted(fighters, key=lambda each: -(each.range or 0))

    def outranges(fighter: Character) -> bool:
        rival = next((each for each in longest_first if each.is_enemy_of(fighter)), None)
        return rival is not None and (fighter.range or 0) > (rival.range or 0)

    return list(filter(outranges, fighters))


@stage
def _offer_shot(table: Rpg, who: Character, mod: Term | None) -> bool:
    """Offer `who` an opening shot, and return whether it was taken."""
    targets = [each.id for each in table.standing if each.is_enemy_of(who) and reaches(who, each)]
    if who.out or not targets or not can_fire(table, who):
        return False
    if who.surprised:
        table.resolve(NO_OPENING_SHOT, "surprised", who)
        return False
    choice = table.choose(who, OPENING, (*targets, "none"), OUTRANGING)
    if choice == "none":
        table.resolve(OUTRANGING, "holds", who)
        return False
    target = table.fighter(choice)
    table.resolve(OUTRANGING, "fires", who, target)
    fire(table, Attack(who, "single"), target, for_mode(table, "single"), mod)
    return True
