import re

import pytest

from tests.stories.telling import exported
from tests.wfrp2.duel import duel


def test_a_reroll_costs_a_point_and_has_the_same_target():
    game = duel("fortune=2")
    game("Ann charge Bob hit=90 fortune=yes hit=91")
    assert (game.waiting, game.needed("hit"), game["Ann"]["fortune"]) == (None, [50, 50], 1)


def test_without_a_terminal_the_default_is_no():
    game = duel("fortune=1")
    game("Ann attack Bob hit=90")
    assert (game.waiting, game["Ann"]["fortune"]) == (None, 1)


def test_a_fight_may_insist_on_asking():
    game = duel("fortune=1", options="defaults=ask")
    game("Ann attack Bob hit=90")
    assert game.waiting == ("Ann", "fortune")


def test_a_defender_may_reroll_too():
    game = duel(bob="fortune=1 offhand=weapon")
    game("Ann attack Bob hit=10 defence=parry defend=90,40 fortune=yes")
    assert (game.waiting, game["Bob"]["wounds"], game["Bob"]["fortune"]) == (None, 12, 0)


def test_a_point_buys_a_half_action_after_a_full_one():
    game = duel("fortune=1")
    game("Ann run", "Ann fortune buy=half-action", "Ann aim")
    assert (game["Ann"]["aiming"], game.state["turn"]) == (True, "Bob")


def test_a_half_action_bought_early_comes_with_the_turn():
    game = duel("fortune=1")
    game("Ann fortune buy=half-action", "Ann run")
    assert (game["Ann"]["half-actions"], game.state["turn"]) == (1, "Ann")


def test_a_point_buys_a_second_parry_or_dodge():
    game = duel("a=3", "fortune=2 offhand=weapon skills=dodge-blow")
    game("Ann swift-attack Bob hit=10,10,10 defence=parry,dodge defend=1,1")
    assert game.waiting == ("Ann", "damage")
    game.fight.undo()
    game("Bob fortune buy=parry", "Bob fortune buy=dodge", "set Ann a=5")
    game("Ann swift-attack Bob hit=1,1,1,1,1 defence=parry,parry,dodge,dodge defend=1,1,1,1")
    assert (game.waiting, game["Bob"]["fortune"]) == (("Ann", "damage"), 0)


def test_a_point_buys_a_die_more_initiative():
    game = duel(bob="fortune=2")
    game("Bob fortune buy=initiative init=6", "Bob fortune buy=initiative init=6")
    assert (game["Bob"]["initiative"], game.state["turn"]) == (52, "Bob")


def test_nothing_is_bought_without_a_point():
    duel().refuses("Ann fortune buy=parry", "no fortune points")


@pytest.mark.parametrize(
    ("ann", "line", "asked"),
    [
        ("fortune=1", "hit=40 damage=1", False),
        ("fortune=0", "hit=41", False),
        ("fortune=1", "mod=-40", False),
        ("fortune=1", "mod=-39 hit=2", True),
    ],
)
def test_a_reroll_is_offered_only_for_a_failure_that_it_could_mend(ann, line, asked):
    game = duel(ann, options="defaults=ask")
    game(f"Ann attack Bob {line}")
    assert game.waiting == (("Ann", "fortune") if asked else None)


def test_a_bought_dodge_follows_the_rounds_own():
    game = duel("a=3", "fortune=1 skills=dodge-blow")
    game("Bob fortune buy=dodge", "Ann swift-attack Bob hit=1,1,1 defence=dodge,dodge defend=1,1")
    assert (game.outcomes.count("dodge.made"), game.waiting) == (2, ("Ann", "damage"))


def test_a_bought_parry_is_not_with_the_off_hand():
    game = duel("a=2", "fortune=1 offhand=weapon", "offhand-parry=-20")
    game("Bob fortune buy=parry", "Ann swift-attack Bob hit=1,1 defence=parry,parry defend=1,1")
    assert game.needed("defend") == [20, 40]


def test_a_bought_half_action_is_no_second_blow():
    for action in ("charge", "swift-attack", "all-out-attack", "guarded-attack"):
        game = duel("fortune=1")
        game("Ann fortune buy=half-action", f"Ann {action} Bob hit=99")
        game.refuses("Ann attack Bob", "already struck")


def test_a_half_action_bought_after_a_delay_waits_for_the_next_turn():
    game = duel("fortune=1")
    game("Ann delay", "Ann fortune buy=half-action")
    assert game.state["turn"] == "Bob"
    game("Bob pass", "Ann run")
    assert game["Ann"]["half-actions"] == 1


def test_the_referee_may_give_a_point_away():
    game = duel()
    game('Ann fortune buy=initiative init=3 force="a blessing"')
    assert (game["Ann"]["initiative"], game["Ann"]["fortune"]) == (53, 0)


def test_a_bought_parry_or_dodge_is_kept_until_it_is_used():
    game = duel("fortune=2 offhand=shield skills=dodge-blow", "a=4")
    game("Ann fortune buy=parry", "Ann fortune buy=dodge", "Ann charge Bob hit=99")
    assert (game["Ann"]["bought-parries"], game["Ann"]["bought-dodges"]) == (1, 1)
    game("Bob swift-attack Ann hit=1,1,1,1 defence=parry,parry,dodge,dodge defend=1,1,1,1")
    assert (game.waiting, game["Ann"]["wounds"], game["Ann"]["bought-parries"]) == (None, 12, 0)


@pytest.mark.parametrize("more", ["Ann fortune buy=half-action", "set Ann half-actions=1"])
def test_a_longer_last_turn_gives_no_turn_back_to_the_surprised(more):
    game = duel("fortune=1", "surprised=yes")
    game("Ann charge Bob hit=99", more, "Ann aim")
    assert (game.state["round"], game.state["turn"]) == (2, "Ann")


def test_a_longer_last_turn_gives_none_to_one_who_came_between_rounds():
    game = duel(bob="fortune=1")
    game("Ann run", "Bob run", "add Cat initiative=60", "Bob fortune buy=half-action", "Bob aim")
    assert (game.state["round"], game.state["turn"]) == (2, "Cat")


def test_the_story_tells_several_rerolls_in_one_action_once():
    game = duel("a=2 fortune=2")
    game("Ann swift-attack Bob hit=90,91,92,93 fortune=yes,yes")
    story = exported(game.fight, "txt")
    assert story.count("fortune") == 1
    assert re.search("spent (2|two) fortune points", " ".join(story.split()))


@pytest.mark.parametrize(("bought", "needed"), [("parry", 40), ("dodge", 30)])
def test_a_defence_bought_on_being_hit_is_used_at_once(bought, needed):
    game = duel(bob="fortune=1 skills=dodge-blow")
    game("Ann attack Bob hit=10 defence=dodge defend=1")
    game(f"Ann free-attack Bob hit=10 buy={bought} defend=1")
    assert game.needed("defend") == [needed]
    game("expect Bob fortune=0 bought-parries=0 bought-dodges=0 wounds=12")


def test_a_bought_parry_needs_no_off_hand():
    game = duel(bob="fortune=1 off-arm-useless=yes")
    game("Bob fortune buy=parry", "Ann attack Bob hit=10")
    assert game.waiting == ("Bob", "defence")
