"""The actions that strike or shoot."""

from collections.abc import Iterable

from combat_es.errors import listed
from combat_es.kit import FLAG, Act, Action, Argument, Dice, Key, Offer, OneOf, Rule, Term
from combat_es.kit.turns import FULL, HALF
from combat_es.systems.w40k_rpg import places
from combat_es.systems.w40k_rpg.ammunition import check_loaded
from combat_es.systems.w40k_rpg.fighter import LOCATIONS, Character, Rpg
from combat_es.systems.w40k_rpg.hitting import BLOW_KEYS, BURSTS, SHOT_KEYS
from combat_es.systems.w40k_rpg.kinds import MODES, Mode
from combat_es.systems.w40k_rpg.melee import standard, strike
from combat_es.systems.w40k_rpg.movement import check_same_place, move
from combat_es.systems.w40k_rpg.overwatch import WATCH_KEYS
from combat_es.systems.w40k_rpg.pinning import PINNING, risk_pinning
from combat_es.systems.w40k_rpg.shooting import (
    FOR_GUNS,
    check_reach,
    fire,
    for_mode,
    is_cone,
    spray_at,
)
from combat_es.systems.w40k_rpg.turn import paying
from combat_es.systems.w40k_rpg.weapons import Attack

CALLED_SHOT = Rule(
    "called-shot",
    "A blow or a single shot with location= lands there. It is -20, in place of what a standard "
    "attack adds.",
    "base",
)

MODE = Argument("mode", Mode(*MODES), "A single shot, or a semi or full auto burst", "single")
BURST = Argument("mode", Mode("semi", "full"), "The kind of burst; by default the gun's longest")
CALLED = Argument("location", OneOf(*LOCATIONS), "A called shot, at -20", referee=True)
UNAWARE = Argument("unaware", FLAG, "The target is surprised by this attack", False, referee=True)

VICTIM = Key("victim", "the burst's target, in the order named")


@Action(
    "attack",
    "One blow, on WS, at someone with whom the fighter is engaged.",
    "base",
    cost="half",
    targets="one",
    keys=BLOW_KEYS,
    arguments=[CALLED, UNAWARE],
)
def attack(table: Rpg, act: Act[Character]) -> None:
    who, called = act.who, act.get(CALLED) or ""
    _check_engaged(act, attack.rule)
    with paying(table, act, HALF, strikes=True, uses_aim=True):
        blow = Attack(who, is_aimed=who.aiming, called=called, is_unexpected=act[UNAWARE])
        strike(table, blow, act.target, _for_calling(called) or standard(table), act.mod)


@Action(
    "all-out-attack",
    "One blow at +`all-out-bonus`. The fighter cannot dodge or parry until the next turn.",
    "base",
    cost="full",
    targets="one",
    keys=BLOW_KEYS,
)
def all_out_attack(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, all_out_attack.rule
    _check_engaged(act, rule)
    with paying(table, act, FULL, strikes=True, uses_aim=True):
        who.all_out = True
        table.resolve(rule, "", who)
        bonus = rule.term("all-out attack", table.options.all_out_bonus)
        strike(table, Attack(who, is_aimed=who.aiming), act.target, bonus, act.mod)


@Action(
    "charge",
    "Engages someone in the same place, and strikes one blow at +`charge-bonus`.",
    "base",
    cost="full",
    targets="one",
    keys=(*BLOW_KEYS, *WATCH_KEYS),
)
def charge(table: Rpg, act: Act[Character]) -> None:
    who, target, rule = act.who, act.target, charge.rule
    check_same_place(act, rule)
    if who.ranges[target] == "engaged":
        raise rule.refuses(f"{who} is already engaged with {target}.", "`attack` instead.")

    def arrive() -> None:
        places.set_range(who, target, "engaged")
        table.resolve(rule, "arrived", who, target)
        if not target.out:
            bonus = rule.term("charge", table.options.charge_bonus)
            strike(table, Attack(who), target, bonus, act.mod)

    move(table, act, FULL, arrive, strikes=True)


def _check_engaged(act: Act[Character], rule: Rule) -> None:
    who, target = act.who, act.target
    if who.ranges[target] != "engaged":
        raise rule.refuses(
            f"{who} is not engaged with {target}: the range is {who.ranges[target]}.",
            f"`{'engage' if places.together(who, target) else 'close-on'}` first, or `shoot`.",
        )


def _for_calling(location: str) -> Term | None:
    return CALLED_SHOT.when(location, "called shot", -20)


@Action(
    "shoot",
    "A shot or a burst, on BS. In the first edition a burst is a full action.",
    "base",
    cost="half or full",
    targets="one",
    keys=SHOT_KEYS,
    arguments=[MODE, CALLED, UNAWARE],
    offer=FOR_GUNS,
)
def shoot(table: Rpg, act: Act[Character]) -> None:
    who, mode, called = act.who, act[MODE], act.get(CALLED) or ""
    check_reach(who, act.target)
    _check_mode(who, mode)
    if called and (mode != "single" or is_cone(table, who)):
        raise CALLED_SHOT.refuses(
            "A burst or a cone cannot be a called shot.", "Leave out location=."
        )
    is_full_action = mode != "single" and table.options.edition == "first"
    with paying(table, act, FULL if is_full_action else HALF, strikes=True, uses_aim=True):
        shot = Attack(who, mode, is_aimed=who.aiming, called=called, is_unexpected=act[UNAWARE])
        fire(table, shot, act.target, _for_calling(called) or for_mode(table, mode), act.mod)


@Action(
    "throw",
    "A single shot with a grenade or the like: the first weapon of weapon-class=thrown, unless "
    "with= names one. Its `clip` is how many are left. A roll that would jam it is only a miss.",
    "reading",
    cost="half",
    targets="one",
    keys=SHOT_KEYS,
    arguments=[UNAWARE],
    offer=Offer(suits=lambda who: who.is_thrown),
)
def throw(table: Rpg, act: Act[Character]) -> None:
    who = act.who
    weapon = _thrown_weapon(who, [who.wielded] if act.line.weapon else who.weapons)
    with paying(table, act, HALF, strikes=True, uses_aim=True), who.wielding(weapon):
        check_reach(who, act.target)
        shot = Attack(who, "single", is_aimed=who.aiming, is_unexpected=act[UNAWARE])
        fire(table, shot, act.target, for_mode(table, "single"), act.mod)


def _thrown_weapon(who: Character, among: Iterable[str]) -> str:
    """The first weapon for throwing of which he has any left, or else the first that he had."""
    left = {}
    for weapon in among:
        with who.wielding(weapon):
            if who.is_thrown:
                left[weapon] = who.clip != 0
    if not left:
        raise throw.rule.refuses(
            f"{who} has nothing to throw: it takes a weapon of weapon-class=thrown.",
            "`set` one, like frag.weapon-class=thrown.",
        )
    return max(left, key=left.__getitem__)


@Action(
    "sweep",
    "Fires a flame or spray weapon at all who are in its cone. One damage roll serves for all.",
    "base",
    cost="half",
    targets="many",
    keys=SHOT_KEYS,
)
def sweep(table: Rpg, act: Act[Character]) -> None:
    who = act.who
    if not is_cone(table, who):
        raise sweep.rule.refuses(
            f"{who}'s weapon has no cone.",
            "It needs qualities=flame, or in only-war qualities=spray. Otherwise `shoot`.",
        )
    check_reach(who, *act.targets)
    with paying(table, act, HALF, strikes=True):
        spray_at(table, Attack(who, "single"), act.targets, act.mod)


@Action(
    "suppress",
    "Each target tests against pinning at -20. Then a die picks which of them takes a burst, "
    "at -20 in place of the burst's own modifier.",
    "base",
    cost="full",
    targets="many",
    keys=(PINNING, VICTIM, *SHOT_KEYS),
    arguments=[BURST],
    offer=FOR_GUNS,
)
def suppress(table: Rpg, act: Act[Character]) -> None:
    who, targets = act.who, act.targets
    mode = act.get(BURST) or ("full" if "full" in who.rof else "semi")
    check_reach(who, *targets)
    _check_mode(who, mode)
    penalty = suppress.rule.term("suppressing fire", -20)
    with paying(table, act, FULL, strikes=True):
        check_loaded(table, who)
        for target in targets:
            risk_pinning(table, target, penalty)
        victim = targets[0]
        if len(targets) > 1:
            victim = targets[table.roll(who, VICTIM, Dice(1, len(targets)), sum) - 1]
            table.resolve(suppress.rule, "burst", who, victim)
        fire(table, Attack(who, mode), victim, penalty, act.mod)


def _check_mode(who: Character, mode: str) -> None:
    if mode == "single" and not who.has_rof:
        return
    if mode not in who.rof:
        modes = listed(f"mode={each}" for each in who.rof)
        raise BURSTS.refuses(
            f"{who}'s gun has no {mode} fire.",
            f"It can `shoot` with {modes}. If that is wrong, `set` its rof, like rof=S/3/10.",
        )
