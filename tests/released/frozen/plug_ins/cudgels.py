"""Cudgels: a club's own d100 system, written against `kit.turns` and `kit.percentile` of 1.0.0."""

from combat_es import kit
from combat_es.kit import (
    COUNT,
    DICE,
    FLAG,
    Action,
    Field,
    Key,
    Phrase,
    Rule,
    Sum,
    percentile,
    turns,
)

CHART = ((20, "head"), (70, "body"), (100, "legs"))


class Player(turns.Combatant):
    skill = Field(COUNT, "Skill with a cudgel")
    brawn = Field(COUNT, "Its tens add to a bruise", default=30)
    blow = Field(DICE, "The dice of a bruise", default="d6", of_weapon=True)
    padding = kit.ByLocation(COUNT, "Padding", ("head", "body", "legs"), default=0)
    vigour = Field(COUNT, "Wind at the start")
    wind = Field(COUNT, "Wind left", role="lasting", board="column", starts_as="vigour")
    guarding = Field(FLAG, "Is on guard", default=False, role="passing", board="condition")
    dazed = Field(FLAG, "Is seeing stars", default=False, role="passing", board="condition")


class HouseRules(kit.Options):
    band = kit.Option(kit.Number(0, 10), "How many rolls always pass, and always fail", 5, 0)


STRIKING = Rule("striking", "A strike is a test on skill.", hits=("hit",))
BRUISING = Rule("bruising", "A bruise is the blow, brawn and degrees.", hurts=("bruised",))
RALLYING = Rule("rallying", "The dazed test brawn as their turn ends.", "reading")

HIT = Key("hit", "the strike", sides=100)
BRUISE = Key("bruise", "the bruise")
RALLY = Key("rally", "clearing the head", sides=100)
WILD = kit.Argument("wild", FLAG, "A wild swing, at +10", False)


def agility(player):
    return [turns.INITIATIVE.term("Ag", player.ag, player)]


def begin_turn(green, player):
    player.guarding = False


def end_turn(green, player):
    if player.dazed:
        needed = Sum.of("to rally", RALLYING.term("brawn", player.brawn, player))
        player.dazed = not percentile.passes(green, player, RALLY, needed)
        green.resolve(RALLYING, "dazed" if player.dazed else "rallied", player)


ORDER = turns.Turns(agility, begin_turn, end_turn)


@Action("start", "Everyone rolls initiative.", by="fight", keys=[turns.INIT])
def start(green, act):
    ORDER.start(green)


@Action("pass", "Gives up the turn.", keys=[RALLY])
def pass_(green, act):
    ORDER.give_up(green, act)


@Action("guard", "-20 to be hit until the next turn.", cost="full", keys=[RALLY])
def guard(green, act):
    ORDER.spend(green, act, turns.FULL)
    act.who.guarding = True
    green.resolve(guard.rule)
    ORDER.finish(green, act)


@Action(
    "strike", "One blow.", cost="half", targets="one", keys=[HIT, BRUISE, RALLY], arguments=[WILD]
)
def strike(green, act):
    ORDER.spend(green, act, turns.HALF, strikes=True)
    player, target = act.who, act.target
    needed = Sum.of(
        "to hit",
        STRIKING.term("skill", player.skill, player),
        STRIKING.when(act[WILD], "wild", 10),
        guard.rule.when(target.guarding, "guard", -20, target),
        act.mod,
    )

    def read(passed, roll):
        place = percentile.look_up(CHART, percentile.swapped(roll))
        return (place, percentile.degrees(roll, needed.total)) if passed else None

    banded = percentile.with_bands(needed, green.options.band, STRIKING)
    landed = percentile.read_test(green, player, HIT, banded, read)
    green.resolve(STRIKING, "hit" if landed else "miss", player, target)
    if landed:
        bruise(green, player.id, target.id, *landed)
    ORDER.finish(green, act)


@kit.stage
def bruise(green, who, whom, place, degrees):
    player, target = green.fighter(who), green.fighter(whom)
    harm = Sum.of(
        "bruise",
        *green.total(player, BRUISE, player.blow, BRUISING),
        BRUISING.term("brawn", percentile.bonus(player.brawn), player),
        BRUISING.term("degrees", degrees, player),
        BRUISING.term("padding", -target.padding[place], target),
    ).at_least(1, BRUISING.id)
    lost = min(harm.total, target.wind)
    target.wind -= lost
    target.out = not target.wind
    target.dazed |= place == "head"
    green.resolve(BRUISING, "bruised", player, target, harm, lost=lost, place=place)


SYSTEM = kit.System(
    "cudgels",
    "Cudgel play on the green",
    fighter=Player,
    options=HouseRules,
    parts=[turns, start, pass_, guard, strike, STRIKING, BRUISING, RALLYING],
    health="wind",
    arrive=ORDER.arrive,
    arrival_keys=[turns.INIT],
    settle=ORDER.settle,
    phrases=turns.PHRASES
    | {
        "guard": Phrase("{who} guards", ("{who} stood on guard",)),
        "strike": Phrase("{who} strikes at {whom}", ("{who} swung at {whom}",)),
        "striking.hit": Phrase("{who} hits"),
        "striking.miss": Phrase("{who} misses", ("{who} missed",), contrary=True),
        "bruising.bruised": Phrase("{whom} loses {lost} wind", ("{whom} took it on the {place}",)),
        "rallying.dazed": Phrase("{who} is still dazed"),
        "rallying.rallied": Phrase("{who} rallies", ("{who} shook {their} head clear",)),
    },
)
