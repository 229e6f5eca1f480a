"""The five stances: taking one, which one counts, and losing it."""

from combat_es.kit import (
    FLAG,
    FORCE_HINT,
    Act,
    Action,
    Argument,
    Modifier,
    OneOf,
    Rule,
    Situation,
    Trait,
)
from combat_es.systems.inquisitor import sums
from combat_es.systems.inquisitor.fighter import STANCES, Character, Inquisitor
from combat_es.systems.inquisitor.points import new_turn_hint, spend_action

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
COMBINING = Rule(
    "combining-a-stance",
    "A combined stance goes with the last action of this turn if that left the weapon's hand "
    "free, and otherwise with the next. If the next is a blow, the stance costs its action.",
    "reading",
)

KIND = Argument("kind", OneOf(*STANCES, "none"), "The stance to take, or none to drop it")
COMBINED = Argument("combined", FLAG, "Taken together with the last action, or the next", False)


def stance_of(who: Character, opponent: Character) -> str:
    """The stance that counts against this opponent."""
    return "none" if opponent.stance == "deceptive" else who.stance


def _is_not_deceived(at: Situation) -> bool:
    return stance_of(at.bearer, at.other) != "none"


def _trading(name: str, initiative: int, defence: int) -> Trait:
    """A stance that trades the initiative against defence."""
    summary = f"{initiative:+} for the initiative, and {defence:+} to every defence."
    return Trait(
        name,
        summary,
        among="stance",
        modifiers=[
            Modifier(sums.INITIATIVE, initiative, f"{name} stance", when=_is_not_deceived),
            Modifier(sums.DEFENCES, defence, f"{name} stance", when=_is_not_deceived),
        ],
        rule=Rule(f"{name}-stance", summary),
    )


AGGRESSIVE, DEFENSIVE = _trading("aggressive", 20, -20), _trading("defensive", -20, 20)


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
def stance(table: Inquisitor, act: Act[Character]) -> None:
    who, kind = act.who, act[KIND]
    if kind == "none":
        who.stance, who.stance_unpaid = kind, False
        table.resolve(stance.rule, "dropped", who)
        return
    if not act.forced:
        _check(who, kind, is_combined=act[COMBINED])
    if not act[COMBINED]:
        spend_action(table, act)
    who.stance_unpaid = act[COMBINED] and not (act.forced or _combines_with_last_action(who))
    who.can_combine = False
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
    if is_combined and not who.actions and not _combines_with_last_action(who):
        fault = (
            f"{who}'s last action took a hand that the weapon needs, and no action is left."
            if who.busy_hand != "none"
            else f"{who} has no action to combine the stance with."
        )
        raise COMBINING.refuses(fault, new_turn_hint(who))


def _combines_with_last_action(who: Character) -> bool:
    weapon_was_busy = who.busy_hand == "weapon" or (who.busy_hand == "other" and who.hands == 2)
    return who.can_combine and not weapon_was_busy


def before_blow(table: Inquisitor, act: Act[Character], *, needs_action: bool) -> None:
    """Charge an action for a stance that was to be combined with this blow, which it cannot be."""
    who = act.who
    is_owed = who.stance_unpaid and who.actions and not act.forced
    who.can_combine = who.stance_unpaid = False
    if not is_owed:
        return
    if who.actions == 1 and needs_action:
        raise COMBINING.refuses(
            f"A stance cannot be combined with a blow, and {who} has only one action for both.",
            new_turn_hint(who),
        )
    who.actions -= 1
    table.resolve(COMBINING, "paid", who)
