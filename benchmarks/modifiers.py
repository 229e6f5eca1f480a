"""What conditions and house rules add to the cost of a step."""

from collections.abc import Iterator
from pathlib import Path
from time import process_time

from benchmarks.measure import Result
from combat_es import open_log

FIGHTERS = [f'"{side} {number}"' for side in ("Guard", "Gor") for number in range(1, 5)]
SUMS = ("to-hit", "parry", "dodge", "damage", "tests")
PROFILE = "ws=40 s=30 t=30 ag=30 w=9000 offhand=shield"
IN_FORCE, ROUNDS, TRIES = 50, 20, 5


def _modifiers() -> Iterator[str]:
    """Timed conditions on everyone, and house rules of which half apply to any one fighter."""
    for number in range(IN_FORCE):
        modifier = f"{SUMS[number % len(SUMS)]}{'+-'[number // len(SUMS) % 2]}=1"
        bearer, side = FIGHTERS[number % len(FIGHTERS)], ("Guard", "Gor")[number // 10 % 2]
        yield f'condition {bearer} "hex {number}" rounds=999 {modifier}'
        yield f'ruling "Rule {number}" {modifier} if.side={side}'


def _seconds_a_step(path: Path, setting: list[str]) -> float:
    attacks = [
        f"{who} charge {FIGHTERS[place - 4]} hit=20 defence=parry defend=90 damage=8"
        for place, who in enumerate(FIGHTERS)
    ] * ROUNDS
    with open_log(path, create=True) as log:
        fight = log.start('fight "Hexes" rules=wfrp2')
        for line in (f"add Guard count=4 {PROFILE}", f"add Gor count=4 {PROFILE}", *setting):
            fight.record(line)
        fight.record("start Guard.init=9 Gor.init=1")
        began = process_time()
        for line in attacks:
            fight.record(line)
        return (process_time() - began) / len(attacks)


def run(folder: Path) -> Iterator[Result]:
    pairs = [
        [
            _seconds_a_step(folder / f"modifiers-{attempt}-{len(setting)}.db", setting)
            for setting in (list(_modifiers()), [])
        ]
        for attempt in range(TRIES)
    ]
    loaded, plain = map(min, zip(*pairs, strict=True))
    name = f"A step with {IN_FORCE} house rules and {IN_FORCE} conditions, against one with none"
    yield Result(name, loaded / plain, 2, f"{loaded * 1000:.2f} ms / {plain * 1000:.2f} ms of CPU")
