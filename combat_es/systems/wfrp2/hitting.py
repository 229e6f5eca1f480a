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
    conditions,
    percentile,
    stage,
)
from combat_es.kit.common_actions import DURATION
from combat_es.systems.wfrp2 import hands, missiles, special_blows, sums
from combat_es.systems.wfrp2.checks import FORTUNE, TEST, attempt, needed_for, passes
from combat_es.systems.wfrp2.conditions import MODIFIERS
from combat_es.systems.wfrp2.criticals import CRITICAL
from combat_es.systems.wfrp2.defence import BUY_DEFENCE, DEFENCE, DEFEND, defends
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.profile import LOCATIONS
from combat_es.systems.wfrp2.qualities import HARMLESS, SHRAPNEL, SNARE, TIRING
from combat_es.systems.wfrp2.turn import this_round
from combat_es.systems.wfrp2.weapons import check_melee_weapon, check_missile
from combat_es.systems.wfrp2.wounding import CHART, DAMAGE, FURY, roll_location, wound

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
BLOW_KEYS = (HIT, DEFENCE, DEFEND, DAMAGE, FURY, CRITICAL, FORTUNE, BUY_DEFENCE, TEST, DURATION)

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
OFF_HAND = Argument("off-hand", FLAG, "The attack is made with the off hand", False)
ATTACK_ARGUMENTS = (UNAWARE, OUTNUMBER, AIMED_AT, OFF_HAND)
MELEE_ARGUMENTS = (*ATTACK_ARGUMENTS, *special_blows.ARGUMENTS)
TO_HIT_ARGUMENTS = (UNAWARE, OUTNUMBER, RANGE, INTO_MELEE)


def location_of(roll: int) -> str:
    return percentile.look_up(CHART, percentile.swapped(roll))


def strike(
    table: Wfrp,
    act: Act[Character],
    bonus: Term | None = None,
    *,
    unstoppable: bool = False,
    target: Character | None = None,
) -> None:
    """A melee attack, on the line's first target unless another is given."""
    who, target = act.who, target or act.target
    hands.take_up_weapon(table, act)
    check_melee_weapon(table, act)
    kind = special_blows.declared(act, target) or "melee"
    if TIRING.is_on(who) and (act.line.action == "charge" or not who.engaged_in):
        who.engaged_in = this_round(table)
    needed = table.gather(
        sums.TO_HIT,
        who,
        target,
        TO_HIT.term("WS", who.ws, who),
        bonus,
        MODIFIERS.when(act[UNAWARE], "unaware target", 30),
        MODIFIERS.term("outnumbering", 10 * min(act[OUTNUMBER] - 1, 2)),
        hands.weak_hand(who, chosen=act[OFF_HAND]),
        act.mod,
        tags=("melee", "ws"),
    )
    _attack(table, act, target, needed, kind, may_defend=not (unstoppable or act[UNAWARE]))


def fire(table: Wfrp, act: Act[Character], bonus: Term | None, *targets: Character) -> None:
    """One shot, which can be neither parried nor dodged. Only shrapnel has several targets."""
    who, target = act.who, targets[0]
    check_missile(table, act)
    missiles.discharge(table, act)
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
        hands.weak_hand(who, chosen=act[OFF_HAND]),
        tags=("shot", "bs", "seen shot" if is_aware else "", "aimed shot" if bonus else ""),
    )
    if not SHRAPNEL.is_on(who):
        _attack(table, act, target, needed, "shot", may_defend=False)
        return
    for each in targets:
        with table.scope(each.id if len(targets) > 1 else ""):
            _spray(table, who, each, needed, act.get(AIMED_AT))


@stage
def _spray(
    table: Wfrp, who: Character, target: Character, for_fury: Sum, aimed_at: str | None
) -> None:
    if not target.helpless and passes(table, target, TEST, needed_for(table, target, "ag")):
        table.resolve(SHRAPNEL.rule, "avoided", target)
        return
    table.resolve(SHRAPNEL.rule, "caught", target)
    wound(table, who, target, aimed_at or roll_location(table, who), for_fury, False, "shot")


def _attack(
    table: Wfrp, act: Act[Character], target: Character, needed: Sum, kind: str, *, may_defend: bool
) -> None:
    who, aimed_at = act.who, act.get(AIMED_AT)
    if not (target.helpless or (target.entangled and table.options.snared == "helpless")):
        _blow(table, who, target, needed, may_defend, aimed_at, kind)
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
    _land(table, who, target, location, needed, True, kind)


@stage
def _blow(
    table: Wfrp,
    who: Character,
    target: Character,
    needed: Sum,
    may_defend: bool,
    aimed_at: str | None,
    kind: str,
) -> None:
    misfires = missiles.misfires(who) if kind == "shot" else None
    read = (lambda roll: aimed_at) if aimed_at else location_of
    result = attempt(table, who, HIT, needed, read, misfires)
    if result is None:
        table.resolve(TO_HIT, "miss", who, target)
    elif result not in LOCATIONS:
        missiles.misfire(table, who, result)
    else:
        table.resolve(TO_HIT, "hit", who, target, location=result.replace("-", " "))
        if not (may_defend and defends(table, target, who, None)):
            _land(table, who, target, result, needed, False, kind)


def _land(
    table: Wfrp,
    who: Character,
    target: Character,
    location: str,
    needed: Sum,
    helpless: bool,
    kind: str,
) -> None:
    """What a hit does. `kind` is "melee", "shot" or the name of a special blow."""
    if kind not in special_blows.IN_PLACE_OF_DAMAGE and not HARMLESS.is_on(who):
        wound(table, who, target, location, needed, helpless, "shot" if kind == "shot" else "melee")
    if kind in special_blows.BLOWS and not target.out:
        special_blows.BLOWS[kind](table, who, target)
    if SNARE.is_on(who) and not target.out:
        conditions.give(table, target, "entangled")
