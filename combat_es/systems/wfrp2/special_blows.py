"""Blows that stun, disarm or break a blade, and the actions that go with talents and snares."""

from combat_es.kit import FLAG, FORCE_HINT, Act, Action, Argument, Offer, Rule, Trait, conditions
from combat_es.kit.turns import FULL
from combat_es.systems.wfrp2 import hands
from combat_es.systems.wfrp2.checks import FORTUNE, TEST, needed_for, passes, wins_opposed
from combat_es.systems.wfrp2.criticals import stun
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.talents import DISARM, FRENZY, STRIKE_TO_STUN, UNDEAD
from combat_es.systems.wfrp2.turn import paying

SWORD_BREAKER = Rule(
    "sword-breaker",
    "With `break-blade`, a hit with a sword-breaker also calls for an opposed Strength test. "
    "If that is won, the target's blade counts as an improvised weapon.",
    "base",
)

ARGUMENTS = (
    Argument(
        "stun", FLAG, "A hit tries to stun, and does no damage", False, suits=STRIKE_TO_STUN.is_on
    ),
    Argument(
        "disarm", FLAG, "A hit tries to disarm, and does no damage", False, suits=DISARM.is_on
    ),
    Argument(
        "break-blade",
        FLAG,
        "A hit with a sword-breaker also tries to break a blade",
        False,
        suits=lambda who: "sword-breaker" in who.weapons,
    ),
)
IN_PLACE_OF_DAMAGE = ("stun", "disarm")


def require_talent(act: Act[Character], talent: Trait) -> None:
    if not (talent.is_on(act.who) or act.forced):
        raise talent.rule.refuses(f"{act.who} lacks the talent {talent.name}.", FORCE_HINT)


def declared(act: Act[Character], target: Character) -> str | None:
    """The name of the special blow that the line asks for. One that cannot be made is refused."""
    named = [each.name for each in ARGUMENTS if act.line.arguments.get(each.name)]
    if not named:
        return None
    if len(named) > 1:
        raise STRIKE_TO_STUN.rule.refuses(f"A blow cannot both {named[0]} and {named[1]}.")
    if named[0] in IN_PLACE_OF_DAMAGE:
        require_talent(act, STRIKE_TO_STUN if named[0] == "stun" else DISARM)
    elif act.who.wielded != "sword-breaker" and not act.forced:
        raise SWORD_BREAKER.refuses("break-blade needs a sword-breaker.", "Name it with with=.")
    return named[0]


def _stun(table: Wfrp, who: Character, target: Character) -> None:
    rule = STRIKE_TO_STUN.rule
    if UNDEAD.is_on(target):
        table.resolve(UNDEAD.rule, "not-stunned", target)
        return
    strength = needed_for(table, who, "s", rule, against=target, tag="stun")
    if table.options.stun_test == "opposed":
        theirs = needed_for(table, target, "s", rule, against=who)
        is_hard_enough = wins_opposed(table, who, strength, target, theirs)
    else:
        is_hard_enough = passes(table, who, TEST, strength)
    table.resolve(rule, "hard" if is_hard_enough else "weak", who, target)
    if not is_hard_enough:
        return
    helmet = rule.term("head armour", 10 * target.armour["head"], target)
    with table.scope("to stay alert"):
        resists = passes(table, target, TEST, needed_for(table, target, "t", rule).plus(helmet))
    table.resolve(rule, "resisted" if resists else "succumbed", target)
    if not resists:
        stun(table, target, rule)


def _wins_weapon(table: Wfrp, who: Character, target: Character, field: str, rule: Rule) -> bool:
    """An opposed test over the target's weapon, which is lost if there is none in hand."""
    if not hands.holds_weapon(target):
        table.resolve(DISARM.rule, "no-weapon", who, target)
        return False
    his = needed_for(table, who, field, rule, against=target)
    theirs = needed_for(table, target, field, rule, against=who)
    if not (won := wins_opposed(table, who, his, target, theirs)):
        table.resolve(DISARM.rule, "held", who, target)
    return won


def _disarm(table: Wfrp, who: Character, target: Character) -> None:
    if _wins_weapon(table, who, target, "ag", DISARM.rule):
        hands.drop_weapon(table, target)


def _break_blade(table: Wfrp, who: Character, target: Character) -> None:
    if _wins_weapon(table, who, target, "s", SWORD_BREAKER):
        table.draft.put(target.id, target.stored_name(Character.damage), "sb-4")
        target.qualities = frozenset()
        table.resolve(SWORD_BREAKER, "broken", who, target)


BLOWS = {"stun": _stun, "disarm": _disarm, "break-blade": _break_blade}


@Action("frenzy", FRENZY.summary, "base", cost="full", offer=Offer(specialty=True))
def frenzy(table: Wfrp, act: Act[Character]) -> None:
    require_talent(act, FRENZY)
    with paying(table, act, FULL):
        conditions.give(table, act.who, "frenzied")


@Action(
    "escape",
    "Gets free of a snare, by a test on the better of Strength and Agility.",
    "base",
    cost="full",
    keys=(TEST, FORTUNE),
)
def escape(table: Wfrp, act: Act[Character]) -> None:
    who = act.who
    if not who.entangled:
        raise escape.rule.refuses(f"{who} is not entangled.", "To leave a melee, `disengage`.")
    with paying(table, act, FULL):
        tests = (needed_for(table, who, field, escape.rule) for field in ("s", "ag"))
        is_free = passes(table, who, TEST, max(tests, key=lambda each: each.total).plus(act.mod))
        table.resolve(escape.rule, "free" if is_free else "held", who)
        if is_free:
            conditions.end(table, who, "entangled")
