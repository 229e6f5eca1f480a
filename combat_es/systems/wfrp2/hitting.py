"""One attack, from the roll to hit to the wound."""

from combat_es.kit import FLAG, Argument, Key, Number, OneOf, Rule, Sum, Term, percentile, stage
from combat_es.systems.wfrp2.checks import FORTUNE, attempt
from combat_es.systems.wfrp2.defence import DEFENCE, DEFEND, defends
from combat_es.systems.wfrp2.fighter import LOCATIONS, Character, Wfrp
from combat_es.systems.wfrp2.turn import Deed
from combat_es.systems.wfrp2.wounding import CRITICAL, DAMAGE, FURY, wound

TO_HIT = Rule("to-hit", "An attack is a test on WS, or on BS for a shot.", "base")
MODIFIERS = Rule(
    "attack-modifiers",
    "An unaware target is +30 and a stunned one +20. Two to one is +10, three to one +20. "
    "A shot is -20 at long range, -20 into a melee and -10 against a shield.",
    "base",
)
PRONE = Rule("prone-target", "A prone target is +10 to hit.", "unchecked")
RUNNING = Rule("running-target", "One who ran is +20 to hit in melee and -20 to shoot at.")
STANCE = Rule("defensive-target", "One in a defensive stance is -20 to hit in melee.", "base")
HELPLESS = Rule(
    "helpless-target",
    "An attack on the helpless needs no roll, and does a d10 more damage.",
    "base",
)
LOCATION = Rule(
    "location", "The roll to hit, with its digits swapped, says where it lands.", "base"
)

HIT = Key("hit", "the attack", sides=100)
BLOW_KEYS = (HIT, DEFENCE, DEFEND, DAMAGE, FURY, CRITICAL, FORTUNE)

UNAWARE = Argument("unaware", FLAG, "The target does not see it coming", False)
OUTNUMBER = Argument("outnumber", Number(1), "How many are on the target, to one", 1)
AIMED_AT = Argument("location", OneOf(*LOCATIONS), "Where a helpless target is struck", "body")
RANGE = Argument("range", OneOf("short", "long"), "The range of the shot", "short")
INTO_MELEE = Argument("into-melee", FLAG, "The target is in a melee", False)
ATTACK_ARGUMENTS = (UNAWARE, OUTNUMBER, AIMED_AT)

CHART = tuple(zip((15, 35, 55, 80, 90, 100), LOCATIONS, strict=True))


def location_of(roll: int) -> str:
    return percentile.look_up(CHART, percentile.swapped(roll))


def strike(table: Wfrp, act: Deed, bonus: Term | None = None, *, unstoppable: bool = False) -> None:
    """A melee attack."""
    who, target = act.who, act.target
    needed = Sum.of(
        "to hit",
        TO_HIT.term("WS", who.ws, who),
        bonus,
        *_any_attack(table, act),
        RUNNING.when(target.running, "running target", 20),
        STANCE.when(target.defensive, "defensive stance", -20),
    )
    _attack(table, act, needed, may_defend=not (unstoppable or act[UNAWARE]))


def fire(table: Wfrp, act: Deed, bonus: Term | None) -> None:
    """A shot, which can be neither parried nor dodged."""
    who, target = act.who, act.target
    needed = Sum.of(
        "to hit",
        TO_HIT.term("BS", who.bs, who),
        bonus,
        *_any_attack(table, act),
        MODIFIERS.when(act[RANGE] == "long", "long range", -20),
        MODIFIERS.when(act[INTO_MELEE], "into a melee", -20),
        MODIFIERS.when(target.offhand == "shield", "shield", -10, target),
        RUNNING.when(target.running, "running target", -20),
    )
    _attack(table, act, needed, may_defend=False)


def _attack(table: Wfrp, act: Deed, needed: Sum, *, may_defend: bool) -> None:
    who, target = act.who, act.target
    if target.helpless:
        table.resolve(HELPLESS, "hit", who, target, location=act[AIMED_AT].replace("-", " "))
        wound(table, who, target, act[AIMED_AT], needed, True)
    else:
        _blow(table, who, target, needed, may_defend)


def _any_attack(table: Wfrp, act: Deed) -> tuple[Term | None, ...]:
    return (
        MODIFIERS.when(act[UNAWARE], "unaware target", 30),
        MODIFIERS.when(act.target.stunned, "stunned target", 20),
        PRONE.term("prone target", table.options.prone_bonus if act.target.prone else 0),
        MODIFIERS.term("outnumbering", 10 * min(act[OUTNUMBER] - 1, 2)),
        act.mod,
    )


@stage
def _blow(table: Wfrp, who: Character, target: Character, needed: Sum, may_defend: bool) -> None:
    location = attempt(table, who, HIT, needed, location_of)
    if location is None:
        table.resolve(TO_HIT, "miss", who, target)
        return
    table.resolve(TO_HIT, "hit", who, target, location=location.replace("-", " "))
    if not (may_defend and defends(table, target, who)):
        wound(table, who, target, location, needed, False)
