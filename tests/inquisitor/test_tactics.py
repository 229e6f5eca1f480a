"""What the program does with a fighter, as its summary in `combat rules` says."""

import pytest

from tests.inquisitor.duel import duel
from tests.support.games import Game


def first_lines(game, line):
    before = game.last.number
    game(line)
    return [step.text for step in game.fight.chronicle.steps if step.number > before]


def test_the_fastest_goes_first_with_a_third_of_the_dice_aside():
    game = Game("""
        fight Duel rules=inquisitor
        add Slow side=blue ws=50 speed=2
        add Fast side=red ws=50 speed=6
        """)
    assert first_lines(game, "auto") == ["Fast turn aside=2"]


def test_one_with_tactics_of_his_own_sets_none_aside():
    assert first_lines(duel(bob="tactics=shoot"), "auto Bob") == ["Bob turn"]


def test_a_turn_under_way_goes_on_with_getting_up_and_picking_up():
    game = duel(ann="prone=yes armed=no")
    assert first_lines(game, "auto") == ["Ann stand", "Ann pick-up", "Ann initiate Bob"]


def test_actions_that_he_has_no_use_for_are_given_up():
    assert first_lines(duel(ann="tactics=pass"), "auto") == ["next"]


@pytest.mark.parametrize(
    ("bob", "defence"),
    [
        # Against a WS of 55, in blows stopped of 100: parry 26, block 18, dodge 18, sidestep 1.
        ("", "parry"),
        # A penalty of 25 leaves the parry 12.
        ("parry-penalty=25", "dodge"),
        # With no point to spend, only the block and the sidestep are left.
        ("aside=0", "block"),
        ("aside=0 parry-penalty=30", "sidestep"),
        # At WS 40 a sidestep lets in more blows than it stops.
        ("aside=0 armed=no ws=40", "none"),
    ],
)
def test_he_takes_the_defence_that_stops_most_blows(bob, defence):
    game = duel(ann="tactics=attack", bob=bob)
    game("set Ann has-initiative=yes", "auto Ann,Bob")
    chosen = [
        each.details.get("defence", "none")
        for each in game.last.resolutions
        if each.rule == "defences" and each.outcome
    ]
    assert chosen == [defence]


def test_one_who_has_used_every_action_begins_a_new_turn():
    game = duel()
    game("set Ann actions=0")
    assert first_lines(game, "auto Ann") == ["Ann turn aside=1"]
