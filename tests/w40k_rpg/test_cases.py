import json

import pytest

from combat_es import installed
from tests.support.games import Game
from tests.w40k_rpg.skirmish import add, muster


def test_the_landing_pad_plays_through_with_its_checks():
    game = Game.fixture("landing-pad")
    assert (game.state["round"], game.state["turn"]) == (2, "Grot")
    assert "The blast catches Ork (rank 1: engaged with Brann)" in game.told


def test_every_action_has_words():
    system = installed.system("w40k-rpg")
    assert system.actions.keys() <= system.phrases.keys()


@pytest.mark.parametrize(("typed", "stored"), [("s / 3 / –", "S/3/-"), ("S", "S/-/-")])
def test_a_rate_of_fire_is_read_as_it_is_printed(typed, stored):
    game = muster()
    game(f'set Ana rof="{typed}"')
    assert game["Ana"]["rof"] == stored


@pytest.mark.parametrize("typed", ["3", "-/-/-", "S/0/-", "S/3/10/2", "S/x/1", "S/3/100"])
def test_a_rate_of_fire_that_is_none_is_refused(typed):
    muster().refuses(f"set Ana rof={typed}", "rof cannot be")


def test_the_odds_of_a_shot_follow_from_the_rules(combat):
    combat("run -", input=f"fight Test rules=w40k-rpg edition=only-war\n{add('Ana')}\n{add('Ork')}")
    (case,) = json.loads(combat("odds --json Ana shoot Ork defence=none force=test"))["cases"]
    # 40 + 10 to hit, and then each face of the d10 is that many wounds.
    lost = {str(30 - face): "1/20" for face in range(1, 11)}
    assert case["after"]["Ork"]["wounds"] == lost | {"30": "1/2"}
