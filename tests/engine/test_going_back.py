import pytest

from combat_es import Changes, MovedOn, Refused
from tests.wfrp2.duel import duel


def numbers(game):
    return [step.number for step in game.fight.chronicle.steps]


@pytest.fixture
def game():
    game = duel("fortune=1")
    game("Ann aim", "Ann attack Bob hit=99 fortune=yes hit=10 damage=5", "Bob run")
    return game


def test_undo_gives_back_wounds_actions_and_fortune(game):
    game.fight.undo(2)
    ann = game["Ann"]
    assert (game["Bob"]["wounds"], ann["fortune"], ann["half-actions"], ann["aiming"]) == (
        12,
        1,
        1,
        True,
    )


def test_a_step_number_is_never_used_twice(game):
    game.fight.undo()
    game("Bob pass")
    assert numbers(game) == [0, 1, 2, 3, 4, 5, 7]


def test_one_redo_reverses_a_whole_rewind(game):
    game.fight.rewind(3)
    assert numbers(game) == [0, 1, 2, 3]
    game.fight.redo()
    assert numbers(game) == [0, 1, 2, 3, 4, 5, 6]


def test_new_work_ends_the_chance_to_redo(game):
    game.fight.undo()
    game('note "moving on"')
    with pytest.raises(Refused, match="nothing to redo"):
        game.fight.redo()


def test_the_fight_line_stays(game):
    with pytest.raises(Refused, match="Only 6 can be undone"):
        game.fight.undo(7)
    game.fight.undo(6)
    with pytest.raises(Refused, match="nothing to undo"):
        game.fight.undo()


def test_rewinding_to_a_step_that_is_not_there_lists_those_that_are(game):
    with pytest.raises(Refused, match="The steps are 0-6"):
        game.fight.rewind(9)


def test_an_undo_never_lands_on_a_step_that_its_author_has_not_seen(game):
    game.log.fight().record("Ann pass")
    with pytest.raises(MovedOn):
        game.fight.undo()
    assert game.log.fight().state["step"] == 7


def test_undoing_an_amendment_after_a_rewind_brings_back_nothing_that_was_cut(game):
    game.fight.amend(game.fight.whatif(Changes(["1:w=20"], drop=[5])))
    game.fight.rewind(4)
    game.fight.undo()
    assert (numbers(game), game["Ann"]["w"]) == ([0, 1, 2, 3, 4], 12)
