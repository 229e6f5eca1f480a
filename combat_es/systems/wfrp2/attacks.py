"""The actions that strike or shoot, and those that prepare a blow."""

from combat_es.kit import FLAG, Act, Action, Argument, Offer, Term
from combat_es.kit.common_actions import LOCATION
from combat_es.kit.turns import FREE, FULL, HALF
from combat_es.systems.wfrp2 import missiles
from combat_es.systems.wfrp2.checks import needed_for, wins_opposed
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hitting import (
    ATTACK_ARGUMENTS,
    BLOW_KEYS,
    INTO_MELEE,
    MELEE_ARGUMENTS,
    RANGE,
    fire,
    strike,
)
from combat_es.systems.wfrp2.movement import DISTANCE_ARGUMENTS, TERRAIN, run_up
from combat_es.systems.wfrp2.qualities import SHRAPNEL
from combat_es.systems.wfrp2.special_blows import require_talent
from combat_es.systems.wfrp2.stances import ready_parry
from combat_es.systems.wfrp2.talents import LIGHTNING_PARRY
from combat_es.systems.wfrp2.turn import AGAINST, CLASH_KEYS, is_due, loses_clash, paying
from combat_es.systems.wfrp2.weapons import IN_MELEE, is_missile, may_be_missile

KEEP_PARRY = Argument(
    "lightning-parry", FLAG, "Give up one blow to ready a parry", False, suits=LIGHTNING_PARRY.is_on
)


def _melee(name: str, summary: str, cost: str, offer: Offer = IN_MELEE) -> Action:
    return Action(
        name,
        summary,
        "base",
        cost=cost,
        targets="one",
        keys=BLOW_KEYS,
        arguments=MELEE_ARGUMENTS,
        offer=offer,
    )


def _has_several_blows(who: Character) -> bool:
    return who.a > 1 and (not is_missile(who) or missiles.is_rapid(who))


def _aimed(act: Act[Character]) -> Term | None:
    return aim.rule.when(act.who.aiming, "aim", 10, act.who)


@Action(
    "attack",
    "A standard attack: one blow, on WS.",
    "base",
    cost="half",
    targets="one",
    keys=(*BLOW_KEYS, *CLASH_KEYS),
    arguments=(*MELEE_ARGUMENTS, AGAINST),
    offer=IN_MELEE,
)
def attack(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act, tested=True):
        return
    bonus, after_feint = _aimed(act), act.who.feinted == act.target.id
    with paying(table, act, HALF, strikes=True):
        strike(table, act, bonus, unstoppable=after_feint)


@Action(
    "shoot",
    "A standard attack with a missile, on BS. Only shrapnel has several targets.",
    "base",
    cost="half",
    targets="many",
    keys=(*BLOW_KEYS, *CLASH_KEYS, LOCATION),
    arguments=(RANGE, INTO_MELEE, *ATTACK_ARGUMENTS, AGAINST),
    offer=Offer(suits=may_be_missile),
)
def shoot(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act, tested=True):
        return
    if len(act.targets) > 1 and not SHRAPNEL.is_on(act.who):
        raise shoot.rule.refuses("Only a shrapnel weapon hits several at once.", "Name one target.")
    bonus = _aimed(act)
    with paying(table, act, HALF, strikes=True):
        fire(table, act, bonus, *act.targets)


@Action(
    "aim",
    "+10 to hit, if a standard attack comes next.",
    "base",
    cost="half",
    targets="optional",
    keys=CLASH_KEYS,
    arguments=[AGAINST],
)
def aim(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act):
        return
    with paying(table, act, HALF):
        act.who.aiming = True
        table.resolve(aim.rule, "", act.who)


@Action(
    "charge",
    "Moves from 4 to 4M yards, and attacks at +10.",
    "base",
    cost="full",
    targets="one",
    keys=BLOW_KEYS,
    arguments=(*MELEE_ARGUMENTS, *DISTANCE_ARGUMENTS, TERRAIN),
    offer=IN_MELEE,
)
def charge(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, FULL, strikes=True):
        run_up(table, act)
        table.resolve(charge.rule, "", act.who)
        strike(table, act, charge.rule.term("charge", 10))


@Action(
    "swift-attack",
    "As many blows as the fighter has Attacks: one at each target in order, and the rest at the "
    "last. A blow for one who has fallen goes to the first who stands. With a repeater, or a "
    "weapon that reloads for free, they are shots.",
    "base",
    cost="full",
    targets="many",
    keys=(*BLOW_KEYS, LOCATION),
    arguments=(*MELEE_ARGUMENTS, KEEP_PARRY, RANGE, INTO_MELEE),
    offer=Offer(suits=_has_several_blows),
)
def swift_attack(table: Wfrp, act: Act[Character]) -> None:
    who = act.who
    blows, is_shooting = _swift_blows(act), missiles.shoots_swiftly(act)
    if not is_shooting and act.line.arguments.keys() & {RANGE.name, INTO_MELEE.name}:
        raise swift_attack.rule.refuses("range= and into-melee= are for shots.", "Leave them out.")
    with paying(table, act, FULL, strikes=True):
        if act[KEEP_PARRY]:
            table.resolve(LIGHTNING_PARRY.rule, "readied", who)
            ready_parry(table, who)
        table.fold(_swift_blow, range(1, blows + 1), None, act, is_shooting)


def _swift_blow(table: Wfrp, _: None, number: int, act: Act[Character], is_shooting: bool) -> None:
    targets = act.targets
    meant = targets[min(number, len(targets)) - 1]
    target = next((each for each in (meant, *targets) if not each.out), None)
    if target is None or (is_shooting and number > 1 and not missiles.can_fire(act.who)):
        return
    with table.scope(f"blow {number}" if number > 1 else ""):
        if is_shooting:
            fire(table, act, None, target)
        else:
            strike(table, act, target=target)


def _swift_blows(act: Act[Character]) -> int:
    who = act.who
    if act[KEEP_PARRY]:
        require_talent(act, LIGHTNING_PARRY)
    blows = who.a - act[KEEP_PARRY]
    if len(act.targets) > blows:
        raise swift_attack.rule.refuses(
            f"{who} has too few Attacks for that.", "Each target takes one, and so does a parry."
        )
    return blows


@_melee("all-out-attack", "+20 to hit, but no parry or dodge until the next turn.", "full")
def all_out_attack(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, FULL, strikes=True):
        act.who.all_out = True
        table.resolve(all_out_attack.rule, "", act.who)
        strike(table, act, all_out_attack.rule.term("all out", 20))


@Action(
    "guarded-attack",
    "-10 to hit, and +10 to parry and dodge until the next turn.",
    cost="full",
    targets="one",
    keys=BLOW_KEYS,
    arguments=MELEE_ARGUMENTS,
    offer=IN_MELEE,
)
def guarded_attack(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, FULL, strikes=True):
        act.who.guarded = True
        table.resolve(guarded_attack.rule, "", act.who)
        strike(table, act, guarded_attack.rule.term("guarded", -10))


@_melee(
    "free-attack",
    "A blow out of turn, at one who leaves without disengaging.",
    "none",
    Offer(suits=lambda who: not (is_missile(who) or is_due(who))),
)
def free_attack(table: Wfrp, act: Act[Character]) -> None:
    with paying(table, act, FREE, out_of_turn=not act.who.half_actions):
        strike(table, act)


@Action(
    "feint",
    "An opposed test on WS. If it is won and a standard attack comes next, "
    "that attack can be neither parried nor dodged.",
    cost="half",
    targets="one",
    keys=CLASH_KEYS,
    arguments=[AGAINST],
    offer=IN_MELEE,
)
def feint(table: Wfrp, act: Act[Character]) -> None:
    if loses_clash(table, act, tested=True):
        return
    who, target = act.who, act.target
    with paying(table, act, HALF):
        his = needed_for(table, who, "ws", feint.rule, against=target, label="to feint")
        theirs = needed_for(table, target, "ws", feint.rule, against=who, label="to see through it")
        who.succeeded = wins_opposed(table, who, his.plus(act.mod), target, theirs)
        who.feinted = target.id if who.succeeded else None
        table.resolve(feint.rule, "opening" if who.feinted else "failed", who, target)
