from tests.support.games import Game
from tests.wfrp2.duel import duel, profile

CAT = f"add Cat side=red initiative=30 {profile('')}"


def due(game):
    return game.state["round"], game.state["turn"]


def test_ties_go_to_agility_and_then_to_who_was_added_first():
    game = Game("""
        fight Ties rules=wfrp2
        add Ann ag=30
        add Bob ag=35
        add Cat ag=35
        start init=10,5,5
    """)
    order = []
    for _ in range(3):
        order.append(game.state["turn"])
        game("pass")
    assert (order, game["Ann"]["initiative"]) == (["Bob", "Cat", "Ann"], 40)


def test_nobody_acts_before_the_start_and_it_comes_once():
    game = Game("fight Early rules=wfrp2\nadd Ann ag=30")
    game.refuses("Ann aim", "has not started")
    game("start init=1")
    game.refuses("start", "already started")


def test_an_action_out_of_turn_is_refused():
    duel().refuses("Bob attack Ann", "Ann is due")


def test_a_turn_ends_when_the_next_fighter_acts_but_nobody_is_skipped():
    game = duel(more=CAT)
    game("Ann aim")
    game.refuses("Cat aim", "Ann is due")
    game("Bob aim")
    assert (due(game), game["Ann"]["half-actions"]) == ((1, "Bob"), 0)


def test_a_full_action_does_not_fit_in_half_a_turn():
    game = duel()
    game("Ann aim")
    game.refuses("Ann charge Bob", "only a half action")


def test_a_turn_holds_one_blow_and_a_feint_is_not_one():
    game = duel()
    game("Ann attack Bob hit=99")
    game.refuses("Ann shoot Bob", "already struck")
    game("Ann feint Bob test=99,99")
    assert due(game) == (1, "Bob")


def test_force_lets_a_line_through_without_moving_the_turn():
    game = duel()
    game('Bob charge Ann hit=10 damage=3 force="ambush"')
    assert (game["Ann"]["wounds"], due(game)) == (9, (1, "Ann"))
    assert "ambush" in game.told


def test_the_surprised_lose_their_first_turn():
    game = duel("surprised=yes")
    assert due(game) == (1, "Bob")
    game("Bob pass")
    assert (due(game), game["Ann"]["surprised"]) == ((2, "Ann"), False)


def test_one_who_arrives_between_rounds_can_go_first():
    game = duel()
    game("Ann pass", "Bob pass", "add Cat ag=55 init=1")
    assert due(game) == (2, "Cat")


def test_one_who_arrives_mid_round_above_the_count_waits():
    game = duel()
    game("Ann pass", "add Cat ag=55 init=1", "add Dan ag=10 init=1", "Bob pass")
    assert due(game) == (1, "Dan")
    game("Dan pass")
    assert due(game) == (2, "Cat")


def test_those_who_are_out_or_removed_are_skipped():
    game = duel(more=CAT)
    game("set Bob out=yes", "Ann pass")
    assert due(game) == (1, "Cat")
    game("remove Cat")
    assert due(game) == (2, "Ann")
    game.refuses("Ann attack Bob", "Bob is out")


def test_the_stunned_can_only_pass():
    game = duel("stunned=yes")
    game.refuses("Ann aim", "stunned")
    game("Ann pass")
    assert due(game) == (1, "Bob")


def test_the_helpless_act_only_by_force():
    game = duel("helpless=yes")
    game.refuses("Ann aim", "helpless")
    game('Ann aim force="slips a hand free"')
    assert game["Ann"]["aiming"] is True


def test_a_surprised_newcomer_loses_one_turn_and_no_more():
    game = duel()
    game("Ann pass", "add Cat ag=55 init=1 surprised=yes", "Bob pass")
    assert (due(game), game["Cat"]["surprised"]) == ((2, "Ann"), True)
    game("Ann pass", "Bob aim")
    game.refuses("Ann aim", "Bob is due")
    game("Cat pass")
    assert (due(game), game["Cat"]["surprised"]) == ((3, "Ann"), False)


def test_when_everyone_is_surprised_the_first_round_is_lost():
    assert due(duel("surprised=yes", "surprised=yes")) == (2, "Ann")


def test_a_newcomer_goes_by_agility_among_equals_and_waits_if_the_count_has_passed():
    game = duel()
    game("Ann aim", "add Cat initiative=50 ag=31", "add Dan initiative=50 ag=30", "Ann pass")
    assert due(game) == (1, "Dan")
    game("Dan pass", "Bob pass")
    assert due(game) == (2, "Cat")


def test_one_who_falls_in_his_own_turn_loses_the_rest_of_it():
    game = duel(more=CAT)
    game("Ann aim", "set Ann out=yes", "set Ann out=no")
    assert (due(game), game["Ann"]["half-actions"]) == ((1, "Bob"), 0)


def test_with_nobody_standing_nobody_is_due():
    game = duel()
    game("remove Ann", "set Bob out=yes")
    assert due(game) == (1, None)


def test_one_who_arrives_between_rounds_above_the_last_to_act_is_not_skipped():
    game = duel()
    game("Ann pass", "Bob pass", "add Cat initiative=45", "Ann pass")
    assert due(game) == (2, "Cat")


def test_a_forced_action_ends_nobodys_turn():
    game = duel()
    game("Ann aim", 'Bob aim force="ready for it"')
    assert (due(game), game["Ann"]["half-actions"]) == ((1, "Ann"), 1)
