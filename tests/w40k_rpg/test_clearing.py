"""Clearing a jammed gun."""

import pytest

from tests.w40k_rpg.skirmish import skirmish


@pytest.mark.parametrize(
    ("typed", "jammed"),
    [("", False), ("test=40", False), ("test=41", True), ("test=41 mod=10", False)],
)
def test_a_typed_test_is_on_bs(typed, jammed):
    game = skirmish(Ana="jammed=yes")
    game(f"Ana clear {typed}")
    assert (game.waiting, game["Ana"].get("jammed", False)) == (None, jammed)


def test_the_full_book_asks_for_the_test():
    game = skirmish("book=full", Ana="jammed=yes fatigue=1")
    game("Ana clear")
    assert (game.waiting, game.needed("test")) == (("Ana", "test"), [30])
