"""Top speed, and the fatigue that a slow fighter risks by changing place."""

from collections.abc import Sequence

from combat_es.kit import TESTS, Key, Rule, Term, percentile, stage
from combat_es.systems.w40k_rpg.checks import FATIGUE, degrees_of_failure, to_pass
from combat_es.systems.w40k_rpg.fighter import Character, Rpg

EXERTION = Rule(
    "exertion",
    "To change place with a top speed under 30 m is a Toughness test, less the metres short. "
    "Each degree of failure is a level of fatigue.",
)

TOUGHNESS = Key("toughness", "Toughness against fatigue", sides=100)

FAST_ENOUGH = 30


def top_speed(fighter: Character) -> int:
    return _usual_speed(fighter.ag) if fighter.top_speed is None else fighter.top_speed


def follow_agility(table: Rpg, fighter: Character, fields: Sequence[str] = ()) -> None:
    """Keep a top speed that was never given at six times the Agility Bonus."""
    if "top-speed" in fields:
        fighter.usual_speed = None
    agility = table.draft.get(fighter.id, "ag")
    if (fighter.top_speed is None or fighter.usual_speed) and isinstance(agility, int):
        fighter.top_speed, fighter.usual_speed = _usual_speed(agility), True
    table.resolve(EXERTION, "", fighter)


def _usual_speed(agility: int) -> int:
    return 6 * percentile.bonus(agility)


@stage
def exert(table: Rpg, who: Character, mod: Term | None) -> None:
    speed = top_speed(who)
    if speed >= FAST_ENOUGH:
        if mod:
            message = f"mod= has no effect: {who} is fast enough to need no Toughness test."
            table.warn(EXERTION, message, who)
        return
    slowness = EXERTION.term(
        "slowness", speed - FAST_ENOUGH, who, f"a top speed of {speed} m, against {FAST_ENOUGH}"
    )
    own = EXERTION.term("T", who.t, who), slowness, mod
    needed = to_pass(table, TESTS, who, None, *own, key=TOUGHNESS, label="to keep going")
    levels = degrees_of_failure(table, who, TOUGHNESS, needed)
    if levels is None:
        table.resolve(EXERTION, "fresh", who)
        return
    who.fatigue += levels
    table.resolve(EXERTION, "tired" if levels else "winded", who, levels=levels)
    check_collapse(table, who)


def check_collapse(table: Rpg, who: Character) -> None:
    if who.fatigue and who.fatigue > (percentile.bonus(who.t) if who.tb is None else who.tb):
        who.out = True
        table.resolve(FATIGUE, "collapsed", who)
