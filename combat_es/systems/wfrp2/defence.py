"""Parrying and dodging."""

from combat_es.kit import Key, Rule, Sum, Term, stage
from combat_es.kit.turns import TurnClock
from combat_es.systems.wfrp2.checks import passes
from combat_es.systems.wfrp2.fighter import Character, Wfrp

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
ONE_BONUS = Rule(
    "shield-and-defensive", "A shield and a defensive weapon together still add only 10.", "reading"
)
PARRY = Rule(
    "parry",
    "A parry is a test on WS. It needs the parrying stance or something in the off hand. "
    "A shield or a defensive weapon adds 10.",
    "base",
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
GUARD = Rule("guard", "After a guarded attack, parries and dodges are +10 until the next turn.")
SPEED = Rule("weapon-speed", "A fast weapon is -10 to parry or dodge, and a slow one +10.", "base")

DEFENCE = Key("defence", "how to meet a hit", choices=("parry", "dodge", "none"))
BUY_DEFENCE = Key(
    "buy", "which defence to buy with a fortune point", choices=("parry", "dodge", "none")
)
DEFEND = Key("defend", "the parry or dodge", sides=100)


@stage
def defends(table: Wfrp, defender: Character, attacker: Character) -> bool:
    """Whether the defender stops a hit."""
    if defender.all_out:
        return False
    this_round = _this_round(table)
    available = _available(defender, this_round)
    if defender.stunned or defender.surprised:
        if available:
            table.resolve(STUNNED if defender.stunned else SURPRISED, "none", defender, attacker)
        return False
    if "parry" not in available and _is_in_stance(defender):
        table.resolve(DEFENCES, "parry-used", defender, attacker)
    if bought := _buy(table, defender, available):
        choice = table.choose(defender, DEFENCE, (bought,), DEFENCES)
    elif available:
        choice = table.choose(defender, DEFENCE, (*available, "none"), DEFENCES)
    else:
        return False
    if choice == "none":
        return False
    common = (
        GUARD.when(defender.guarded, "guarded", 10),
        SPEED.when(attacker.weapon_is("fast"), "fast weapon", -10, attacker),
        SPEED.when(attacker.weapon_is("slow"), "slow weapon", 10, attacker),
    )
    if choice == "parry":
        rule, own = PARRY, _spend_parry(table, defender, this_round)
        needed = Sum.of("to parry", *own, *common)
    else:
        rule, needed = DODGE, Sum.of("to dodge", _spend_dodge(table, defender, this_round), *common)
    stopped = passes(table, defender, DEFEND, needed)
    table.resolve(rule, "made" if stopped else "failed", defender, attacker)
    return stopped


def has_parried(table: Wfrp, fighter: Character) -> bool:
    """Whether the fighter has used this round's one parry."""
    return fighter.parried_in >= _this_round(table)


def _this_round(table: Wfrp) -> int:
    return max(TurnClock(table.draft).begun, 1)


def _is_in_stance(defender: Character) -> bool:
    return defender.parrying or defender.parry_next_round


def _buy(table: Wfrp, defender: Character, available: list[str]) -> str | None:
    """Offer a defence that is not `available` for a fortune point, and return any bought."""
    known = ("parry", "dodge") if "dodge-blow" in defender.skills else ("parry",)
    for_sale = [each for each in known if each not in available]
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


def _available(defender: Character, this_round: int) -> list[str]:
    can_parry = defender.bought_parries or _has_own_parry(defender, this_round)
    has_dodge = defender.bought_dodges or defender.dodged_in < this_round
    can_dodge = has_dodge and "dodge-blow" in defender.skills
    return [name for name, can in (("parry", can_parry), ("dodge", can_dodge)) if can]


def _has_own_parry(defender: Character, this_round: int) -> bool:
    has_means = _is_in_stance(defender) or defender.offhand != "none"
    return has_means and defender.parried_in < this_round


def _spend_parry(
    table: Wfrp, defender: Character, this_round: int
) -> tuple[Term, Term | None, Term]:
    with_off_hand = False
    if _has_own_parry(defender, this_round):
        with_off_hand = not _is_in_stance(defender)
        defender.parrying = defender.parry_next_round = False
        defender.parried_in = this_round
    else:
        defender.bought_parries -= 1
        table.resolve(BOUGHT, "", defender)
    has_shield = defender.offhand == "shield"
    has_weapon = defender.weapon_is("defensive")
    rule = ONE_BONUS if has_shield and has_weapon else PARRY
    return (
        PARRY.term("WS", defender.ws, defender),
        rule.when(
            has_shield or has_weapon, "shield" if has_shield else "defensive weapon", 10, defender
        ),
        PARRY.term("off hand", table.options.offhand_parry if with_off_hand else 0),
    )


def _spend_dodge(table: Wfrp, defender: Character, this_round: int) -> Term:
    if defender.dodged_in < this_round:
        defender.dodged_in = this_round
    else:
        defender.bought_dodges -= 1
        table.resolve(BOUGHT, "", defender)
    return DODGE.term("Ag", defender.ag, defender)
