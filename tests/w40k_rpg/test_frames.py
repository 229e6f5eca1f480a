"""The replay page takes short cuts to each step's board, and must still show the same board."""

import pytest

from projections.export.page.frames import Frames
from projections.views import board, places
from tests.support.games import memory_log
from tests.support.random_play import RandomPlay


@pytest.mark.parametrize("seed", range(4))
def test_every_frame_shows_the_board_of_its_step(seed):
    play = RandomPlay(memory_log(), "w40k-rpg", seed=seed, fighters=5)
    for _ in range(60):
        play.step()
    fight = play.fight.chronicle
    frames = Frames(fight.book)
    for step, state in fight.walk():
        frames.frame(state, step)
        rows = board.rows(fight.book, state, board.columns(fight.book, state))
        for kind, parts in (("row", rows), ("place", tuple(places.places(fight.book, state)))):
            assert tuple(part.value for part in frames.latest if part.kind == kind) == parts
