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


def test_the_slayer_leaves_the_gor_stunned_with_both_criticals_on_record():
    gor = Game.fixture("the-slayer")["Gor"]
    assert (gor["stunned"], gor["injury-1"], gor["injury-2"]) == (True, "body 5", "head 6")


def test_the_party_fights_a_whole_evening_with_every_die_used():
    log = Game.fixture("evenings/the-drakwald-road").log
    steps = [step for each in log.fights() for step in log.fight(each.name).chronicle.steps]
    assert sum(hasattr(step.line, "action") for step in steps) > 150
    assert [step.text for step in steps if step.spare or step.question] == []
