import pytest

from tests.inquisitor.duel import (
    ANN_WINS,
    BOB_WINS,
    MISS,
    duel,
    offered,
    options_read,
    points,
    pressing,
)


def holders(game):
    return [name for name, fields in game.state["fighters"].items() if fields["has-initiative"]]


@pytest.mark.parametrize(
    ("bob", "rolls", "winner"),
    [
        ("", "51,50", "Ann"),
        ("", "50,51", "Bob"),
        ("ws=80", "71,50", "Ann"),
        ("ws=80", "69,50", "Bob"),
        ("", "100,99", "Ann"),
        ("", "1,2", "Bob"),
    ],
)
def test_the_higher_total_of_d100_and_ws_takes_the_initiative(bob, rolls, winner):
    game = duel(bob=bob)
    game(f"Ann initiate Bob init={rolls}")
    assert game.waiting == (winner, "action")
    assert holders(game) == [winner]


def test_the_second_roll_is_told_what_it_needs():
    game = duel(bob="ws=45")
    game("Ann initiate Bob init=30")
    assert game.needed("init") == [30 + 60 + 1 - 45]
    assert game.last.question.over


@pytest.mark.parametrize(
    ("ws", "waiting"),
    [(160, ("Bob", "action")), (159, ("Ann", "init"))],
)
def test_nobody_rolls_when_the_gap_is_beyond_any_dice(ws, waiting):
    game = duel(bob=f"ws={ws}")
    game("Ann initiate Bob")
    assert game.waiting == waiting


def test_an_unbeatable_initiator_rolls_nothing():
    game = duel(ann="ws=160")
    game("Ann initiate Bob")
    assert game.waiting == ("Ann", "action")


@pytest.mark.parametrize(
    ("tie", "rolls", "winner"),
    [
        ("reroll", "40,40,7,7,10,20", "Bob"),
        ("reroll", "40,40,20,10", "Ann"),
        ("initiator", "40,40", "Ann"),
        ("defender", "40,40", "Bob"),
    ],
)
def test_equal_totals_go_by_the_option(tie, rolls, winner):
    game = duel(options=f"initiative-tie={tie}")
    game(f"Ann initiate Bob init={rolls}")
    assert game.waiting == (winner, "action")


def test_a_reroll_has_its_own_scope():
    assert duel()("Ann initiate Bob init=40,40").question.scope == "reroll 1"


@pytest.mark.parametrize(
    ("option", "ann", "bob", "needed"),
    [
        ("no", "reach=2 high-ground=yes", "prone=yes", 51),
        ("yes", "reach=2", "", 71),
        ("yes", "high-ground=yes", "", 61),
        ("yes", "prone=yes", "", 41),
    ],
)
def test_circumstances_count_for_the_initiative_only_by_the_option(option, ann, bob, needed):
    game = duel(ann, bob, f"initiative-modifiers={option}")
    game("Ann initiate Bob init=50")
    assert game.needed("init") == [needed]


def test_the_initiator_who_wins_has_paid_for_his_blow():
    game = duel()
    game(f"{ANN_WINS} action=attack {MISS}")
    assert points(game, "Ann") == (2, 2)


def test_the_other_fighter_pays_a_point_for_his():
    game = duel()
    game(f"{BOB_WINS} action=attack {MISS}")
    assert (points(game, "Ann"), points(game, "Bob")) == ((2, 2), (0, 1))


def test_holding_back_costs_nothing_and_keeps_the_initiative():
    game = duel()
    game(f"{BOB_WINS} action=hold")
    assert (game.waiting, points(game, "Bob"), holders(game)) == (None, (0, 2), ["Bob"])


def test_a_winner_who_cannot_pay_holds_without_being_asked():
    game = duel(bob="aside=0")
    game(BOB_WINS)
    assert (game.waiting, holders(game)) == (None, ["Bob"])


def test_the_last_action_still_buys_the_blow():
    game = duel()
    game("set Ann actions=1 aside=0", ANN_WINS)
    assert game.waiting == ("Ann", "action")


@pytest.mark.parametrize(
    ("line", "left"),
    [(f"{ANN_WINS} action=attack {MISS}", 2), (f"{ANN_WINS} action=hold", 3)],
)
def test_as_first_posted_initiating_is_free_and_the_winner_pays(line, left):
    game = duel(options="initiate-cost=0")
    game(line)
    assert game["Ann"]["actions"] == left


def test_as_first_posted_an_initiator_with_no_points_cannot_strike():
    game = duel(options="initiate-cost=0")
    game("set Ann actions=0 aside=0", ANN_WINS)
    assert game.outcomes[-1] == "first-blow.cannot-pay"


@pytest.mark.parametrize(
    ("ann", "bob", "choices"),
    [
        ("", "", ("attack", "disarm", "punt", "hold")),
        ("skills=feint", "", ("attack", "disarm", "punt", "feint", "hold")),
        ("", "armed=no", ("attack", "punt", "hold")),
    ],
)
def test_only_the_blows_that_can_be_struck_are_offered(ann, bob, choices):
    game = duel(ann, bob)
    game(ANN_WINS)
    assert offered(game) == choices


@pytest.mark.parametrize("blow", ["attack", "disarm", "punt", "feint"])
def test_a_further_blow_needs_the_initiative(blow):
    game = duel(ann="skills=feint")
    game.refuses(f"Ann {blow} Bob", "Ann does not hold the initiative")
    game(f"{ANN_WINS} action=attack {MISS}", f"Ann {blow} Bob {MISS}")
    assert game["Ann"]["actions"] == 1


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("Cat turn aside=5", []),
        ("Ann turn aside=5", []),
        ("Ann initiate Cat init=10,90 action=hold", ["Cat"]),
        ("set Bob has-initiative=yes", ["Bob"]),
        ("set Bob has-initiative=no", ["Ann"]),
        ("Ann move", ["Ann"]),
    ],
)
def test_the_initiative_lasts_until_a_new_roll_or_a_turn(line, left):
    game = pressing()
    game(line)
    assert holders(game) == left


def test_without_keep_initiative_each_blow_needs_a_new_roll():
    game = duel(options="keep-initiative=no")
    game(f"{ANN_WINS} action=attack {MISS}")
    assert holders(game) == []
    game.refuses("Ann attack Bob", "does not hold")


def test_without_keep_initiative_a_winner_who_held_back_still_has_one_blow():
    game = duel(options="keep-initiative=no")
    game(f"{ANN_WINS} action=hold", f"Ann attack Bob {MISS}")
    assert holders(game) == []


def test_without_keep_initiative_one_blow_may_follow_a_feint():
    game = duel(ann="skills=feint", options="keep-initiative=no")
    game(f"{ANN_WINS} action=feint defence=none hit=50")
    game.refuses("Ann attack Cat", "needs a new roll")
    game(f"Ann attack Bob {MISS}")
    assert holders(game) == []


def test_a_ruling_against_keeping_the_initiative_applies_at_once():
    game = duel()
    game(f"{ANN_WINS} action=attack {MISS}", "ruling keep-initiative=no")
    game.refuses("Ann attack Bob", "needs a new roll")
    game(f"{ANN_WINS} action=hold", f"Ann attack Bob {MISS}")
    assert game.outcomes[-1] == "to-hit.miss"


def test_whom_a_further_blow_may_strike_goes_by_the_option():
    game = duel()
    game(f"{ANN_WINS} action=hold", f"Ann attack Cat {MISS}", "ruling initiative-over=opponent")
    game.refuses("Ann attack Cat", "not over Cat")
    game(f"Ann attack Bob {MISS}")
    assert game.outcomes[-1] == "to-hit.miss"


def test_mod_goes_on_the_initiators_own_blow_and_init_mod_on_his_roll():
    game = duel()
    game("Ann initiate Bob mod=-10 init-mod=5 init=90,10 action=attack defence=none hit=90")
    assert (game.needed("init"), game.needed("hit")) == ([96], [50])
    game(f"{BOB_WINS} mod=-10 action=attack {MISS}")
    assert game.needed("hit") == [60]


def test_a_plain_exchange_reads_only_the_options_that_bear_on_it():
    game = duel()
    game(f"{ANN_WINS} action=attack defence=parry hit=40 defend=90 location=50 damage=4")
    numbers = {"critical-part", "strength-above", "location-chart", "location-bonus"}
    assert options_read(game) == {"initiate-cost", "keep-initiative", "knockback", *numbers}
