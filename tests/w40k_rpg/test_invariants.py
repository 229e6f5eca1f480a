"""What holds after every step of seeded play, with the referee meddling."""

from contextlib import suppress
from itertools import permutations

import pytest

from combat_es import Refused
from combat_es.spelling import quote
from tests.support.games import memory_log
from tests.support.random_play import RandomPlay

NEAR, FAR = ("engaged", "point-blank", "close", "nearby"), ("far", "long", "extreme")


def check_ranges(fighters):
    for (one, his), (other, theirs) in permutations(fighters.items(), 2):
        apart = his[f"ranges.{other}"]
        assert apart == theirs[f"ranges.{one}"]
        if his["place"] == theirs["place"]:
            assert apart in NEAR
        else:
            assert apart == max(his["band"], theirs["band"], key=FAR.index)


def check_states(fighters):
    standing = {name: each for name, each in fighters.items() if not each["out"]}
    for each in fighters.values():
        assert min(each["wounds"], each["cover"], each["overwatch"], each["fatigue"]) >= 0
        assert each["wounds"] == 0 or not each["critical"]
    for each in standing.values():
        assert each["fatigue"] <= each["t"] // 10
        assert each["overwatch"] <= each["bs"] // 10
        is_engaged = any(each.get(f"ranges.{other}") == "engaged" for other in standing)
        assert not (each["pinned"] and is_engaged)


def meddle(play):
    dice, names = play.random, list(play.fight.state["fighters"])
    who, *others = dice.sample(names, min(len(names), dice.randint(2, 3)))
    given = {other: dice.choice(NEAR + FAR) for other in others}
    ranges = " ".join(f"ranges.{quote(other)}={range}" for other, range in given.items())
    edits = dice.choice(
        (
            *[ranges] * 4,
            f"place={dice.choice('ABZ')}",
            f"band={dice.choice(FAR)}",
            f"place=b band=long {ranges}",
            f"name=Renamed{dice.randrange(10**6)}",
            "pinned=yes",
        )
    )
    try:
        play.record(f"set {quote(who)} {edits}")
    except Refused as refusal:
        if "No place gives" not in refusal.message or len(given) == 1:
            raise
        return
    if ranges in edits:
        his = play.fight.state["fighters"][who]
        assert {other: his[f"ranges.{other}"] for other in given} == given


@pytest.mark.parametrize("seed", range(12))
def test_ranges_stay_symmetric_and_agree_with_places(seed):
    log = memory_log()
    play = RandomPlay(log, "w40k-rpg", seed, fighters=6)
    for _ in range(50):
        chance = play.random.random()
        if chance < 0.25:
            meddle(play)
        elif chance < 0.28:
            play.add()
        elif chance < 0.3:
            with suppress(Refused):
                play.record(f'remove "Fighter {play.random.randint(3, 8)}"')
        else:
            play.step()
        fighters = play.fight.state["fighters"]
        check_ranges(fighters)
        check_states(fighters)
    sequel = log.start(f'fight Sequel from="Random w40k-rpg {seed}" keep=blue,red')
    check_ranges(sequel.state["fighters"])


@pytest.mark.parametrize("seed", range(4))
def test_every_outcome_has_words_and_every_term_a_known_rule(seed):
    play = RandomPlay(memory_log(), "w40k-rpg", seed, fighters=6)
    fight = play.play(60).chronicle
    for resolved in (each for step in fight.steps for each in step.resolutions):
        assert not resolved.outcome or f"{resolved.rule}.{resolved.outcome}" in fight.book.phrases
        sums = (*resolved.sums, *(check.needed for check in resolved.checks))
        cited = {resolved.rule, *(term.rule for total in sums for term in total.terms)}
        assert cited <= fight.book.rules.keys()
