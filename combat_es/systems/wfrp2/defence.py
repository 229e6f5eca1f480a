"""Parrying and dodging."""

from combat_es.kit import Defence, FieldTest, Key, Rule, Sum, stage
from combat_es.kit.turns import TurnClock
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.checks import passes
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.qualities import PARRY

DEFENCES = Rule(
    "defences",
    "A fighter has one parry and one dodge a round, and never both against one attack. "
    "Neither works against a shot, or when unaware or attacking all out.",
    "base",
)
STUNNED = Rule("stunned-defence", "The stunned can neither parry nor dodge.", "base")
SURPRISED = Rule(
    "surprised-defence",
    "The surprised are not aware of an attack: they can neither parry nor dodge, "
    "and a shield is no help against a shot.",
    "reading",
)
DODGE = Rule("dodge", "A dodge is a test on Agility, for those with dodge-blow.", "base")
BOUGHT = Rule(
    "bought-defence",
    "A parry or dodge bought with fortune is kept until it is used, after the round's own. "
    "Such a parry is with the weapon hand, and needs neither the stance nor an off hand.",
    "reading",
)
BUYING = Rule(
    "buying-a-defence",
    "One who is hit and has no parry or no dodge left may buy it then with a fortune point. "
    "Type buy= with the attack; under book=full it is asked for.",
    "base",
)

DEFENCE = Key("defence", "how to meet a hit", choices=("parry", "dodge", "none"))
BUY_DEFENCE = Key(
    "buy", "which defence to buy with a fortune point", choices=("parry", "dodge", "none")
)
DEFEND = Key("defend", "the parry or dodge", sides=100)

PARRYING = Defence(
    "parry",
    used_in="parried-in",
    readied_by=[
        FieldTest("parrying"),
        FieldTest("parry-next-round"),
        FieldTest("offhand", "none", negated=True),
    ],
    spare="bought-parries",
)
DODGING = Defence(
    "dodge", used_in="dodged-in", needs=[FieldTest("skills", "dodge-blow")], spare="bought-dodges"
)

ANNOUNCED = {"stunned": STUNNED, "surprised": SURPRISED}
"""The conditions that are named when they cost a fighter a defence that he would have had."""


@stage
def defends(table: Wfrp, defender: Character, attacker: Character) -> bool:
    """Whether the defender stops a hit."""
    this_round = _this_round(table)
    barred = {each.name: table.forbidding(defender, each.name) for each in (PARRYING, DODGING)}
    unspent = [
        each.name for each in (PARRYING, DODGING) if table.can_use(defender, each, this_round)
    ]
    if (trait := barred["parry"]) and barred["dodge"]:
        if unspent and trait.name in ANNOUNCED:
            table.resolve(ANNOUNCED[trait.name], "none", defender, attacker)
        return False
    if "parry" not in unspent and _is_in_stance(defender):
        table.resolve(DEFENCES, "parry-used", defender, attacker)

    def needs(choice: str) -> Sum | None:
        return None if choice == "none" else _needed(table, defender, attacker, choice)

    allowed = [name for name, trait in barred.items() if not trait]
    if bought := _buy(table, defender, [each for each in allowed if each not in unspent]):
        choice = table.choose(defender, DEFENCE, (bought,), DEFENCES)
    elif available := [each for each in allowed if each in unspent]:
        choice = table.choose(defender, DEFENCE, (*available, "none"), DEFENCES, needs=needs)
    else:
        return False
    if choice == "none":
        return False
    needed = _needed(table, defender, attacker, choice)
    (_spend_parry if choice == "parry" else _spend_dodge)(table, defender, this_round)
    stopped = passes(table, defender, DEFEND, needed)
    rule = PARRY if choice == "parry" else DODGE
    table.resolve(rule, "made" if stopped else "failed", defender, attacker)
    return stopped


def _needed(table: Wfrp, defender: Character, attacker: Character, defence: str) -> Sum:
    if defence == "dodge":
        return table.gather(sums.DODGE, defender, attacker, DODGE.term("Ag", defender.ag, defender))
    is_own = table.has_own(defender, PARRYING, _this_round(table))
    penalty = table.options.offhand_parry if is_own and not _is_in_stance(defender) else 0
    skill = PARRY.term("WS", defender.ws, defender)
    return table.gather(
        sums.PARRY, defender, attacker, skill, PARRY.term("off hand", penalty, defender)
    )


def has_parried(table: Wfrp, fighter: Character) -> bool:
    """Whether the fighter has used this round's one parry."""
    return fighter.parried_in >= _this_round(table)


def _this_round(table: Wfrp) -> int:
    return max(TurnClock(table.draft).begun, 1)


def _is_in_stance(defender: Character) -> bool:
    return defender.parrying or defender.parry_next_round


def _buy(table: Wfrp, defender: Character, lacking: list[str]) -> str | None:
    """Offer one of the defences that he is `lacking` for a fortune point, and return any bought."""
    for_sale = [each for each in lacking if each == "parry" or "dodge-blow" in defender.skills]
    if not (for_sale and defender.fortune and table.asks(defender, BUY_DEFENCE)):
        return None
    bought = table.choose(defender, BUY_DEFENCE, (*for_sale, "none"), BUYING, default="none")
    if bought == "none":
        return None
    defender.fortune -= 1
    if bought == "parry":
        defender.bought_parries += 1
    else:
        defender.bought_dodges += 1
    table.resolve(BUYING, "bought", defender, what=bought)
    return bought


def _spend_parry(table: Wfrp, defender: Character, this_round: int) -> None:
    if table.has_own(defender, PARRYING, this_round):
        defender.parrying = defender.parry_next_round = False
        defender.parried_in = this_round
    else:
        defender.bought_parries -= 1
        table.resolve(BOUGHT, "", defender)


def _spend_dodge(table: Wfrp, defender: Character, this_round: int) -> None:
    if table.has_own(defender, DODGING, this_round):
        defender.dodged_in = this_round
    else:
        defender.bought_dodges -= 1
        table.resolve(BOUGHT, "", defender)
