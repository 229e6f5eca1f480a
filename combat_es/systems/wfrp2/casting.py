"""Casting spells, channelling and magic missiles."""

from collections import Counter

from combat_es.kit import (
    COUNT,
    D10,
    FLAG,
    FORCE_HINT,
    Act,
    Action,
    Argument,
    Dice,
    Faces,
    Harm,
    Key,
    Number,
    Offer,
    Rule,
    Sum,
    Target,
    Term,
    stage,
)
from combat_es.kit.common_actions import LOCATION
from combat_es.kit.gathering import negated
from combat_es.kit.naming_action import NamingAction
from combat_es.kit.turns import HALF
from combat_es.systems.wfrp2 import sums
from combat_es.systems.wfrp2.checks import FORTUNE, TEST, needed_for, passes
from combat_es.systems.wfrp2.defence import defends
from combat_es.systems.wfrp2.fighter import Character, Wfrp
from combat_es.systems.wfrp2.hitting import AIMED_AT, BLOW_KEYS, HIT
from combat_es.systems.wfrp2.minor_actions import COST, COSTS
from combat_es.systems.wfrp2.profile import LOCATIONS
from combat_es.systems.wfrp2.special_blows import require_talent
from combat_es.systems.wfrp2.spells import SPELLS, Spell, spell_named, spells_of
from combat_es.systems.wfrp2.talents import ARMOURED_CASTING, DARK_MAGIC
from combat_es.systems.wfrp2.turn import paying, this_round
from combat_es.systems.wfrp2.wounding import DAMAGE, FURY, roll_location

CASTING = Rule(
    "casting",
    "Up to Magic d10s must total the Casting Number, with one spell a round. If every die is a 1 "
    "the spell fails, and the caster tests WP or gains an Insanity Point.",
    "base",
)
CURSE = Rule(
    "curse",
    "For an arcane caster, two, three or four dice alike bring Tzeentch's Curse, which the referee "
    "looks up.",
    "base",
)
IN_ARMOUR = Rule(
    "casting-in-armour",
    "Casting is -1 in leather, -3 in mail and -5 in plate, and -1 with a shield. The best-armoured "
    "location says which: 1 point is leather, 2 or 3 mail, and more is plate.",
    "reading",
)
MISSILES = Rule(
    "magic-missile",
    "A magic missile hits without a roll, on the location of a d100. It does a d10 plus its "
    "Damage, less the Toughness Bonus and armour.",
    "unchecked",
)
TOUCH = Rule("touch", "A touch spell needs a WS test, and is parried or dodged at -20.", "base")

CASTING_DICE = Key("casting", "the casting roll", sides=10)

NUMBER = Argument("number", Number(1), "The spell's Casting Number")
MISSILE = Argument("missile", COUNT, "The Damage of a magic missile", referee=True)
HITS = Argument(
    "hits", Number(1, 20), "How many missiles strike the target; by default one", referee=True
)
DICE = Argument("dice", Number(1, 10), "How many d10s to roll; by default Magic")
INGREDIENT = Argument("ingredient", Number(0, 3), "What the ingredient adds", 0)
DARK = Argument("dark", FLAG, "Use Dark Magic", False, suits=DARK_MAGIC.is_on)
BY_TOUCH = Argument("touch", FLAG, "The spell must touch its target", False)


@NamingAction(
    "cast",
    "Casts a spell, as a half action unless cost= says. A magic missile's damage is applied; "
    "record any other effect with `hurt`, `heal` or `condition`.",
    "base",
    cost="cost=",
    targets="optional",
    text=True,
    keys=(CASTING_DICE, LOCATION, *(key for key in BLOW_KEYS if key is not FURY)),
    arguments=(NUMBER, MISSILE, HITS, DICE, INGREDIENT, DARK, BY_TOUCH, AIMED_AT, COST),
    offer=Offer(
        specialty=True,
        asks="Which spell? Any other needs its number, under Options.",
        answers=lambda who: list(spells_of(who) or SPELLS),
    ),
)
def cast(table: Wfrp, act: Act[Character]) -> None:
    who, dice = act.who, _dice(act)
    number, missile, hits = _spell(act)
    with paying(table, act, COSTS[act[COST]]):
        if not act.forced:
            if who.cast_in >= this_round(table):
                raise CASTING.refuses(f"{who} has already cast a spell this round.", FORCE_HINT)
            who.cast_in = this_round(table)
        bonuses = (
            channel.rule.when(who.channelling, "channelling", who.mag or 0, who),
            CASTING.term("ingredient", act[INGREDIENT]),
            *_armour_penalty(who),
            act.mod,
        )
        who.channelling = False
        who.succeeded = _casts(table, who, number, dice, act[DARK], bonuses)
        if who.succeeded and act[BY_TOUCH]:
            who.succeeded = _touches(table, who, act.target)
        for hit in range(1, hits + 1) if who.succeeded and missile is not None else ():
            if not act.target.out:
                with table.scope(f"missile {hit}" if hit > 1 else ""):
                    _missile(table, who, act.target, missile or 0, act.get(AIMED_AT))


def _spell(act: Act[Character]) -> tuple[int, int | None, int]:
    """The Casting Number, a missile's Damage and its hits: from the line, or else the list."""
    name, number, missile = act.line.text, act.get(NUMBER), act.get(MISSILE)
    usage = 'Write it like: cast "Magic dart" TARGET number=6 missile=3'
    if not name:
        raise cast.rule.refuses("cast needs the spell's name.", usage)
    # A line that gives its own number describes the whole spell.
    listed = Spell() if number else spell_named(act.who, name)
    number, missile = number or listed.number, listed.missile if missile is None else missile
    if number is None:
        raise cast.rule.refuses("cast needs number=, the spell's Casting Number.", usage)
    if not act.targets and (missile is not None or act[BY_TOUCH]):
        raise cast.rule.refuses("That spell needs a target.", usage)
    if missile is None and act.line.arguments.keys() & {HITS.name, AIMED_AT.name}:
        raise cast.rule.refuses("hits= and location= are for a magic missile.", "Add missile=.")
    return number, missile, act.get(HITS) or ((act.who.mag or 1) if listed.volley else 1)


def _dice(act: Act[Character]) -> int:
    who = act.who
    if not who.mag:
        raise CASTING.refuses(f"{who} has no Magic.", f"Give it with: set {who.typed} mag=...")
    if act[DARK]:
        require_talent(act, DARK_MAGIC)
    dice = act.get(DICE) or who.mag
    if dice > who.mag and not act.forced:
        raise CASTING.refuses(f"{who} cannot roll more dice than Magic.", FORCE_HINT)
    return dice


def _armour_penalty(who: Character) -> list[Term | None]:
    points = max(who.armour[location] for location in LOCATIONS)
    armour = points if points <= 1 else 3 if points <= 3 else 5
    shield = int(who.offhand == "shield")
    relief = min(3, armour + shield) if ARMOURED_CASTING.is_on(who) else 0
    return [
        IN_ARMOUR.term("armour", -armour, who),
        IN_ARMOUR.term("shield", -shield, who),
        ARMOURED_CASTING.rule.term("armoured casting", relief, who),
    ]


@stage
def _casts(
    table: Wfrp,
    who: Character,
    number: int,
    dice: int,
    is_dark: bool,
    bonuses: tuple[Term | None, ...],
) -> bool:
    def read(faces: Faces) -> tuple[int, int]:
        return sum(sorted(faces)[is_dark:]), max(Counter(faces).values())

    helps = [
        term for term in (*bonuses, *table.modifiers(sums.CASTING, who)) if term and term.value
    ]
    needed = Sum.of("to cast", CASTING.term("Casting Number", number), *negated(helps))
    # Dark Magic drops a die, so the sum of its dice is not what is set against the number.
    target = (
        None if is_dark else Target(needed, True, never=range(dice, dice + 1), automatic=CASTING)
    )
    total, alike = table.roll(who, CASTING_DICE, Dice(dice + is_dark, 10), read, target)
    label = f"best {dice} of {dice + 1}d10" if is_dark else Dice(dice, 10)
    roll = table.gather(
        sums.CASTING, who, None, CASTING.die(CASTING_DICE, label, total, who), *bonuses
    )
    is_all_ones = total == dice
    is_cast = roll.total >= number and not is_all_ones
    outcome = "cast" if is_cast else "all-ones" if is_all_ones else "failed"
    table.resolve(CASTING, outcome, who, None, roll, total=roll.total, number=number)
    if alike > 1:
        table.resolve(CURSE, "alike", who, alike=alike)
    if is_all_ones:
        keeps_wits = passes(table, who, TEST, needed_for(table, who, "wp", CASTING))
        if not keeps_wits:
            who.ip = (who.ip or 0) + 1
        table.resolve(CASTING, "sane" if keeps_wits else "insanity", who)
    return is_cast


def _touches(table: Wfrp, who: Character, target: Character) -> bool:
    with who.wielding("unarmed"):
        skill = TOUCH.term("WS", who.ws, who)
        needed = table.gather(sums.TO_HIT, who, target, skill, tags=("melee", "ws"))
        reaches = target.helpless or passes(table, who, HIT, needed)
        table.resolve(TOUCH, "reaches" if reaches else "misses", who, target)
        return reaches and not defends(table, target, who, TOUCH.term("touch spell", -20))


@stage
def _missile(
    table: Wfrp, who: Character, target: Character, damage: int, aimed_at: str | None
) -> None:
    location = aimed_at or roll_location(table, who)
    die = MISSILES.die(DAMAGE, D10, table.roll(who, DAMAGE, D10, sum), who)
    own = MISSILES.term("magic missile", damage, who)
    amount = table.gather(sums.DAMAGE, who, target, die, own, tags=("spell",))
    table.system.harm.hurt(table, target, Harm(amount, location, by=who))


@Action(
    "channel",
    "A test on WP, for those with channelling. A pass adds Magic to a spell that comes next.",
    "base",
    cost="half",
    keys=(TEST, FORTUNE),
    offer=Offer(specialty=True),
)
def channel(table: Wfrp, act: Act[Character]) -> None:
    who = act.who
    if "channelling" not in who.skills and not act.forced:
        raise channel.rule.refuses(f"{who} lacks the skill channelling.", FORCE_HINT)
    with paying(table, act, HALF):
        needed = needed_for(table, who, "wp", channel.rule, label="to channel").plus(act.mod)
        who.channelling = passes(table, who, TEST, needed)
        table.resolve(channel.rule, "passed" if who.channelling else "failed", who)
