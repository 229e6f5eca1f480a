import pytest

from tests.wfrp2.duel import duel, profile

CAT = f"add Cat side=red initiative=30 {profile('')}"


def test_a_delay_ends_the_turn_and_keeps_one_half_action():
    game = duel()
    game("Ann delay", "Bob aim", "Ann attack Bob hit=10 damage=2")
    assert (game["Bob"]["wounds"], game.state["turn"], game["Ann"]["delayed"]) == (10, "Bob", False)


def test_a_full_action_cannot_come_out_of_the_reserve():
    game = duel(more=CAT)
    game("Ann delay")
    game.refuses("Ann charge Bob", "only a half action")


def test_the_reserve_cannot_be_a_second_blow():
    game = duel(more=CAT)
    game("Ann attack Bob hit=99", "Ann delay")
    game.refuses("Ann attack Bob", "already struck")


def test_a_delayed_fighters_line_is_his_reserve_first():
    game = duel()
    game("Ann delay", "Bob pass", "Ann move", "Ann move")
    assert (game.state["turn"], game["Ann"]["half-actions"]) == ("Ann", 1)


def test_the_reserve_is_lost_when_the_next_turn_begins():
    game = duel()
    game("Ann delay", "Bob pass", "Ann run")
    assert (game["Ann"]["delayed"], game.state["turn"]) == (False, "Bob")


@pytest.mark.parametrize(("tests", "wounds", "delayed"), [("5,25", 10, False), ("25,5", 12, True)])
def test_two_who_delayed_settle_it_on_agility(tests, wounds, delayed):
    game = duel(more=CAT)
    game("Ann delay", "Bob delay", f"Ann attack Bob against=Bob test={tests} hit=10 damage=2")
    assert game.needed("test") == [30, 30]
    assert (game["Bob"]["wounds"], game["Ann"]["delayed"]) == (wounds, delayed)


def test_a_clash_needs_two_who_delayed():
    game = duel(more=CAT)
    game("Ann delay")
    game.refuses("Ann attack Bob against=Bob", "both delayed")


def test_a_free_or_forced_action_leaves_the_reserve():
    game = duel(more=CAT)
    game("Ann delay", "Ann free-attack Bob hit=99", 'Ann aim force="a gift"')
    assert (game["Ann"]["delayed"], game.state["turn"]) == (True, "Bob")


def test_delaying_again_begins_the_new_turn():
    game = duel()
    game("Ann delay", "Bob pass", "Ann delay")
    assert (game.state["round"], game.state["turn"], game["Ann"]["delayed"]) == (2, "Bob", True)


def test_nobody_clashes_with_himself():
    game = duel(more=CAT)
    game("Ann delay")
    game.refuses("Ann move against=Ann", "both delayed")


@pytest.mark.parametrize(
    "action", ["aim", "parrying-stance", "stand", 'ready "a torch"', "reload", 'other "ducks"']
)
@pytest.mark.parametrize(("tests", "outcome"), [("1,99", "first"), ("99,1", "waits")])
def test_any_half_action_may_clash(action, tests, outcome):
    game = duel()
    game("Ann delay", "Bob delay", f"Ann {action} against=Bob test={tests}")
    assert f"clash.{outcome}" in game.outcomes
    assert game["Ann"]["delayed"] == (outcome == "waits")


@pytest.mark.parametrize("action", ["aim", "move", "stand", "reload", 'other "ducks"'])
def test_an_action_whose_only_test_is_a_clash_takes_no_modifier(action):
    duel().refuses(f"Ann {action} mod=10", "no test for mod=")
