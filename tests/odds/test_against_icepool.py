"""The same questions, put to an independent library."""

from fractions import Fraction

import icepool
from icepool import d

from benchmarks import icepool_w40k2
from tests.odds.fights import game
from tests.support.games import Game


def chances(die):
    return {
        outcome: die.probability(outcome) for outcome in die.outcomes() if die.quantity(outcome)
    }


def test_four_dice_against_four_in_w40k2():
    (case,) = Game(icepool_w40k2.FIGHT).fight.odds(icepool_w40k2.LINE).cases
    assert (case.exact, case.unresolved) == (True, 0)
    for name, wounds in icepool_w40k2.fight().items():
        assert case.after[name]["wounds"] == chances(wounds)


def test_deathzap_bouts_with_their_ties_rolled_again():
    fight = game("deathzap", "set Ana figures=5 ma=d10", "set Orc figures=5 lv=3 df=d6")
    lead = (d(10) - d(6)).reroll([0], depth="inf")
    lives = 3 @ lead.clip(min_outcome=0)
    new, old = fight.fight.odds("Ana attack Orc bouts=3", variants=["melee=figure"]).cases
    assert new.after["Orc"]["figures"] == chances((5 - lives // 3).clip(min_outcome=0))
    assert old.after["Orc"]["figures"] == chances(5 - 3 @ (lead >= 3))
    assert new.unresolved == old.unresolved == 0


def test_the_inquisitor_initiative_with_its_ties_rolled_again():
    (case,) = game("inquisitor").fight.odds("Ana initiate Orc action=hold").cases
    lead = (d(100) + 70 - d(100) - 50).reroll([0], depth="inf")
    assert case.after["Orc"]["has-initiative"] == chances(lead < 0)


def test_wfrp_damage_with_impact_and_fury():
    fight = game("wfrp2", "set Ana qualities=impact", "set Orc wounds=25")
    (case,) = fight.fight.odds("Ana attack Orc force=x hit=6 defence=none").cases
    fury = (d(100) <= 42).if_else(d(10).explode(depth=3), 0)
    damage = icepool.highest(d(10), d(10)).map({10: 10 + fury})
    # SB 4 and TB 4 cancel out, and a 6 to hit lands on the bare body.
    expected, found = chances((25 - damage).clip(min_outcome=0)), case.after["Orc"]["wounds"]
    assert 0 < case.unresolved < Fraction(1, 10**9)
    assert found | {0: found[0] + case.unresolved} == expected


def test_a_large_roll_is_added_up_without_listing_it():
    fight = game("inquisitor", "set Ana s=50 damage=30d6", "set Orc t=900 s=9000")
    (case,) = fight.fight.odds("Ana attack Orc defence=none hit=50 location=60").cases
    assert case.exact
    assert case.after["Orc"]["injury"] == chances(30 @ d(6))


def test_a_w40k_rpg_burst():
    fight = game("w40k-rpg", "set Orc wounds=30 armour=0")
    (case,) = fight.fight.odds("Ana shoot Orc force=x mode=full defence=none").cases
    hits = d(100).map(lambda roll: min(3, 1 + (65 - roll) // 10) if roll <= 65 else 0)
    assert case.after["Orc"]["wounds"] == chances(30 - hits @ (d(4) + 3 - 3))
