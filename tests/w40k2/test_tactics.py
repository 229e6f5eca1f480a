"""What the program does with a model."""

import pytest

from combat_es.systems.w40k2.tactics import TACTICS
from tests.w40k2.duel import duel

RIFLE = "bs=3 weapon-s=3 weapon-range=12/24"


@pytest.mark.parametrize(
    ("ann", "action"),
    [
        (RIFLE, "shoot"),
        (f"{RIFLE} jams=1", "clear"),
        (f"{RIFLE} qualities=pistol", "attack"),
        (RIFLE.replace("bs=3", ""), "attack"),
        ("bs=3", "attack"),
    ],
)
def test_only_a_model_with_bs_and_a_gun_that_is_no_pistol_shoots(ann, action):
    game = duel(ann)
    game("auto Ann")
    assert game.last.line.action == action


def test_the_broken_do_nothing():
    game = duel("broken=yes")
    game("auto")
    assert game.last.text == "Bob attack Ann"


@pytest.mark.parametrize(("best", "key"), [(4, "reroll"), (3, "wound")])
def test_a_parry_is_for_a_die_of_4_or_more(best, key):
    game = duel("ws=9 parries=1", "a=2")
    game(f"Ann attack Bob Ann.dice=6 Bob.dice={best},2")
    choices = game.last.question.choices
    game.fight.answer(TACTICS.choose(None, None, "parry", choices, None, None))
    assert game.waiting[1] == key
