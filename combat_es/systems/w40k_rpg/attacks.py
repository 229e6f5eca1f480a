"""The actions that strike or shoot, and those that ready a gun."""

from combat_es.errors import listed
from combat_es.kit import TESTS, Act, Action, Argument, Dice, Key, Term, percentile
from combat_es.kit.turns import FULL, HALF
from combat_es.systems.w40k_rpg.checks import TEST, to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.hitting import (
    BLOW_KEYS,
    BURSTS,
    SHOT_KEYS,
)
from combat_es.systems.w40k_rpg.kinds import MODES, Mode
from combat_es.systems.w40k_rpg.melee import strike
from combat_es.systems.w40k_rpg.pinning import PINNING, risk_pinning
from combat_es.systems.w40k_rpg.places import together
from combat_es.systems.w40k_rpg.shooting import check_gun, fire, for_mode
from combat_es.systems.w40k_rpg.turn import paying

MODE = Argument("mode", Mode(*MODES), "A single shot, or a semi or full auto burst", "single")
BURST = Argument("mode", Mode("semi", "full"), "The kind of burst; by default the gun's longest")

VICTIM = Key("victim", "the burst's target, in the order named")


@Action(
    "attack",
    "One blow, on WS, at someone with whom the fighter is engaged.",
    "base",
    cost="half",
    targets="one",
    keys=BLOW_KEYS,
)
def attack(table: Rpg, act: Act[Character]) -> None:
    who, target, aimed = act.who, act.target, _aimed(table, act.who)
    if who.ranges[target] != "engaged":
        raise attack.rule.refuses(
            f"{who} is not engaged with {target}: the range is {who.ranges[target]}.",
            f"`{'engage' if together(who, target) else 'close-on'}` first, or `shoot`.",
        )
    with paying(table, act, HALF, strikes=True):
        strike(table, who, target, aimed, act.mod)


@Action(
    "shoot",
    "A shot or a burst, on BS. In the first edition a burst is a full action.",
    "base",
    cost="half or full",
    targets="one",
    keys=SHOT_KEYS,
    arguments=[MODE],
)
def shoot(table: Rpg, act: Act[Character]) -> None:
    who, mode, aimed = act.who, act[MODE], _aimed(table, act.who)
    check_gun(who, act.target)
    _check_mode(who, mode)
    is_full_action = mode != "single" and table.options.edition == "first"
    with paying(table, act, FULL if is_full_action else HALF, strikes=True):
        fire(table, who, act.target, mode, for_mode(table, mode), aimed, act.mod)


@Action(
    "suppress",
    "Each target tests against pinning at -20. Then a die picks which of them takes a burst, "
    "at -20 in place of the burst's own modifier.",
    "base",
    cost="full",
    targets="many",
    keys=(PINNING, VICTIM, *SHOT_KEYS),
    arguments=[BURST],
)
def suppress(table: Rpg, act: Act[Character]) -> None:
    who, targets = act.who, act.targets
    mode = act.get(BURST) or ("full" if "full" in who.rof else "semi")
    check_gun(who, *targets)
    _check_mode(who, mode)
    penalty = suppress.rule.term("suppressing fire", -20)
    with paying(table, act, FULL, strikes=True):
        for target in targets:
            risk_pinning(table, target, penalty)
        victim = targets[0]
        if len(targets) > 1:
            victim = targets[table.roll(who, VICTIM, Dice(1, len(targets)), sum) - 1]
            table.resolve(suppress.rule, "burst", who, victim)
        fire(table, who, victim, mode, penalty, act.mod)


def _check_mode(who: Character, mode: str) -> None:
    if mode == "single" and not who.has_rof:
        return
    if mode not in who.rof:
        modes = listed(f"mode={each}" for each in who.rof)
        raise BURSTS.refuses(
            f"{who}'s gun has no {mode} fire.",
            f"It can `shoot` with {modes}. If that is wrong, `set` its rof, like rof=S/3/10.",
        )


@Action(
    "aim",
    "A half action's aim: +10 to hit, if `shoot` or `attack` comes next.",
    "base",
    cost="half",
    targets="optional",
)
def aim(table: Rpg, act: Act[Character]) -> None:
    with paying(table, act, HALF):
        act.who.aiming = True
        table.resolve(aim.rule, "", act.who)
        if act.targets:
            message = "Naming a target for `aim` has no effect: the bonus is for any next attack."
            table.warn(aim.rule, message)


def _aimed(table: Rpg, who: Character) -> Term | None:
    return aim.rule.term("aim", table.options.aim_bonus, who) if who.aiming else None


@Action(
    "clear",
    "Clears a jammed gun. It takes a BS test under book=full, or when test= is typed.",
    "base",
    cost="full",
    keys=[TEST],
)
def clear(table: Rpg, act: Act[Character]) -> None:
    who, rule = act.who, clear.rule
    if not who.jammed:
        raise rule.refuses(f"{who}'s gun is not jammed.", "To clear another gun, name it in with=.")
    is_tested = table.asks(who, TEST)
    with paying(table, act, FULL, tested=is_tested):
        if is_tested:
            skill = rule.term("BS", who.bs, who)
            needed = to_pass(table, TESTS, who, None, skill, act.mod, label="to clear the jam")
            who.jammed = not percentile.passes(table, who, TEST, needed)
            table.resolve(rule, "failed" if who.jammed else "cleared", who)
        else:
            who.jammed = False
            table.resolve(rule, "", who)
