"""The lines that start an exchange of blows, and the ripostes that may follow."""

from combat_es.kit import NUMBER, Act, Action, Argument, Key, Rule, Term, stage
from combat_es.systems.inquisitor import initiative
from combat_es.systems.inquisitor.blows import HIT, strike
from combat_es.systems.inquisitor.defences import DEFENCE, DEFEND, RIPOSTE
from combat_es.systems.inquisitor.disarming import STRENGTH
from combat_es.systems.inquisitor.fighter import Character, Inquisitor
from combat_es.systems.inquisitor.injury import DAMAGE, LOCATION, SHOCK
from combat_es.systems.inquisitor.knockback import FOOTING, KNOCKBACK
from combat_es.systems.inquisitor.modifiers import check_in_hand
from combat_es.systems.inquisitor.points import (
    POINTS,
    engage,
    forgo_alertness,
    has_point,
    new_turn_hint,
    spend_action,
    spend_point,
)
from combat_es.systems.inquisitor.stances import before_blow, note_deception

FIRST_BLOW = Rule(
    "first-blow",
    "The winner of the initiative may attack, disarm, punt or feint. That costs a point, unless "
    "the winner paid to initiate. With nothing to pay with, there is no blow.",
)
FRESH_START = Rule(
    "initiating-after-a-feint",
    "Initiating is an action of its own, so it loses the opening that a feint made. "
    "A further blow, such as `attack`, uses it.",
    "reading",
)

BLOWS = ("attack", "disarm", "punt", "feint")

ACTION = Key("action", "what to do with the initiative", choices=(*BLOWS, "hold"))
REPLY = Key("riposte", "how to riposte", choices=(*BLOWS, "hold"))
BLOW_KEYS = (DEFENCE, DEFEND, HIT, STRENGTH, LOCATION, DAMAGE, SHOCK, KNOCKBACK, FOOTING, REPLY)

INIT_MOD = Argument(
    "init-mod", NUMBER, "The referee's modifier to the initiator's initiative", 0, referee=True
)


@Action(
    "initiate",
    "Starts close combat: both roll for the initiative, and the winner may strike. "
    "A set-aside die cannot pay for it. mod= goes on the initiator's first roll to hit.",
    cost="one action",
    targets="one",
    keys=(initiative.INIT, ACTION, *BLOW_KEYS),
    arguments=[INIT_MOD],
)
def initiate(table: Inquisitor, act: Act[Character]) -> None:
    who, target = act.who, act.target
    check_in_hand(act)
    has_paid = bool(table.options.initiate_cost)
    before_blow(table, act, needs_action=has_paid)
    if has_paid:
        spend_action(table, act)
    who.feinted = None
    table.resolve(FRESH_START, "", who)
    forgo_alertness(table, who)
    engage(table, target)
    note_deception(table, who, target)

    mod = initiate.rule.term("mod", act[INIT_MOD])
    won = initiative.initiator_wins(table, who, target, mod)
    winner, loser = (who, target) if won else (target, who)
    initiative.take(table, winner, loser)

    if act.mod and not won:
        table.warn(
            initiate.rule,
            f"mod= has no effect: it is for {who}'s roll to hit, and {target} has the initiative. "
            "init-mod= changes the roll for the initiative.",
        )

    is_free = won and has_paid
    if not (is_free or has_point(winner) or (won and act.forced)):
        table.resolve(FIRST_BLOW, "cannot-pay", winner, loser)
        return
    blow = _choose_blow(table, winner, loser, ACTION, FIRST_BLOW)
    if blow != "hold":
        if not is_free:
            spend_point(table, winner)
        _exchange(table, winner, loser, blow, act.mod if won else None)
    elif act.mod and won:
        table.warn(initiate.rule, f"mod= has no effect: {who} holds, and makes no roll to hit.")


def _further(name: str, summary: str) -> Action:
    return Action(name, summary, cost="one point", targets="one", keys=BLOW_KEYS)(_further_blow)


def _further_blow(table: Inquisitor, act: Act[Character]) -> None:
    who, target, blow = act.who, act.target, act.line.action
    check_in_hand(act)
    if blow == "disarm" and not target.armed:
        raise disarm.rule.refuses(f"{target} has no weapon to lose.", "Attack or punt instead.")
    before_blow(table, act, needs_action=not (who.aside or who.alert_die))
    if not act.forced:
        if blow == "feint" and "feint" not in who.skills:
            raise feint.rule.refuses(f"{who} lacks the feint skill.", who.skill_hint("feint"))
        initiative.check_holds(table, who, target)
        if not has_point(who):
            raise POINTS.refuses(
                f"{who} has no action or set-aside die left to strike with.", new_turn_hint(who)
            )
    spend_point(table, who)
    engage(table, target)
    note_deception(table, who, target)
    _exchange(table, who, target, blow, act.mod)


attack = _further("attack", "A blow that injures, by the one who holds the initiative.")
disarm = _further("disarm", "A blow at the weapon, by the one who holds the initiative.")
punt = _further(
    "punt",
    "A blow whose damage is halved for injury and doubled for knockback, "
    "by the one who holds the initiative.",
)
feint = _further(
    "feint",
    "A harmless blow that makes an opening, by one who has the skill and holds the initiative.",
)


@stage
def _exchange(
    table: Inquisitor, attacker: Character, defender: Character, blow: str, mod: Term | None
) -> None:
    """One blow, and then each riposte in turn."""
    if not strike(table, attacker, defender, blow, mod):
        initiative.after_blow(table, attacker)
        return
    for number in table.endless():
        with table.scope("riposte" if number == 1 else f"riposte {number}"):
            blow = _choose_blow(table, defender, attacker, REPLY, RIPOSTE)
            if blow == "hold":
                break
            attacker, defender = defender, attacker
            initiative.take(table, attacker, defender)
            if not strike(table, attacker, defender, blow, None):
                break
    initiative.after_blow(table, attacker)


def _choose_blow(
    table: Inquisitor, who: Character, opponent: Character, key: Key, rule: Rule
) -> str:
    can = {"disarm": opponent.armed, "feint": "feint" in who.skills}
    blow = table.choose(who, key, [each for each in key.choices if can.get(each, True)], rule)
    table.resolve(rule, blow, who, opponent)
    return blow
