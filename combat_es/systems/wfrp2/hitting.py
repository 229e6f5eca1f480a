"""One attack, from the roll to hit to the wound."""

from combat_es.kit import (
    FLAG,
    Act,
    Argument,
    Key,
    Number,
    OneOf,
    Rule,
    Sum,
    Term,
    percentile,
    stage,
)
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.checks import FORTUNE, attempt
from combat_es.systems.wfrp2.conditions import MODIFIERS
from combat_es.systems.wfrp2.defence import BUY_DEFENCE, DEFENCE, DEFEND, defends
from combat_es.systems.wfrp2.fighter import LOCATIONS, Character, Wfrp
from combat_es.systems.wfrp2.weapons import check_melee_weapon, check_missile
from combat_es.systems.wfrp2.wounding import CHART, CRITICAL, DAMAGE, FURY, wound

TO_HIT = Rule("to-hit", "An attack is a test on WS, or on BS for a shot.", "base")
HELPLESS = Rule(
    "helpless-target",
    "An attack on the helpless needs no roll, and does a d10 more damage.",
    "base",
)
LOCATION = Rule(
    "location",
    "The roll to hit, with its digits swapped, says where it lands, "
    "unless the line gives location=.",
    "base",
)

HIT = Key("hit", "the attack", sides=100)
BLOW_KEYS = (HIT, DEFENCE, DEFEND, DAMAGE, FURY, CRITICAL, FORTUNE, BUY_DEFENCE)

UNAWARE = Argument("unaware", FLAG, "The target does not see it coming", False, referee=True)
OUTNUMBER = Argument(
    "outnumber", Number(1), "How many are on the target, to one, in melee", 1, referee=True
)
AIMED_AT = Argument(
    "location",
    OneOf(*LOCATIONS),
    "Where a hit lands; give any penalty with mod=. The helpless are otherwise hit on the body",
    referee=True,
)
RANGE = Argument("range", OneOf("short", "long"), "The range of the shot", "short", referee=True)
INTO_MELEE = Argument("into-melee", FLAG, "The target is in a melee", False, referee=True)
ATTACK_ARGUMENTS = (UNAWARE, OUTNUMBER, AIMED_AT)
TO_HIT_ARGUMENTS = (UNAWARE, OUTNUMBER, RANGE, INTO_MELEE)


def location_of(roll: int) -> str:
    return percentile.look_up(CHART, percentile.swapped(roll))


def strike(
    table: Wfrp, act: Act[Character], bonus: Term | None = None, *, unstoppable: bool = False
) -> None:
    """A melee attack."""
    who, target = act.who, act.target
    check_melee_weapon(table, act)
    needed = table.gather(
        sums.TO_HIT,
        who,
        target,
        TO_HIT.term("WS", who.ws, who),
        bonus,
        MODIFIERS.when(act[UNAWARE], "unaware target", 30),
        MODIFIERS.term("outnumbering", 10 * min(act[OUTNUMBER] - 1, 2)),
        act.mod,
        tags=("melee",),
    )
    _attack(table, act, needed, may_defend=not (unstoppable or act[UNAWARE]))


def fire(table: Wfrp, act: Act[Character], bonus: Term | None) -> None:
    """A shot, which can be neither parried nor dodged."""
    who, target = act.who, act.target
    check_missile(table, act)
    is_aware = not (act[UNAWARE] or target.surprised)
    needed = table.gather(
        sums.TO_HIT,
        who,
        target,
        TO_HIT.term("BS", who.bs, who),
        bonus,
        MODIFIERS.when(act[UNAWARE], "unaware target", 30),
        act.mod,
        MODIFIERS.when(act[RANGE] == "long", "long range", -20),
        MODIFIERS.when(act[INTO_MELEE], "into a melee", -20),
        tags=("shot", "seen shot") if is_aware else ("shot",),
    )
    _attack(table, act, needed, may_defend=False)


def _attack(table: Wfrp, act: Act[Character], needed: Sum, *, may_defend: bool) -> None:
    who, target, aimed_at = act.who, act.target, act.get(AIMED_AT)
    if not target.helpless:
        _blow(table, who, target, needed, may_defend, aimed_at)
        return
    if act.mod or act.line.arguments.keys() & {each.name for each in TO_HIT_ARGUMENTS}:
        table.warn(
            HELPLESS,
            f"{target} is helpless and is hit without a roll, so the modifiers on this line "
            "count only for Ulric's Fury.",
            target,
        )
    location = aimed_at or "body"
    table.resolve(HELPLESS, "hit", who, target, location=location.replace("-", " "))
    wound(table, who, target, location, needed, True)


@stage
def _blow(
    table: Wfrp,
    who: Character,
    target: Character,
    needed: Sum,
    may_defend: bool,
    aimed_at: str | None,
) -> None:
    location = attempt(
        table, who, HIT, needed, (lambda roll: aimed_at) if aimed_at else location_of
    )
    if location is None:
        table.resolve(TO_HIT, "miss", who, target)
        return
    table.resolve(TO_HIT, "hit", who, target, location=location.replace("-", " "))
    if not (may_defend and defends(table, target, who)):
        wound(table, who, target, location, needed, False)
