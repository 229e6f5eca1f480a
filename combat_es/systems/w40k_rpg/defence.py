"""Dodging and parrying."""

from combat_es.kit import Key, Rule, percentile, stage
from combat_es.kit.turns import TurnClock
from combat_es.systems.w40k_rpg.checks import to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg

REACTIONS = Rule(
    "reactions", "A fighter has one reaction a round: a dodge, or in melee a parry.", "base"
)
UNREADY = Rule(
    "unready",
    "The surprised have no reaction. One spent before the first round is not that round's.",
    "reading",
)
DODGE = Rule(
    "dodge",
    "A dodge is a test on Agility. A pass avoids a hit, plus another for every whole ten "
    "in the margin; the last hits go first.",
    "base",
)
PARRY = Rule("parry", "A parry is a test on WS, and cancels the hit.", "base")

DEFENCE = Key("defence", "how to meet a hit", choices=("dodge", "parry", "none"))
DEFEND = Key("defend", "the dodge or parry", sides=100)


@stage
def hits_left(table: Rpg, defender: Character, attacker: Character, hits: int, melee: bool) -> int:
    """How many hits land, after any reaction."""
    this_round = TurnClock(table.draft).begun
    if defender.surprised:
        table.resolve(UNREADY, "surprised", defender, attacker)
        return hits
    if defender.reacted_in == this_round:
        return hits
    choices = ("dodge", "parry", "none") if melee else ("dodge", "none")
    choice = table.choose(defender, DEFENCE, choices, REACTIONS)
    if choice == "none":
        return hits
    defender.reacted_in = this_round
    if choice == "parry":
        return 0 if _parries(table, defender, attacker) else hits
    return hits - _dodged(table, defender, attacker, hits)


def _parries(table: Rpg, defender: Character, attacker: Character) -> bool:
    needed = to_pass("to parry", defender, PARRY.term("WS", defender.ws, defender))
    parried = percentile.passes(table, defender, DEFEND, needed)
    table.resolve(PARRY, "made" if parried else "failed", defender, attacker)
    return parried


def _dodged(table: Rpg, defender: Character, attacker: Character, hits: int) -> int:
    needed = to_pass("to dodge", defender, DODGE.term("Ag", defender.ag, defender))
    number = needed.total

    def cancelled(passed: bool, roll: int) -> int:
        return min(hits, 1 + percentile.degrees(roll, number)) if passed else 0

    dodged = percentile.read_test(table, defender, DEFEND, needed, cancelled)
    outcome = "made" if dodged == hits else "partly" if dodged else "failed"
    table.resolve(DODGE, outcome, defender, attacker, dodged=dodged, hits=hits)
    return dodged
