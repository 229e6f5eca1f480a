"""Dodging and parrying."""

from contextlib import nullcontext

from combat_es.kit import Defence, Key, Modifier, Rule, Sum, Target, Trait, percentile, stage
from combat_es.kit.turns import TurnClock
from combat_es.systems.w40k_rpg import sums
from combat_es.systems.w40k_rpg.checks import attempt, passes, to_pass
from combat_es.systems.w40k_rpg.conditions import AIM
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.qualities import FLEXIBLE
from combat_es.systems.w40k_rpg.weapons import Attack, effects

REACTIONS = Rule(
    "reactions", "A fighter has one reaction a round: a dodge, or in melee a parry.", "base"
)
UNREADY = Rule(
    "unready",
    "The surprised have no reaction. One spent before the first round is not that round's.",
    "reading",
)
UNAWARE = Rule(
    "unaware-target",
    "With unaware=yes, as for a hidden sniper's shot, the target counts as surprised for that one "
    "attack: +30 to hit, and no reaction. Nor can anyone react whom its blast catches.",
    "reading",
)
DODGE = Rule(
    "dodge",
    "A dodge is a test on Agility. A pass avoids a hit, plus another for every whole ten "
    "in the margin; the last hits go first.",
    "base",
)
PARRY = Rule(
    "parry",
    "A parry is a test on WS, and cancels the hit. It uses the weapon in hand or, if that has "
    "no melee damage, the first that has.",
    "base",
)

DEFENCE = Key("defence", "how to meet a hit", choices=("dodge", "parry", "none"))
DEFEND = Key("defend", "the dodge or parry", sides=100)

DODGING, PARRYING = (Defence(name, used_in="reacted-in") for name in ("dodge", "parry"))

SURPRISED = Trait(
    "surprised",
    "Loses the first turn, has no reaction, and is easier to hit",
    "base",
    modifiers=[Modifier(sums.TO_HIT, 30, "surprised target", against=True)],
    forbids=("dodge", "parry"),
    rule=Rule("surprised-target", "The surprised are +30 to hit.", "base"),
)


@stage
def hits_left(table: Rpg, defender: Character, attacker: Character, hits: int, melee: bool) -> int:
    """How many hits land, after any reaction."""
    weapon = _parrying_weapon(defender) if melee else None
    with defender.wielding(weapon) if weapon else nullcontext():
        return _react(table, defender, attacker, hits, melee and not FLEXIBLE.is_on(attacker))


def _parrying_weapon(who: Character) -> str | None:
    """His first melee weapon, if the one in hand is not one."""
    if who.id in who.draft.wielded or Character.melee_damage.stored(who) is not None:
        return None
    return next(
        (name for name in who.named_weapons if who.draft.get(who.id, f"{name}.melee-damage")), None
    )


def _react(table: Rpg, defender: Character, attacker: Character, hits: int, may_parry: bool) -> int:
    this_round = TurnClock(table.draft).begun
    if defender.surprised:
        table.resolve(UNREADY, "surprised", defender, attacker)
    choices = [
        each.name
        for each in ((DODGING, PARRYING) if may_parry else (DODGING,))
        if not table.forbidding(defender, each.name) and table.can_use(defender, each, this_round)
    ]
    if not choices:
        return hits

    def needs(choice: str) -> Sum | None:
        return None if choice == "none" else _needed(table, defender, attacker, choice)

    choice = table.choose(defender, DEFENCE, (*choices, "none"), REACTIONS, needs=needs)
    if choice == "none":
        return hits
    defender.reacted_in = this_round
    if defender.aiming and (defender.aimed_fully or table.options.book == "full"):
        defender.end_aim()
        table.resolve(AIM, "lost", defender)
    if choice == "parry":
        return 0 if _parries(table, defender, attacker) else hits
    return hits - _dodged(table, defender, attacker, hits)


def _needed(table: Rpg, defender: Character, attacker: Character, defence: str) -> Sum:
    if defence == "parry":
        return to_pass(
            table, sums.PARRY, defender, attacker, PARRY.term("WS", defender.ws, defender)
        )
    return to_pass(table, sums.DODGE, defender, attacker, DODGE.term("Ag", defender.ag, defender))


def _parries(table: Rpg, defender: Character, attacker: Character) -> bool:
    needed = _needed(table, defender, attacker, "parry")
    parried = passes(table, defender, DEFEND, needed)
    table.resolve(PARRY, "made" if parried else "failed", defender, attacker)
    for use, does in effects(table, Attack(defender)) if parried else ():
        if does.after_parry:
            does.after_parry(use, attacker)
    return parried


def _dodged(table: Rpg, defender: Character, attacker: Character, hits: int) -> int:
    needed = _needed(table, defender, attacker, "dodge")
    number = needed.total

    def cancelled(passed: bool, roll: int) -> int:
        return min(hits, 1 + percentile.degrees(roll, number)) if passed else 0

    dodged = attempt(table, defender, DEFEND, Target(needed), cancelled)
    outcome = "made" if dodged == hits else "partly" if dodged else "failed"
    table.resolve(DODGE, outcome, defender, attacker, dodged=dodged, hits=hits)
    return dodged
