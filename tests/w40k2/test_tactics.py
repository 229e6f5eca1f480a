"""What the program does with a model."""

import pytest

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
