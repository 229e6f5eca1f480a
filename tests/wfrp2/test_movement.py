import pytest

from tests.wfrp2.duel import duel


@pytest.mark.parametrize(
    ("ann", "action", "yards"),
    [
        ("", "move", 8),
        ("", "disengage", 8),
        ("", "charge Bob hit=99", 16),
        ("", "run", 24),
        ("", "move terrain=difficult", 4),
        ("m=5", "move", 10),
        ("mount-m=8", "run", 48),
    ],
)
def test_the_furthest_that_each_action_goes(ann, action, yards):
    game = duel(ann)
    game.refuses(f"Ann {action} yards={yards + 1}", f"{yards} yards")
    game.refuses(f"Ann {action} squares={yards // 2 + 1}", f"{yards // 2} squares")
    game(f"Ann {action} squares={yards // 2}")
    assert game["Ann"]["moved"] == yards


def test_nobody_runs_in_difficult_terrain():
    duel().refuses("Ann run terrain=difficult", "difficult terrain")


def test_standing_up_ends_prone():
    game = duel("prone=yes")
    game("Ann stand")
    assert game["Ann"]["prone"] is False


@pytest.mark.parametrize(
    ("action", "left"),
    [
        *((half, 1) for half in ("move", "stand", "ready", "reload", "aim", "parrying-stance")),
        *(
            (full, 0)
            for full in ("run", "jump", "disengage", "reload cost=full", "defensive-stance")
        ),
    ],
)
def test_what_each_action_costs(action, left):
    game = duel()
    game(f"Ann {action}")
    assert (game["Ann"]["half-actions"], game.state["turn"]) == (left, "Ann" if left else "Bob")


@pytest.mark.parametrize(("line", "yards"), [("move yards=9", 9), ("run terrain=difficult", 12)])
def test_the_referee_may_allow_what_the_ground_forbids(line, yards):
    game = duel()
    game(f'Ann {line} force="downhill"')
    assert game["Ann"]["moved"] == yards


def test_a_distance_that_is_not_given_is_the_most_for_a_move_and_unknown_for_a_charge():
    game = duel()
    game("Ann move", "Bob charge Ann hit=99")
    assert (game["Ann"]["moved"], game["Bob"]["moved"]) == (8, 0)


def test_one_who_limps_has_movement_1():
    duel("limping=yes")("Ann move", "expect Ann moved=2")
