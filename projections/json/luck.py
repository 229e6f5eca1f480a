"""`luck --json`."""

from typing import TypedDict

from combat_es.model.odds import Swings
from projections.json.shapes import printed_by
from projections.views.luck import DieLuck, FighterLuck, Luck
from projections.wording.chances import long_shot


class TestsData(TypedDict):
    taken: int
    passed: int
    expected: float
    verdict: str


class DieData(TypedDict):
    sides: int
    rolls: int
    average: float
    expected: float
    verdict: str
    faces: dict[str, int]


class FighterLuckData(TypedDict):
    tests: TestsData
    dice: list[DieData]


class LongShotData(TypedDict):
    fight: str
    step: int
    who: str
    what: str
    chance: float


class SwingData(TypedDict):
    step: int
    who: str
    expected: float
    actual: int


class SwingsData(TypedDict):
    furthest: SwingData | None
    weighed: int
    exchanges: int
    health: str


@printed_by("luck")
class LuckData(TypedDict):
    fights: list[str]
    fighters: dict[str, FighterLuckData]
    least_likely: list[LongShotData]
    swings: dict[str, SwingsData | None]


def data(luck: Luck) -> LuckData:
    return {
        "fights": list(luck.fights),
        "fighters": {each.name: _fighter(each) for each in luck.fighters},
        "least_likely": [
            {
                "fight": s.fight,
                "step": s.step,
                "who": s.who,
                "what": long_shot(s),
                "chance": s.chance,
            }
            for s in luck.least_likely
        ],
        "swings": {name: _swings(each) if each else None for name, each in luck.swings.items()},
    }


def _fighter(each: FighterLuck) -> FighterLuckData:
    t = each.tests
    return {
        "tests": {
            "taken": t.taken,
            "passed": t.passed,
            "expected": t.expected,
            "verdict": t.verdict,
        },
        "dice": list(map(_die, each.dice)),
    }


def _die(die: DieLuck) -> DieData:
    return {
        "sides": die.sides,
        "rolls": die.rolls,
        "average": die.average,
        "expected": die.expected,
        "verdict": die.verdict,
        "faces": {str(face): times for face, times in die.faces.items()},
    }


def _swings(found: Swings) -> SwingsData:
    furthest: SwingData | None = None
    if s := found.furthest:
        furthest = {"step": s.step, "who": s.who, "expected": s.expected, "actual": s.actual}
    return {
        "furthest": furthest,
        "weighed": found.weighed,
        "exchanges": found.exchanges,
        "health": found.health,
    }
