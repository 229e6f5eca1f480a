"""The prompt's hints are for the prompt, and a fault of ours does not end the evening."""

import pytest

from projections.terminal import board

pytestmark = pytest.mark.usefixtures("duel")


@pytest.mark.parametrize("word", ["board", "status", "list"])
def test_other_names_for_the_board_lead_to_show(combat, word):
    assert combat("play", input=f"{word}\n") == combat("show")
    assert "Did you mean show?" in combat(word, status=2)


def test_hints_do_not_send_the_user_to_the_shell(combat):
    typed = "attack gob1 hit=99\namend 4:hit=98 --yes\nnew Next from=Duel\n"
    printed = combat("play", input=typed)
    assert "`undo` takes it back" in printed
    assert "combat " not in printed


def test_an_internal_error_is_owned_up_to_and_play_goes_on(combat, state, monkeypatch):
    monkeypatch.setattr(board, "lines", lambda fight: 1 / 0)
    printed = combat("play", input="show\nattack gob1 hit=99\n", status=1)
    assert "Internal error: ZeroDivisionError" in printed
    assert "This fight is as it was" in printed
    assert state()["step"] == 4


def test_an_internal_error_after_a_write_does_not_deny_the_write(combat, state, monkeypatch):
    monkeypatch.setattr(board.words, "status", lambda status: 1 / 0)
    assert "`history` shows what was stored" in combat("play", input="pass\n", status=1)
    assert state()["step"] == 4


def test_an_action_typed_at_a_question_is_told_what_is_asked(terminal):
    play = terminal("play")
    play.prompt()
    play.enter("attack gob1")
    assert "Type the die, or r to auto-roll" in play.enter("Gertrude aim")
    play.enter("later")
    assert "Press Enter to go on" in play.enter("Gertrude aim")


def test_the_set_up_says_how_to_add_fighters_by_name(terminal):
    play = terminal("--log", "empty.db", "play")
    play.prompt()
    play.enter("wfrp2", "")
    assert "type `own`" in " ".join(play.enter("Greta, Hans").split())
