"""The five stances: taking one, which one counts, and losing it."""

from combat_es.kit import FLAG, FORCE_HINT, Action, Argument, OneOf, Rule
from combat_es.systems.inquisitor.fighter import STANCES, Character, Deed, Inquisitor
from combat_es.systems.inquisitor.points import new_turn_hint, spend_action

AGGRESSIVE = Rule("aggressive-stance", "+20 for the initiative, and -20 to every defence.")
DEFENSIVE = Rule("defensive-stance", "-20 for the initiative, and +20 to every defence.")
ROOTED = Rule("rooted-stance", "Knockback distance is halved. Any movement ends the stance.")
SOFT = Rule(
    "soft-stance",
    "The attacker's strength bonus is ignored. Knockback distance is doubled, and one of more "
    "than a tenth of the fighter's Strength leaves them prone.",
)
DECEPTIVE = Rule(
    "deceptive-stance", "An opponent's stance has no effect against this fighter.", "reading"
)
LOSING = Rule(
    "losing-a-stance",
    "Using the hands or moving faster than a walk ends a stance. Striking and defending do not.",
    "reading",
)

KIND = Argument("kind", OneOf(*STANCES, "none"), "The stance to take, or none to drop it")
COMBINED = Argument("combined", FLAG, "Taken together with the last action, or the next", False)


def stance_of(who: Character, opponent: Character) -> str:
    """The stance that counts against this opponent."""
    return "none" if opponent.stance == "deceptive" else who.stance


def note_deception(table: Inquisitor, one: Character, other: Character) -> None:
    for who, opponent in ((one, other), (other, one)):
        if who.stance == "deceptive" and opponent.stance not in ("none", "deceptive"):
            table.resolve(DECEPTIVE, "cancels", who, opponent, stance=opponent.stance)


def lose_stance(table: Inquisitor, who: Character, rule: Rule) -> None:
    if (lost := who.stance) != "none":
        who.stance = "none"
        table.resolve(rule, "lost", who, stance=lost)


@Action(
    "stance",
    "An armed fighter with the skill takes a stance. It is free when combined with an "
    "action that leaves the weapon's hand free, or both hands for a two-handed weapon.",
    cost="one action, or none with combined=yes",
    arguments=(KIND, COMBINED),
)
def stance(table: Inquisitor, act: Deed) -> None:
    who, kind = act.who, act[KIND]
    if kind == "none":
        who.stance = kind
        table.resolve(stance.rule, "dropped", who)
        return
    if not act.forced:
        _check(who, kind, is_combined=act[COMBINED])
    if not act[COMBINED]:
        spend_action(table, act)
    who.stance, who.feinted, who.busy_hand = kind, None, "none"
    table.resolve(stance.rule, "taken", who, stance=kind)


def _check(who: Character, kind: str, *, is_combined: bool) -> None:
    if not who.skills & {"stances", f"stance-{kind}"}:
        raise stance.rule.refuses(
            f"{who} lacks the skill for the {kind} stance.",
            who.skill_hint(f"stance-{kind}"),
        )
    if not who.armed:
        raise stance.rule.refuses(
            f"{who} needs a weapon in hand to take a stance.",
            f"Record `{who.typed} pick-up` first. {FORCE_HINT}",
        )
    weapon_is_busy = who.busy_hand == "weapon" or (who.busy_hand == "other" and who.hands == 2)
    if is_combined and weapon_is_busy and not who.actions:
        raise stance.rule.refuses(
            f"{who}'s last action took a hand that the weapon needs, and no action is left.",
            new_turn_hint(who),
        )
