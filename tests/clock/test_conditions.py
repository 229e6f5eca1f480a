import pytest

from combat_es import Changes, limits
from tests.clock.fights import time_left, wfrp
from tests.odds.fights import game as small
from tests.support.games import Game

ROUND = ("next", "next", "next")


def test_rounds_count_the_bearers_turns_that_begin_afterwards():
    game = wfrp("Ann aim", "condition Ann blessed rounds=2", *ROUND)
    assert time_left(game, "Ann") == {"blessed": 2}
    game(*ROUND, "Ann aim")
    assert time_left(game, "Ann") == {"blessed": 1}
    game("next")
    assert time_left(game, "Ann") == {}
    assert "conditions.ended" in game.outcomes


def test_whose_counts_another_fighters_turns_until_he_is_out():
    game = wfrp("condition Ann marked rounds=2 whose=Bob", "next")
    assert time_left(game, "Ann") == {"marked": 2}
    game("next", "set Bob out")
    assert time_left(game, "Ann") == {"marked": 1}
    game("next", "next")
    assert time_left(game, "Ann") == {}


def test_a_turn_that_fortune_reopens_counts_once():
    game = wfrp("set Ann fortune=1", "condition Ann blessed rounds=2", "Ann defensive-stance")
    game("Ann fortune buy=half-action", "Ann aim")
    assert time_left(game, "Ann") == {"blessed": 1}


def test_a_turn_lost_to_surprise_counts():
    game = wfrp("set Bob surprised", "condition Bob hexed rounds=2 hurts=4", "next", "Cat aim")
    assert (time_left(game, "Bob"), game["Bob"]["wounds"]) == ({"hexed": 1}, 9)
    game("next")
    assert (time_left(game, "Bob"), game.state["round"]) == ({"hexed": 1}, 2)


def test_undo_gives_back_the_time_left_exactly():
    game = wfrp("condition Bob stunned rounds=d10 duration=2", "next")
    before = game.fight.chronicle.state.copy()
    game("Cat aim")
    assert time_left(game, "Bob") == {"stunned": 1}
    game.fight.undo()
    assert game.fight.chronicle.state == before


def test_an_amendment_that_removes_the_cause_removes_the_condition():
    game = wfrp("test Bob ag fail=stunned rounds=3 test=90", "next")
    game.fight.amend(game.fight.whatif(Changes(["5:test=10"])))
    assert (time_left(game, "Bob"), game["Bob"]["stunned"]) == ({}, False)


def test_one_who_can_do_nothing_is_passed_over():
    game = wfrp("set Bob stunned", "Ann attack Bob hit=90", "Cat attack Ann hit=90")
    assert "unable.passed-over" in game.outcomes
    assert game.state["turn"] == "Cat"


def test_nobody_who_can_act_is_passed_over():
    wfrp("set Bob stunned", "next").refuses("Ann aim", "is due")


def test_passing_over_runs_into_the_next_round():
    game = wfrp("condition foes stunned", "next", "Ann aim")
    assert (game.state["round"], game.state["turn"]) == (2, "Ann")


def test_one_freed_by_the_end_of_the_last_turn_is_due():
    game = wfrp("condition Bob stunned rounds=1 whose=Ann", "Ann aim")
    game.refuses("Cat aim", "Bob is due")


@pytest.mark.parametrize(("roll", "acts"), [(30, True), (31, False)])
def test_until_is_tested_as_the_turn_begins(roll, acts):
    game = wfrp("condition Ann stunned until=t", f"Ann aim test={roll}")
    assert (game["Ann"]["stunned"], game["Ann"]["aiming"]) == (not acts, acts)
    assert game.state["turn"] == ("Ann" if acts else "Bob")


def test_ongoing_damage_is_asked_for_once_a_turn_and_never_by_a_referees_line():
    game = wfrp("condition Ann burning hurts=d10 ignore=armour,toughness", "test Ann ag test=5")
    assert game["Ann"]["wounds"] == 10
    game("Ann aim")
    assert game.waiting == ("Ann", "ongoing")
    game.fight.answer("4")
    game("Ann attack Bob hit=99")
    assert (game.waiting, game["Ann"]["wounds"]) == (None, 6)


def test_if_the_start_of_the_turn_puts_him_out_his_action_is_not_taken():
    game = wfrp("condition Ann burning hurts=30", "Ann attack Bob critical=1 hit=1 damage=9")
    assert (game["Ann"]["out"], game["Bob"]["wounds"], game.state["turn"]) == (True, 10, "Bob")


def test_given_again_it_replaces_itself():
    game = wfrp("condition Ann Blessed rounds=5 to-hit+=10", "condition Ann blessed to-hit+=5")
    game("Ann attack Bob hit=99")
    assert (time_left(game, "Ann"), game.needed("hit")) == ({"blessed": None}, [45])


@pytest.mark.parametrize("ending", ["condition Ann prone off", "set Ann prone=no", "Ann stand"])
def test_however_a_flag_ends_its_terms_go_with_it(ending):
    game = wfrp("condition Ann prone rounds=3 to-hit-=20", ending, "Ann attack Bob hit=99")
    assert (time_left(game, "Ann"), game.needed("hit")) == ({}, [40])


def test_a_stance_given_for_a_time_outlasts_the_next_turn():
    assert wfrp("condition Ann defensive rounds=2", "Ann aim")["Ann"]["defensive"]


def test_a_near_miss_of_a_systems_condition_is_pointed_out():
    assert "stunned" in wfrp("condition Bob stuned").last.warnings[0]


def test_a_name_stays_text():
    name = "{who} <b>lost</b> hand.damage"
    assert time_left(wfrp(f'condition Bob "{name}" rounds=2'), "Bob") == {name: 2}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("condition Ann wounds", "is a field"),
        ("condition Ann hexed rounds=0", "1 or more"),
        ("condition Ann hexed rounds=d4-4", "1 or more"),
        ("condition Ann hexed luck+=1", "Unknown sum"),
        ("condition Ann hexed parry=1", "is a sum"),
        ("condition Ann hexed whose=Bob", "Add rounds="),
        ("condition Ann hexed off rounds=1", "takes no rounds"),
        ("condition Ann off", "needs a fighter, and then the name"),
    ],
)
def test_bad_lines_are_refused_with_the_cause(line, cause):
    wfrp().refuses(line, cause)


def test_there_is_a_limit_on_one_fighter():
    game = wfrp(*(f"condition Ann hex{number}" for number in range(limits.CONDITIONS)))
    game.refuses("condition Ann another", "too many conditions")


@pytest.mark.parametrize(("rules", "field"), [("w40k2", "wounds"), ("deathzap", "lost")])
def test_with_no_turns_a_round_is_everyones_turn(rules, field):
    game = small(rules, "condition Orc burning rounds=1 hurts=d3")
    before = game["Orc"][field]
    game("round ongoing=1")
    assert (abs(game["Orc"][field] - before), time_left(game, "Orc")) == (1, {"burning": 1})
    game("next")
    assert (time_left(game, "Orc"), game.state["round"], game.waiting) == ({}, 3, None)


def test_inquisitor_names_those_still_to_act_and_counts_a_turn_not_taken():
    game = small("inquisitor", "condition Orc dazed rounds=1", "next")
    assert game.outcomes == ["clock.turn-ended", "turn.to-come"]
    game("Ana turn actions=1,1,1,1")
    assert (time_left(game, "Orc"), game.state["round"]) == ({}, 2)


def test_next_asks_for_a_systems_own_end_of_turn():
    game = small("w40k-rpg", "start opening=none Ana.init=9 orcs.init=1", "condition Ana pinned")
    game("next pinning=65")
    assert (game["Ana"]["pinned"], game.needed("pinning")) == (False, [35 + 30])


def test_an_initiative_die_on_add_counts_if_start_gives_none():
    script = "fight F rules=wfrp2\nadd Ann ag=30 init=7\nadd Bob ag=30 init=2\nstart Bob.init=5"
    game = Game(script)
    assert (game["Ann"]["initiative"], game["Bob"]["initiative"]) == (37, 35)
