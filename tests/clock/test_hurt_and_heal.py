import pytest

from tests.clock.fights import freeform, wfrp
from tests.odds.fights import game as small
from tests.support.games import Game


@pytest.mark.parametrize("name", ["the-mill", "any-game"])
def test_a_whole_fight_holds_and_verifies(name):
    assert Game.fixture(name).fight.verify().ok


@pytest.mark.parametrize(
    ("ignore", "lost"), [("", 7 - 3 - 1), ("ignore=armour", 7 - 3), ("ignore=armour,toughness", 7)]
)
def test_damage_meets_toughness_and_armour_unless_they_are_ignored(ignore, lost):
    assert wfrp(f"hurt Ann 7 {ignore}")["Ann"]["wounds"] == 10 - lost


@pytest.mark.parametrize(
    ("given", "place"), [("", "body"), ("location=head", "head"), ("location=16", "right-arm")]
)
def test_it_lands_on_the_body_a_named_place_or_where_a_d100_says(given, place):
    assert wfrp(f"hurt Ann 5 {given}")["Ann"]["location"] == place


def test_the_program_can_roll_the_location():
    (answer,) = wfrp("hurt Ann 5 location=roll").last.used
    assert (answer.key, answer.source) == ("location", "rolled")


def test_a_ten_brings_no_fury():
    game = wfrp("hurt Bob d10 damage=10")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 10 - (10 - 3))


def test_a_deadly_critical_costs_a_fate_point():
    game = wfrp("set Bob fate=1", "hurt Bob 30 critical=1")
    assert (game["Bob"]["out"], game["Bob"]["fate"]) == (True, 0)


def test_a_group_shares_one_roll_unless_each_is_asked_for():
    game = wfrp("hurt foes d6+3 damage=2")
    assert [game[name]["wounds"] for name in ("Bob", "Cat")] == [8, 8]
    game("hurt Cat,Bob d6+3 each=yes damage=1,4")
    assert [game[name]["wounds"] for name in ("Bob", "Cat")] == [4, 7]


def test_those_who_are_out_are_left_out_and_are_not_healed():
    game = wfrp("set Bob wounds=1 out=yes", "hurt foes 5", "heal foes 9")
    assert (game["Bob"]["wounds"], game["Bob"]["out"], game["Cat"]["wounds"]) == (1, True, 10)
    game.refuses("hurt Bob 5", "Bob is out")


def test_a_line_that_is_all_a_name_has_no_amount():
    game = freeform()
    game.refuses("hurt Goblin 2", "fighter's name")
    game("hurt all Goblin 2", "hurt Goblin 2 1")
    assert (game["Goblin 1"]["hp"], game["Goblin 2"]["hp"]) == (5, 4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hurt Ann", "needs a fighter, and then the amount"),
        ("hurt orcs 3", "Unknown fighter"),
        ("hurt Ann -3", "cannot be -3"),
        ("hurt Ann d1!", "for ever"),
        ("hurt Ann lots", "not a dice expression"),
        ("hurt Ann 3 ignore=luck", "Unknown value"),
        ("hurt Ann 3 location=tail", "location cannot be"),
        ("test Ann luck", "field cannot be"),
        ("test Ann ag rounds=2 test=5", "Add fail="),
    ],
)
def test_bad_lines_are_refused_with_the_cause(line, cause):
    wfrp().refuses(line, cause)


def test_a_fighters_action_comes_before_the_new_keyword():
    game = wfrp("set Ann name=Healer", "heal pass")
    assert (game.last.line.action, game.state["turn"]) == ("pass", "Bob")
    assert game("heal Bob 1").line.action == "heal"


def test_inquisitor_adds_injury_and_tests_for_shock():
    game = small("inquisitor", "hurt Orc 5 shock=20")
    # T 25: the base injury value is 3, and 5 is a fifth.
    assert (game["Orc"]["injury"], game["Orc"]["injury-chest"]) == (5, "heavy")
    assert "system-shock.withstood" in game.outcomes
    game("heal Orc 9")
    assert game["Orc"]["injury"] == 0


def test_w40k_rpg_adds_critical_damage():
    game = small("w40k-rpg", "hurt Orc 10")
    assert (game["Orc"]["wounds"], game["Orc"]["critical"]) == (0, 10 - 3 - 1 - 4)


def test_w40k2_takes_it_straight_off_the_wounds():
    game = small("w40k2", "hurt Orc 2")
    assert (game["Orc"]["wounds"], game["Orc"]["out"]) == (1, False)
    game("hurt Orc 5 ignore=armour")
    assert (game["Orc"]["wounds"], game["Orc"]["out"]) == (0, True)
    assert "no effect" in game.last.warnings[0]


def test_deathzap_counts_lives_and_heals_no_dead_figure():
    game = small("deathzap", "hurt Ana 3")
    assert (game["Ana"]["figures"], game["Ana"]["lost"]) == (2, 1)
    game("heal Ana 5")
    assert (game["Ana"]["figures"], game["Ana"]["lost"]) == (2, 0)


def test_a_test_is_free_and_gives_its_condition_to_those_who_fail():
    game = wfrp("test Cat,Bob ag mod=-10 fail=afraid rounds=2 test=20,21")
    assert (game["Cat"]["succeeded"], game["Bob"]["succeeded"]) == (True, False)
    game("expect Bob afraid=yes afraid.rounds=2", "expect Cat afraid=no", "expect turn=Ann")


@pytest.mark.parametrize("rules", ["deathzap", "freeform"])
@pytest.mark.parametrize("line", ["test Ann ws", "condition Ann held until=ws"])
def test_a_system_with_no_test_says_so(rules, line):
    Game(f"fight F rules={rules}\nadd Ann").refuses(line, "has no test")
