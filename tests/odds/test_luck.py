from fractions import Fraction

import pytest

from combat_es.api.odds import swings
from projections.views.luck import luck
from projections.wording.chances import long_shot
from tests.odds.fights import game
from tests.support.games import Game

MISS, HIT = "Ana attack Orc force=x hit=99", "Ana attack Orc force=x hit=10 defence=none damage=1"


def luck_of(*games):
    return luck([each.fight.chronicle for each in games])


def test_tests_passed_are_set_against_the_sum_of_their_chances():
    ana = luck_of(game("wfrp2", MISS, HIT, f"{MISS} mod=20")).fighters[0]
    assert (ana.tests.taken, ana.tests.passed) == (3, 1)
    assert ana.tests.expected == pytest.approx(0.42 + 0.42 + 0.62)
    assert ana.tests.verdict == "too few"


@pytest.mark.parametrize(
    ("hits", "verdict"), [(3, "low"), (4, "ordinary"), (13, "ordinary"), (14, "high")]
)
def test_twenty_tests_are_enough_to_tell(hits, verdict):
    # 8.4 are expected, with a deviation of 2.21.
    fight = game("wfrp2", *[HIT] * hits, *[MISS] * (20 - hits))
    assert luck_of(fight).fighters[0].tests.verdict == verdict


def test_faces_are_counted_for_each_kind_of_die():
    fight = Game("fight Any rules=freeform\nadd Ana")
    fight("roll Ana 10d6 faces=6,6,6,6,6,5,5,5,5,4", "roll Ana d20 faces=3")
    d6, d20 = luck_of(fight).fighters[0].dice
    assert (d6.faces, d6.average, d6.expected, d6.verdict) == ({4: 1, 5: 4, 6: 5}, 5.4, 3.5, "high")
    assert (d20.rolls, d20.verdict) == (1, "too few")


def test_a_roll_that_a_side_shares_counts_once():
    fight = game("wfrp2", "add Imp side=orcs ag=20", "start Ana.init=1 orcs.init=7")
    assert sum(die.rolls for each in luck_of(fight).fighters for die in each.dice) == 2


def test_an_undone_roll_does_not_count():
    fight = game("wfrp2", MISS, HIT)
    fight.fight.undo()
    assert luck_of(fight).fighters[0].tests.taken == 1


def test_the_least_likely_things_come_first():
    fight = game(
        "wfrp2", "roll Orc 2d6 faces=6,5", MISS, f"{HIT} mod=-32", "roll Orc 2d6 faces=1,1"
    )
    shots = [(shot.who, long_shot(shot), shot.chance) for shot in luck_of(fight).least_likely]
    assert shots == [
        ("Orc", "rolled 1, 1 on 2d6 for faces", pytest.approx(1 / 36)),
        ("Orc", "rolled 6, 5 on 2d6 for faces", pytest.approx(3 / 36)),
        ("Ana", "rolled 10 for hit and passed, needing 10 or less", pytest.approx(0.1)),
    ]


def test_a_pool_is_as_unlikely_as_so_many_successes_or_more():
    line = "Ana attack Orc Ana.dice=6 Orc.dice=3 parry=none wound=4,5,6"
    (shot,) = luck_of(game("w40k2", line)).least_likely
    assert shot.chance == pytest.approx(1 / 8)


def test_one_name_is_one_fighter_across_fights():
    found = luck_of(game("wfrp2", MISS), game("wfrp2", HIT))
    assert [(each.name, each.tests.taken) for each in found.fighters] == [("Ana", 2)]


def test_the_furthest_swing_is_measured_from_the_exchanges_own_odds():
    fight = game("deathzap", "Ana attack Orc ma=2 df=1", "set Orc lost=0")
    step = fight("Ana attack Orc ma=1 df=3").number
    found = swings(fight.fight)
    # Of the 9 rolls that are no tie, Ana kills a figure on 3 and loses one on 1.
    assert (found.weighed, found.exchanges) == (2, 2)
    assert (found.furthest.step, found.furthest.actual) == (step, -1)
    assert found.furthest.expected == pytest.approx(Fraction(3 - 1, 9))
