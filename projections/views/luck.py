"""Who had the luck: the dice that fell, against those to be expected. It needs no rule system."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nsmallest
from math import comb, sqrt
from typing import Literal

from msgspec import Struct

from combat_es.kit.dice import Dice
from combat_es.model.arithmetic import Check
from combat_es.model.events import Rolled
from combat_es.model.odds import Swings
from combat_es.model.state import State
from combat_es.model.step import Step
from projections.secrecy.seen import Seen

FEWEST_ROLLS = 10
LEAST_VARIANCE = 2.0
"""Below this, as with fewer than eight even tests, the normal curve is no guide."""
BEYOND_CHANCE = 1.96
"""In standard deviations. Fair dice stray so far one time in 20."""
UNLIKELY = 1 / 6
LARGEST_TOTAL = 600

Verdict = Literal["too few", "ordinary", "high", "low"]


class DieLuck(Struct, frozen=True):
    """One fighter's rolls of one kind of die. `faces` counts how often each came up."""

    sides: int
    rolls: int
    average: float
    expected: float
    verdict: Verdict
    faces: dict[int, int]


class CheckLuck(Struct, frozen=True):
    """One fighter's tests. `expected` is the sum of their chances; certainties are left out."""

    taken: int
    passed: int
    expected: float
    verdict: Verdict


class FighterLuck(Struct, frozen=True):
    name: str
    tests: CheckLuck
    dice: tuple[DieLuck, ...]


class LongShot(Struct, frozen=True):
    """An unlikely roll. `chance` is that of this result or a more extreme one.

    It was a test if it has a `check`, and otherwise the total of several dice with so many `sides`.
    """

    fight: str
    step: int
    who: str
    key: str
    faces: tuple[int, ...]
    sides: int
    check: Check | None
    chance: float


class Luck(Struct, frozen=True):
    """`swings` is by fight, and None for one whose rule system is not installed."""

    fights: tuple[str, ...]
    fighters: tuple[FighterLuck, ...]
    least_likely: tuple[LongShot, ...]
    swings: dict[str, Swings | None] = {}


def luck(fights: Sequence[Seen], *, long_shots: int = 5) -> Luck:
    """Across fights, a name is one fighter. A test whose target is kept secret is left out."""
    faces: defaultdict[str, defaultdict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    checks: defaultdict[str, list[Check]] = defaultdict(list)
    shots: list[LongShot] = []
    for fight in fights:
        for step in fight.steps:
            for roll in _rolls(step):
                faces[_roller(fight.state, roll.who)][roll.sides] += roll.faces
            for check in _open_checks(step):
                checks[_roller(fight.state, check.who)].append(check)
            odd = (*_odd_tests(fight, step), *_odd_totals(fight, step))
            shots += (shot for shot in odd if shot.chance <= UNLIKELY)
    fighters = (
        FighterLuck(
            name,
            _check_luck(checks[name]),
            tuple(_die_luck(sides, shown) for sides, shown in sorted(faces[name].items())),
        )
        for name in dict.fromkeys((*faces, *checks))
    )
    return Luck(
        tuple(fight.listing.name for fight in fights),
        tuple(fighters),
        tuple(nsmallest(long_shots, shots, key=lambda shot: shot.chance)),
    )


def _roller(state: State, who: str | None) -> str:
    return state.name(who) if who else "The referee"


def _rolls(step: Step) -> list[Rolled]:
    """A side's one roll counts once."""
    rolls = (event for event in step.happenings if isinstance(event, Rolled))
    return [roll for roll in rolls if roll.faces and roll.source != "shared"]


def _open_checks(step: Step) -> list[Check]:
    checks = (check for resolved in step.resolutions for check in resolved.checks)
    return [
        check for check in checks if check.rolls and check.needed.terms and 0 < check.chance < 1
    ]


def _die_luck(sides: int, shown: list[int]) -> DieLuck:
    rolls, expected = len(shown), (sides + 1) / 2
    verdict: Verdict = "too few"
    if rolls >= FEWEST_ROLLS:
        verdict = _verdict(sum(shown) - rolls * expected, rolls * (sides**2 - 1) / 12)
    counts = dict(sorted(Counter(shown).items()))
    return DieLuck(sides, rolls, sum(shown) / rolls, expected, verdict, counts)


def _check_luck(checks: Sequence[Check]) -> CheckLuck:
    chances = [check.chance for check in checks for _ in check.passed]
    passed = sum(sum(check.passed) for check in checks)
    expected, variance = sum(chances), sum(chance * (1 - chance) for chance in chances)
    verdict = _verdict(passed - expected, variance) if variance >= LEAST_VARIANCE else "too few"
    return CheckLuck(len(chances), passed, round(expected, 6), verdict)


def _verdict(excess: float, variance: float) -> Verdict:
    # The half allows for counting in whole numbers.
    if abs(excess) - 0.5 < BEYOND_CHANCE * sqrt(variance):
        return "ordinary"
    return "high" if excess > 0 else "low"


def _odd_tests(fight: Seen, step: Step) -> Iterator[LongShot]:
    for check in _open_checks(step):
        count, passed, each = len(check.passed), sum(check.passed), check.chance
        exactly = [comb(count, n) * each**n * (1 - each) ** (count - n) for n in range(count + 1)]
        chance = min(sum(exactly[passed:]), sum(exactly[: passed + 1]))
        name, who = fight.listing.name, _roller(fight.state, check.who)
        yield LongShot(name, step.number, who, check.key, check.rolls, 0, check, chance)


def _odd_totals(fight: Seen, step: Step) -> Iterator[LongShot]:
    """Dice that were no test, where one fighter rolled several for one thing."""
    tested = {(check.who, check.key) for each in step.resolutions for check in each.checks}
    pools: defaultdict[tuple[str | None, str, int], tuple[int, ...]] = defaultdict(tuple)
    for roll in _rolls(step):
        if (roll.who, roll.key) not in tested:
            pools[roll.who, roll.key, roll.sides] += roll.faces
    for (who, key, sides), shown in pools.items():
        if len(shown) > 1 and len(shown) * sides <= LARGEST_TOTAL:
            ways, total = Dice(len(shown), sides).totals(), sum(shown)
            as_high = sum(weight for each, weight in ways.items() if each >= total)
            as_low = sum(weight for each, weight in ways.items() if each <= total)
            chance = min(as_high, as_low) / sides ** len(shown)
            name, roller = fight.listing.name, _roller(fight.state, who)
            yield LongShot(name, step.number, roller, key, shown, sides, None, chance)
