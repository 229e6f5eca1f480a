"""Parrying and dodging."""

from combat_es.kit import Defence, FieldTest, FieldTests, Key, Rule, Sum, Term, stage
from combat_es.kit.table import Needs
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.checks import passes
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hands import BODY_PARTS, can_parry, has_off_hand_penalty, weak_hand
from combat_es.systems.wfrp2.qualities import PARRY
from combat_es.systems.wfrp2.turn import this_round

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


def _lacks(*flags: str) -> tuple[FieldTest, ...]:
    return tuple(FieldTest(flag, negated=True) for flag in flags)


# What `can_parry` and `_has_hand_to_parry` decide, as data for the board.
_WEAPON_ARM = FieldTests(_lacks("weapon-arm-numb", "weapon-arm-useless"))
_OFF_ARM = FieldTests(_lacks("off-arm-numb", "off-arm-useless"))
_HOLDS_SOMETHING = FieldTest("offhand", "none", negated=True)
_IN_STANCE = FieldTest("parrying"), FieldTest("parry-next-round")
_MADE_WEAPON = FieldTests(tuple(FieldTest("weapon", part or None, True) for part in BODY_PARTS))
_WITH_OFF_HAND = FieldTests((_HOLDS_SOMETHING, *_lacks("off-hand-empty")), (_WEAPON_ARM, _OFF_ARM))
_WITH_WEAPON = FieldTests(
    _lacks("disarmed"),
    (
        FieldTests((*_IN_STANCE, FieldTest("bought-parries", 0, negated=True)), any_one=True),
        FieldTests(groups=(_WEAPON_ARM, _OFF_ARM), any_one=True),
        FieldTests((FieldTest("talents", "natural-weapons", True),), (_MADE_WEAPON,), any_one=True),
    ),
)

PARRYING = Defence(
    "parry",
    used_in="parried-in",
    readied_by=[*_IN_STANCE, _HOLDS_SOMETHING],
    spare="bought-parries",
    able=FieldTests(groups=(_WITH_OFF_HAND, _WITH_WEAPON), any_one=True),
)
DODGING = Defence(
    "dodge", used_in="dodged-in", needs=[FieldTest("skills", "dodge-blow")], spare="bought-dodges"
)

ANNOUNCED = {"stunned": STUNNED, "surprised": SURPRISED}
"""The conditions that are named when they cost a fighter a defence that he would have had."""


@stage
def defends(table: Wfrp, defender: Character, attacker: Character, penalty: Term | None) -> bool:
    """Whether the defender stops a hit. The `penalty` is to either defence."""
    round = this_round(table)
    barred = {each.name: table.forbidding(defender, each.name) for each in (PARRYING, DODGING)}
    unspent = [each.name for each in (PARRYING, DODGING) if table.can_use(defender, each, round)]
    if (trait := barred["parry"]) and barred["dodge"]:
        if unspent and trait.name in ANNOUNCED:
            table.resolve(ANNOUNCED[trait.name], "none", defender, attacker)
        return False
    if "parry" not in unspent and _is_in_stance(defender):
        table.resolve(DEFENCES, "parry-used", defender, attacker)

    def needs(choice: str) -> Sum | None:
        return (
            None if choice == "none" else _needed(table, defender, attacker, choice).plus(penalty)
        )

    allowed = [name for name, trait in barred.items() if not trait]
    if "parry" in allowed and not can_parry(defender):
        allowed.remove("parry")
    elif "parry" in unspent and not _has_hand_to_parry(defender):
        unspent.remove("parry")
    if bought := _buy(table, defender, [each for each in allowed if each not in unspent], needs):
        choice = table.choose(defender, DEFENCE, (bought,), DEFENCES)
    elif available := [each for each in allowed if each in unspent]:
        choice = table.choose(defender, DEFENCE, (*available, "none"), DEFENCES, needs=needs)
    else:
        return False
    if choice == "none":
        return False
    needed = _needed(table, defender, attacker, choice).plus(penalty)
    (_spend_parry if choice == "parry" else _spend_dodge)(table, defender, round)
    stopped = passes(table, defender, DEFEND, needed)
    rule = PARRY if choice == "parry" else DODGE
    table.resolve(rule, "made" if stopped else "failed", defender, attacker)
    return stopped


def _has_hand_to_parry(defender: Character) -> bool:
    """False if the parry would be with an off hand that is hurt or empty."""
    return _is_in_stance(defender) or defender.can_use_off_hand or bool(defender.bought_parries)


def _needed(table: Wfrp, defender: Character, attacker: Character, defence: str) -> Sum:
    if defence == "dodge":
        agility = DODGE.term("Ag", defender.ag, defender)
        return table.gather(sums.DODGE, defender, attacker, agility, tags=("ag",))
    is_off_hand = table.has_own(defender, PARRYING, this_round(table)) and not _is_in_stance(
        defender
    )
    penalty = table.options.offhand_parry if is_off_hand and has_off_hand_penalty(defender) else 0
    return table.gather(
        sums.PARRY,
        defender,
        attacker,
        PARRY.term("WS", defender.ws, defender),
        PARRY.term("off hand", penalty, defender),
        weak_hand(defender),
        tags=("ws",),
    )


def has_parried(table: Wfrp, fighter: Character) -> bool:
    """Whether the fighter has used this round's one parry."""
    return fighter.parried_in >= this_round(table)


def _is_in_stance(defender: Character) -> bool:
    return defender.parrying or defender.parry_next_round


def _buy(table: Wfrp, defender: Character, lacking: list[str], needs: Needs) -> str | None:
    """Offer one of the defences that he is `lacking` for a fortune point, and return any bought."""
    for_sale = [each for each in lacking if each == "parry" or "dodge-blow" in defender.skills]
    if not (for_sale and defender.fortune and table.asks(defender, BUY_DEFENCE)):
        return None
    bought = table.choose(defender, BUY_DEFENCE, (*for_sale, "none"), BUYING, "none", needs)
    if bought == "none":
        return None
    defender.fortune -= 1
    if bought == "parry":
        defender.bought_parries += 1
    else:
        defender.bought_dodges += 1
    table.resolve(BUYING, "bought", defender, what=bought)
    return bought


def _spend_parry(table: Wfrp, defender: Character, round: int) -> None:
    if table.has_own(defender, PARRYING, round):
        defender.parrying = defender.parry_next_round = False
        defender.parried_in = round
    else:
        defender.bought_parries -= 1
        table.resolve(BOUGHT, "", defender)


def _spend_dodge(table: Wfrp, defender: Character, round: int) -> None:
    if table.has_own(defender, DODGING, round):
        defender.dodged_in = round
    else:
        defender.bought_dodges -= 1
        table.resolve(BOUGHT, "", defender)
