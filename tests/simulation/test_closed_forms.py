"""Duels whose result can be worked out on paper, and exchanges whose exact odds are known."""

from itertools import product

import pytest

from projections import View
from tests.simulation.fights import ANN_WINS, DUEL, is_near, simulated
from tests.support.games import Game

RUNS = 3_000


def test_in_wfrp_the_first_hit_wins():
    (case,) = simulated(Game(DUEL), RUNS)
    assert is_near(case.wins["party"], ANN_WINS, RUNS)
    assert case.out == {"Ann": case.wins["herd"], "Gor": case.wins["party"]}
    assert case.rounds == pytest.approx(1 / (1 - 0.5 * 0.7), abs=0.08)


def test_initiative_is_rolled_if_the_fight_has_not_started():
    script = DUEL.replace(" initiative=20", "").replace(" initiative=10", "").replace("start", "")
    (case,) = simulated(Game(script), RUNS)
    # Ann was added first, so she also goes first on equal dice.
    assert is_near(case.wins["party"], 0.55 * ANN_WINS + 0.45 * 0.7 * ANN_WINS, RUNS)


def test_in_the_40k_rpg_a_hit_must_also_get_past_the_parry():
    profile = "s=30 t=30 ag=10 w=1 melee-damage=d10+100 tactics=attack"
    game = Game(f"""
        fight Duel rules=w40k-rpg apart=nearby
        add Ana ws=50 initiative=20 {profile}
        add Ork ws=40 initiative=10 {profile} ranges.Ana=engaged
        start""")
    hers, his = 0.5 * (1 - 0.4), 0.4 * (1 - 0.5)
    assert is_near(simulated(game, RUNS)[0].wins["Ana"], hers / (1 - (1 - hers) * (1 - his)), RUNS)


def test_in_40k_each_point_of_the_margin_is_a_chance_to_wound():
    game = Game("""
        fight Duel rules=w40k2
        add Ana ws=4 s=6 t=1 i=3
        add Ork ws=3 s=6 t=1 i=3""")
    kills = {True: 0, False: 0}
    for hers, his in product(range(1, 7), repeat=2):
        lead = (4 + hers + (his == 1)) - (3 + his + (hers == 1))
        kills[lead > 0] += 1 - (1 / 6) ** abs(lead)
    assert is_near(simulated(game, RUNS)[0].wins["Ana"], kills[True] / sum(kills.values()), RUNS)


def test_in_deathzap_one_bout_settles_it():
    game = Game("""
        fight Duel rules=deathzap
        add Knight lv=1 ma=d8 df=d6
        add Mutant lv=1 ma=d4 df=d6""")
    (case,) = simulated(game, RUNS)
    # Of the 48 rolls, the d8 is higher in 27, and 6 are ties that are rolled again.
    assert is_near(case.wins["Knight"], 27 / 42, RUNS)
    assert case.rounds == 1


def test_in_inquisitor_a_blow_needs_the_initiative_and_then_the_hit():
    game = Game("""
        fight Duel rules=inquisitor
        add Kal ws=60 s=50 t=50 speed=1 damage=d6+500
        add Thrall ws=0 s=50 t=50 speed=0 armed=no""")
    (case,) = simulated(game, RUNS, most_rounds=1)
    # The thrall's d100 is more than 60 higher in 780 rolls, and just 60 higher in 40.
    assert is_near(case.wins["Kal"], (1 - 780 / 9_960) * 0.6, RUNS)
    assert case.wins["Thrall"] == 0


EXCHANGES = {
    "wfrp2": """
        add Ann ws=55 s=45 t=30 ag=30 w=9 a=2 qualities=impact initiative=20 tactics=swift-attack
        add Bo ws=35 s=30 t=30 ag=30 w=4 offhand=shield initiative=10 tactics=pass
        start""",
    "w40k-rpg": """
        add Ann bs=60 ag=30 t=30 w=9 damage=3d10 range=50 initiative=20 tactics=shoot
        add Bo ws=30 ag=30 t=30 w=2 range=50 initiative=10 tactics=pass
        start""",
    "deathzap": """
        add Ann lv=3 ma=2d6 df=d6 tactics=attack
        add Bo lv=3 ma=d6 df=d8 tactics=pass""",
    "w40k2": """
        add Ann ws=4 s=4 t=3 i=4 a=3 tactics=attack
        add Bo ws=4 s=3 t=4 i=3 a=2 save=4+ tactics=pass""",
}


@pytest.mark.parametrize("rules", EXCHANGES)
def test_one_simulated_exchange_converges_on_its_exact_odds(rules):
    game = Game(f"fight Exchange rules={rules}\n{EXCHANGES[rules]}")
    exact = View(game.fight).odds(f"Ann {game['Ann']['tactics']} Bo").cases[0]
    chance = float(exact.prospects["Bo"].out)
    assert 0.05 < chance < 0.95
    assert is_near(simulated(game, RUNS, most_rounds=1)[0].out["Bo"], chance, RUNS)
