"""Critical hits: their value, their number on the chart, and whether they kill."""

from collections.abc import Sequence

from combat_es.kit import D10, D100, Key, Rule, Sum, conditions, stage
from combat_es.kit.common_actions import DURATION
from combat_es.model.rulebook import ROUNDS
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.death import spend_fate
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.profile import INJURIES
from combat_es.systems.wfrp2.talents import UNDEAD

CRITICALS = Rule(
    "critical",
    "Once the wounds run out, the rest of the damage is the value of a critical, up to 10. A d100 "
    "on the chart gives its effect. The highest effects kill. The others are applied with "
    "criticals=apply, and are otherwise for the referee to look up.",
    "base",
)
EFFECTS = Rule(
    "critical-effects",
    "With criticals=apply, an effect becomes its conditions, by its number and location.",
    "base",
)
DETAILS = Rule(
    "critical-details",
    "The weapon arm is the right, unless left-handed. A hand or arm that is hurt or at risk is of "
    "no use until treated. Helplessness and sudden death last to the end of the fight, and a "
    "sudden-death critical that does not kill has its usual effect.",
    "reading",
)
SUDDEN_DEATH = Rule(
    "sudden-death", "A critical of 6 or more kills one who is marked sudden-death.", "unchecked"
)
MINUTES = Rule("minutes", "A minute is six rounds.", "unchecked")

CRITICAL = Key("critical", "the critical effect", sides=100)

HIGHEST_VALUE = 10

# A row for each ten on the d100, and a column for each critical value.
CHART = (
    (5, 7, 9, 10, 10, 10, 10, 10, 10, 10),
    (5, 6, 8, 9, 10, 10, 10, 10, 10, 10),
    (4, 6, 8, 9, 9, 10, 10, 10, 10, 10),
    (4, 5, 7, 8, 9, 9, 10, 10, 10, 10),
    (3, 5, 7, 8, 8, 9, 9, 10, 10, 10),
    (3, 4, 6, 7, 8, 8, 9, 9, 10, 10),
    (2, 4, 6, 7, 7, 8, 8, 9, 9, 10),
    (2, 3, 5, 6, 7, 7, 8, 8, 9, 9),
    (1, 3, 5, 6, 6, 7, 7, 8, 8, 9),
    (1, 2, 4, 5, 6, 6, 7, 7, 8, 8),
)


@stage
def suffer_critical(
    table: Wfrp, who: Character | None, target: Character, excess: int, by_weapon: bool
) -> int | None:
    """Roll a critical, and return its effect if that is still to be applied."""
    value = Sum.of("critical value", CRITICALS.term("beyond the wounds left", excess, target))
    if who:
        value = value.plus(*table.modifiers(sums.CRITICAL, who, target, ["weapon"] * by_weapon))
    else:
        value = value.plus(*table.one_offs(target, CRITICAL))
    value = value.at_most(HIGHEST_VALUE, CRITICALS.id).at_least(1, CRITICALS.id)
    column = value.total - 1
    effect = table.roll(
        who or target, CRITICAL, D100, lambda faces: CHART[(faces[0] - 1) // 10][column]
    )
    location = str(target.location)
    target.critical = effect
    if is_deadly := _is_deadly(table, target, effect):
        outcome = "deadly" if target.fate else "kills"
        target.out = not target.fate
    else:
        outcome = "applied" if table.options.criticals == "apply" else "effect"
    place = location.replace("-", " ")
    _keep(target, f"{place} {effect}")
    table.resolve(CRITICALS, outcome, who, target, value, effect=effect, location=place)
    if is_deadly and effect < table.options.kills_at:
        table.resolve(SUDDEN_DEATH, "applies", target)
    if outcome == "deadly":
        spend_fate(table, target)
    return effect if outcome == "applied" else None


def _is_deadly(table: Wfrp, fighter: Character, effect: int) -> bool:
    if effect >= table.options.kills_at:
        return True
    return fighter.sudden_death and effect >= table.options.sudden_death_at


def _keep(fighter: Character, injury: str) -> None:
    """Put a critical in the next of the fighter's `injury` fields."""
    # Reading what this line's earlier blows wrote would multiply the paths that the odds follow.
    before = fighter.draft.state.fields.get(fighter.id, {})
    filled = (int(each) for each in INJURIES if before.get(f"injury-{each}"))
    fighter.injuries = number = 1 + max((fighter.injuries, *filled))
    if number > len(INJURIES) and (
        earlier := fighter.draft.get(fighter.id, f"injury-{INJURIES[-1]}")
    ):
        injury = f"{earlier}; {injury}"
    fighter.injury[INJURIES[min(number, len(INJURIES)) - 1]] = injury


def is_weapon_arm(fighter: Character, location: str) -> bool:
    return location.startswith("left" if fighter.left_handed else "right")


def stun(table: Wfrp, victim: Character, rule: Rule) -> None:
    """Stun for d10 rounds, unless the victim is immune or already stunned for longer."""
    if UNDEAD.is_on(victim):
        table.resolve(UNDEAD.rule, "not-stunned", victim)
        return
    rounds = Sum.of(
        "rounds", rule.die(DURATION, D10, table.roll(victim, DURATION, D10, sum), victim)
    )
    left = table.draft.get(victim.id, ROUNDS + "stunned")
    if victim.stunned and (left is None or int(left) > rounds.total):
        table.resolve(EFFECTS, "still-stunned", victim, None, rounds)
    else:
        conditions.give(table, victim, "stunned", rule=rule, rounds=rounds)


def check_given_critical(table: Wfrp, fighter: Character, fields: Sequence[str]) -> None:
    """Apply a deadly critical effect that the referee gave, unless the line also names `out`."""
    if "critical" not in fields or "out" in fields or fighter.out:
        return
    if not _is_deadly(table, fighter, fighter.critical):
        table.resolve(CRITICALS)
    elif fighter.fate:
        spend_fate(table, fighter)
    else:
        fighter.out = True
        table.resolve(CRITICALS, "set", fighter, effect=fighter.critical)
