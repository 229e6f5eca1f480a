from tests.support.games import Game


def test_the_rulebooks_example_ends_with_gertrude_unhurt_and_due():
    game = Game.fixture("gertrude")
    assert (game.state["round"], game.state["turn"], game["Gertrude"]["wounds"]) == (
        2,
        "Gertrude",
        12,
    )


def test_a_failed_parry_would_have_left_gertrude_five_wounds():
    gertrude = (
        Game.fixture("gertrude").fight.whatif("8:defend=77").after.summary()["fighters"]["Gertrude"]
    )
    assert (gertrude["wounds"], gertrude["location"]) == (5, "right-leg")


def test_the_orc_dies_on_the_bridge():
    orc = Game.fixture("the-bridge")["Orc"]
    assert (orc["wounds"], orc["critical"], orc["out"]) == (0, 9, True)
