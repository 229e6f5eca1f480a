import pytest

from tests.wfrp2.duel import duel, profile


@pytest.mark.parametrize(
    ("ann", "bob", "wins"),
    [
        (40, 41, True),
        (41, 40, False),
        (20, 21, True),
        (21, 20, False),
        (21, 30, False),
        (90, 95, False),
    ],
)
def test_a_sole_success_wins_and_then_more_degrees(ann, bob, wins):
    game = duel()
    game(f"Ann feint Bob Ann.test={ann} Bob.test={bob}")
    assert game.outcomes[-1] == ("feint.opening" if wins else "feint.failed")


def test_a_tie_may_be_rolled_again():
    game = duel(options="opposed-tie=reroll")
    game("Ann feint Bob Ann.test=90,25,5 Bob.test=95,22,35")
    assert game.outcomes == ["opposed-tie.again"] * 2 + ["opposed.better", "feint.opening"]


def test_a_tie_that_could_never_be_broken_is_a_stalemate():
    game = duel("ws=0", "ws=0", "opposed-tie=reroll")
    game("Ann feint Bob")
    assert game.outcomes == ["opposed-tie.stalemate", "feint.failed"]


def test_after_a_feint_the_next_attack_cannot_be_stopped():
    game = duel(bob="offhand=shield skills=dodge-blow")
    game("Ann feint Bob test=1,99", "Ann attack Bob hit=10")
    assert game.waiting == ("Ann", "damage")


@pytest.mark.parametrize(
    "then", [("Ann move", "Bob pass", "Ann attack Bob"), ("Bob pass", "Ann charge Bob")]
)
def test_any_other_action_loses_the_opening(then):
    game = duel(bob="offhand=shield")
    game("Ann feint Bob test=1,99", *then[:-1], f"{then[-1]} hit=10")
    assert game.waiting == ("Bob", "defence")


@pytest.mark.parametrize(
    ("line", "ann", "bob"),
    [
        ("test=1,99", 0, 2),
        ("follow=yes test=1,99", 2, 2),
        ("follow=yes test=99,1", 0, 0),
        ("blocked=yes", 0, 0),
    ],
)
def test_a_manoeuvre_moves_the_opponent_two_yards(line, ann, bob):
    game = duel()
    game(f"Ann manoeuvre Bob {line}")
    assert (game.waiting, game["Ann"]["moved"], game["Bob"]["moved"]) == (None, ann, bob)
    assert game["Ann"]["half-actions"] == 1


def test_the_referee_may_call_for_any_test():
    game = duel()
    game('Ann other "swing on the rope" test=ag mod=10 test=15')
    assert game.needed("test") == [40]
    assert "by 2 degrees" in game.told
    game('Ann other "keep her nerve" needs=25 cost=free test=26')
    assert (game.outcomes, game["Ann"]["half-actions"]) == (["test.failed"], 1)


def test_the_referee_may_call_for_an_opposed_test():
    game = duel(bob="s=50")
    game('Ann other "shove" cost=full test=s against=Bob test=30,30')
    assert (game.needed("test"), game.outcomes[-1], game.state["turn"]) == (
        [35, 50],
        "other.lost",
        "Bob",
    )


@pytest.mark.parametrize(
    ("line", "fault"),
    [("against=Bob", "with test= as well"), ("test=s against=Ann", "another fighter")],
)
def test_an_opposed_test_needs_a_characteristic_and_another_fighter(line, fault):
    duel().refuses(f'Ann other "shove" {line}', fault)


def test_even_a_skill_of_one_gets_its_roll():
    game = duel("ws=1", "ws=0")
    game("Ann feint Bob test=1")
    assert game.outcomes[-1] == "feint.opening"


@pytest.mark.parametrize(
    "action", ["feint Bob", "manoeuvre Bob", 'other "shove" test=s against=Bob']
)
@pytest.mark.parametrize(("tie", "asked"), [("stalemate", None), ("reroll", ("Bob", "test"))])
def test_after_a_failure_the_opponent_rolls_only_if_a_tie_is_rolled_again(action, tie, asked):
    game = duel(options=f"opposed-tie={tie}")
    game(f"Ann {action} Ann.test=99")
    assert game.waiting == asked


@pytest.mark.parametrize(("roll", "asked"), [(20, None), (21, ("Bob", "test"))])
def test_an_opponent_who_cannot_match_the_degrees_does_not_roll(roll, asked):
    # At WS 20 the most is one degree.
    game = duel(bob="ws=20")
    game(f"Ann feint Bob Ann.test={roll}")
    assert game.waiting == asked
    assert ("feint.opening" in game.outcomes) == (asked is None)


def test_an_opponents_die_that_cannot_matter_is_still_taken_if_it_was_typed():
    step = duel()("Ann feint Bob test=99,5")
    assert ([answer.value for answer in step.used], step.spare) == (["99", "5"], ())


def test_a_free_attack_out_of_turn_spoils_no_feint():
    game = duel(bob="offhand=weapon")
    game("Ann reload", "Ann feint Bob test=1,99", "Ann free-attack Bob hit=99", "Bob pass")
    game("Ann attack Bob hit=1")
    assert game.waiting == ("Ann", "damage")


def test_a_free_action_in_the_fighters_own_turn_does():
    game = duel(bob="offhand=weapon")
    game("Ann feint Bob test=1,99", 'Ann other "taunts" cost=free')
    assert game.outcomes == ["aim-and-feint.feint"]
    game("Ann attack Bob hit=1")
    assert game.waiting == ("Bob", "defence")


@pytest.mark.parametrize(
    ("bob", "roll", "asked"), [(31, 10, True), (30, 10, False), (1, 40, True), (0, 40, False)]
)
def test_the_opponent_rolls_while_he_could_match_the_degrees(bob, roll, asked):
    game = duel(bob=f"ws={bob}")
    game(f"Ann feint Bob test={roll}")
    assert game.waiting == (("Bob", "test") if asked else None)


def test_an_opening_is_only_against_the_one_who_fell_for_it():
    game = duel(more=f"add Cat side=red initiative=1 {profile('offhand=shield')}")
    game("Ann feint Bob test=1,99", "Ann attack Cat hit=10")
    assert game.waiting == ("Cat", "defence")


@pytest.mark.parametrize(("roll", "succeeded"), [(35, True), (36, False)])
def test_a_plain_test_records_whether_it_came_off(roll, succeeded):
    game = duel()
    game('Ann other "lifts the bar" test=s')
    game.fight.answer(str(roll))
    assert game["Ann"]["succeeded"] is succeeded
