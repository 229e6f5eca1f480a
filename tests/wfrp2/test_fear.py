import pytest

from tests.wfrp2.duel import duel


def sees(bob, ann="", test="test=41"):
    game = duel(f"wp=40 {ann}", f"talents={bob}")
    game(f"Bob frighten {test}")
    assert game.waiting is None
    return game


def test_fear_costs_a_turn_and_is_then_tested_each_turn():
    game = sees("frightening")
    game.refuses("Ann attack Bob", "afraid")
    game("Bob pass", "Ann attack Bob test=41", "expect turn=Bob", "Bob pass")
    game("Ann attack Bob test=40 hit=10 damage=5", "expect Ann afraid=no", "expect Bob wounds=7")


def test_the_afraid_can_parry_but_not_dodge():
    game = sees("frightening", "offhand=weapon skills=dodge-blow")
    game("Bob attack Ann hit=10")
    assert game.last.question.choices == ("parry", "none")


def test_fear_ends_with_its_cause():
    sees("frightening")("set Bob out=yes", "expect Ann afraid=no")


def test_the_unsettled_are_at_minus_10_until_they_pass():
    game = sees("unsettling")
    game("Ann attack Bob test=41 hit=99")
    assert game.needed("hit") == [30]
    game("Bob pass", "Ann attack Bob test=40 hit=99")
    assert game.needed("hit") == [40]


@pytest.mark.parametrize(
    ("bob", "ann", "test", "after"),
    [
        ("frightening", "", "test=40", (False, None)),
        ("terrifying", "", "test=41", (True, 1)),
        ("terrifying", "talents=fearless", "test=41", (True, None)),
        ("frightening", "talents=fearless", "", (False, None)),
        ("unsettling", "talents=fearless", "", (False, None)),
        ("terrifying", "talents=undead", "", (False, None)),
        ("terrifying", "talents=stout-hearted", "test=50", (False, None)),
    ],
)
def test_talents_against_fear(bob, ann, test, after):
    fighter = sees(bob, ann, test)["Ann"]
    assert (fighter["afraid"], fighter["ip"]) == after


def test_a_called_test_against_fear_has_the_same_talents():
    game = duel("wp=40 talents=stout-hearted", "wp=40 talents=fearless")
    game("test Ann,Bob wp fail=afraid test=51")
    assert (game.needed("test"), game["Ann"]["afraid"], game["Bob"]["afraid"]) == (
        [50],
        True,
        False,
    )
    game("test Ann wp test=51")
    assert game.needed("test") == [40]


def test_fear_that_was_set_by_hand_is_tested_too():
    game = duel("wp=40 afraid=yes")
    game("Bob pass", "Ann move test=40", "expect Ann afraid=no")


def test_only_terror_adds_an_insanity_point():
    assert sees("frightening", "ip=2")["Ann"]["ip"] == 2
    assert sees("terrifying", "ip=2")["Ann"]["ip"] == 3


def test_the_undead_ignore_a_called_test_against_fear_but_can_be_unsettled():
    game = sees("unsettling", "talents=undead")
    game("test Ann wp fail=afraid", "expect Ann afraid=no unsettled=yes")


def test_being_unsettled_ends_with_its_cause():
    sees("unsettling")("set Bob ws=41", "set Bob out=yes", "expect Ann unsettled=no")


def test_only_the_named_target_is_frightened():
    game = duel("wp=40", "talents=frightening", more="add Cy side=blue initiative=1 wp=40")
    game("Bob frighten Cy test=41", "expect Cy afraid=yes", "expect Ann afraid=no")


def test_a_new_fear_does_not_end_with_an_old_cause():
    game = sees("frightening")
    game("set Ann afraid=no", "test Ann wp fail=afraid test=41", "set Bob out=yes")
    game("expect Ann afraid=yes")


def test_a_stout_heart_helps_the_later_tests_against_fear_but_not_the_unsettling():
    stout = "talents=stout-hearted"
    sees("frightening", stout, "test=51")("Bob pass", "Ann move test=50", "expect Ann afraid=no")
    sees("unsettling", stout)("Ann move test=41", "expect Ann unsettled=yes")
