import pytest

from tests.secrecy.support import seen, sheet, told
from tests.support.games import Game

ROAD = """
    fight Road rules=wfrp2
    add Kurt side=party ws=45 s=42 t=40 ag=35 w=14 initiative=41
    add Orc side=orcs ws=35 s=35 t=45 ag=25 w=12 initiative=30 offhand=weapon
    start
"""


@pytest.fixture
def game():
    return Game(ROAD)


@pytest.mark.parametrize("line", ['note "A trap"', "roll Kurt d100 faces=77", "ruling seed=x"])
def test_a_secret_step_that_changes_nothing_seen_leaves_no_trace(game, line):
    before = seen(game).steps
    game(f"{line} secret=yes")
    assert seen(game).steps == before


def test_a_field_set_in_secret_is_blank_until_it_is_set_in_the_open(game):
    game("set Kurt wounds=9 secret=yes reason=poison")
    assert sheet(game, "Kurt")["wounds"] is None
    assert "poison" not in told(seen(game))
    game("set Kurt wounds+=1")
    assert sheet(game, "Kurt")["wounds"] is None
    game("set Kurt wounds=10")
    assert sheet(game, "Kurt")["wounds"] == 10
    assert seen(game).until(3).summary()["fighters"]["Kurt"]["wounds"] == 14


def test_a_field_set_in_secret_hides_the_sums_it_may_be_in(game):
    game("set Kurt ws=28 secret=yes", "Kurt attack Orc")
    assert seen(game).question.needed is None
    assert sheet(game, "Kurt")["wounds"] == 14


def test_one_renamed_in_secret_keeps_the_name_that_the_players_know(game):
    game("set Orc name=Grimgor secret=yes", "Kurt attack Grimgor hit=99")
    assert "Grimgor" not in told(seen(game))
    assert seen(game).steps[-1].text == "Kurt attack Orc hit=99"


def test_a_secret_ruling_hides_its_option_and_the_sums_that_read_it(game):
    game("ruling offhand-parry=-17 secret=yes", "Kurt attack Orc hit=11 defence=parry defend=3")
    assert game.needed("defend") == [35 - 17]
    shown = seen(game)
    assert "offhand-parry" not in shown.state.options
    assert not [resolved for resolved in shown.steps[-1].resolutions if resolved.checks]
    game("ruling offhand-parry=-17")
    assert seen(game).state.options["offhand-parry"] == -17


def test_a_secret_action_leaves_only_what_it_did_to_the_board(game):
    game("Kurt pass", "Orc charge Kurt hit=17 damage=6 secret=yes reason=ambush")
    step = seen(game).steps[-1]
    assert (step.text, step.used, step.line.reason) == ("", [], "")
    assert "charge" not in told(seen(game))
    assert sheet(game, "Kurt")["wounds"] == 14 - (6 + 3 - 4)
    assert seen(game).summary()["turn"] == "Kurt"


def test_a_stance_taken_in_secret_is_hidden_until_it_ends(game):
    game("Kurt defensive-stance secret=yes")
    assert sheet(game, "Kurt")["defensive"] is None
    game("Orc pass", "Kurt pass")
    assert sheet(game, "Kurt")["defensive"] is False


def test_a_secret_step_that_waits_asks_the_players_nothing(game):
    game("Kurt attack Orc damage=4 secret=yes")
    assert game.waiting == ("Kurt", "hit")
    assert seen(game).summary()["waiting"] is None
    assert "attack" not in told(seen(game))


def test_one_removed_in_secret_is_gone_with_no_reason_given(game):
    game("remove Orc secret=yes reason=teleports")
    assert list(seen(game).summary()["fighters"]) == ["Kurt"]
    assert "teleports" not in told(seen(game))


def test_a_ruling_does_not_point_at_the_secret_step_that_raised_it(game):
    game("Kurt attack Orc hit=99 secret=yes", "ruling fury=off")
    assert game.last.line.raised_by == 4
    assert seen(game).steps[-1].line.raised_by is None


def test_a_secret_name_and_side_stay_secret_in_the_next_fights(game):
    game('set Orc name="Prince X" side=traitors secret=yes')
    for name in ("Two", "Three"):
        game.fight = game.log.start(f"fight {name} keep=traitors,party")
        assert game["Prince X"]["side"] == "traitors"
        assert list(seen(game).summary()["fighters"]) == ["Kurt", "Orc"]
        assert not any(word in told(seen(game)) for word in ("Prince", "traitors"))
