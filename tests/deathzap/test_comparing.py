"""The author's question: what does the change of rules do to casualties?"""

from fractions import Fraction
from itertools import product

from tests.deathzap.units import melee
from tests.support.games import Game


def after(revision, name):
    unit = revision.after.summary()["fighters"][name]
    return unit["figures"], unit["lost"]


def test_four_dead_mutants_would_have_been_two_dead_and_one_wounded():
    game = Game.fixture("templars")
    assert game["Mutants"]["figures"] == 1
    assert after(game.fight.whatif("melee=figure"), "Mutants") == (3, 2)


def test_two_dead_and_one_wounded_would_have_been_four_dead():
    game = melee("melee=figure")
    game("Templars attack Mutants bouts=3 ma=5,7,9 df=3,3,3")
    assert after(game.fight.whatif("melee=unit"), "Mutants") == (1, 0)


def test_faces_stay_with_their_bout_when_one_is_no_longer_fought():
    game = melee()
    game("Templars attack Mutants bouts=3 targets=1,1,2 ma=6,10,4 df=3,1,3")
    assert after(game.fight.whatif("melee=figure"), "Mutants") == (4, 1)


def test_a_reroll_that_is_no_longer_needed_goes_to_no_other_bout():
    game = melee()
    game("Templars attack Mutants bouts=2 contacts=1,0 ma=3,10,4 df=3,1,3")
    revision = game.fight.whatif("melee=figure")
    assert (after(revision, "Templars"), after(revision, "Mutants")) == ((5, 1), (5, 1))


def test_a_new_tie_stops_the_comparison():
    game = melee()
    game("Templars attack Golem bouts=3 ma=2,7,9 df=4,2,1")
    assert "ma (bout 1, reroll 1)" in game.fight.whatif("melee=figure").stopped.reason


def test_a_bout_that_was_never_fought_stops_the_comparison():
    game = melee("melee=figure")
    game("Templars attack Golem bouts=3 ma=7 df=4")
    assert "ma (bout 2)" in game.fight.whatif("melee=unit").stopped.reason


def test_the_odds_of_two_bouts_under_both_versions_are_those_of_counting_the_dice():
    leads = [ma - df for ma, df in product(range(1, 11), range(1, 7)) if ma != df]
    pairs = [(max(0, one), max(0, other)) for one, other in product(leads, repeat=2)]
    spared = {
        "unit": sum(one + other < 3 for one, other in pairs),
        "figure": sum(one < 3 and other < 3 for one, other in pairs),
    }
    for rules, ways in spared.items():
        (case,) = melee(f"melee={rules}").fight.odds("Templars attack Mutants bouts=2").cases
        assert case.after["Mutants"]["figures"][5] == Fraction(ways, len(pairs))
