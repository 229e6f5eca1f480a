"""`combat play`, through a real pseudo-terminal."""

import signal
from pathlib import Path

import pytest

CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


@pytest.fixture
def play(terminal, duel):
    screen = terminal("play")
    assert "Gertrude is due" in screen.prompt()
    return screen


def files():
    return sorted(path.name for path in Path().iterdir())


def test_a_whole_fight_survives_a_mistyped_die_back_an_undo_and_ctrl_c(play, state, combat):
    assert "rolls d100 for the attack (hit), needing 38 or less" in play.enter("attack gob3")
    assert "no face 310" in play.enter("310")
    assert "rolls d10 for damage" in play.enter("13")
    assert "rolls d100 for the attack" in play.enter("back")
    # 7 + SB 3 - TB 3
    assert "wounds 8 -> 1" in play.enter("31", "7")
    play.enter("pass", "attack gert", "5", "9")
    assert state()["fighters"]["Gertrude"]["wounds"] == 3
    assert "Undid step 6" in play.enter("undo")
    play.enter("attack gert", "5")

    play.press(CTRL_C)
    assert "Waiting: Goblin 1 rolls d10 for damage" in play.prompt()
    assert state()["waiting"] == {"who": "Goblin 1", "key": "damage"}
    assert "wounds 12 -> 10" in play.enter("", "2")

    play.enter("remove gob1 reason=flees", "remove gob2 reason=flees", "pass")
    # 9 against 1 wound left is a critical of 8, and a roll of 1 then kills.
    assert "only one side is left standing (party)" in play.enter("attack gob3", "20", "9", "1")
    play.press(CTRL_D)
    assert play.ends() == 0
    assert files() == ["combat.db"]
    fighters = state()["fighters"]
    assert (fighters["Gertrude"]["wounds"], fighters["Goblin 3"]["out"]) == (10, True)
    combat("verify")


def test_a_newcomer_is_walked_into_a_fight(terminal, state):
    play = terminal("play")
    assert "wfrp2" in play.prompt()
    assert "Unknown rule system" in play.enter("chess")
    play.enter("wfrp2", "The road", "sellsword", "2 sneaks", "", "7", "foes.init=3")
    play.shows("Round 1: Sellsword is due")
    assert list(state()["fighters"]) == ["Sellsword", "Sneak 1", "Sneak 2"]
    assert state()["fight"] == "The road"


def test_a_newcomer_with_fighters_of_her_own_is_shown_how_to_add_them(terminal):
    play = terminal("play")
    play.prompt()
    assert "add Gertrude side=party ws=" in play.enter("wfrp2", "", "own")


def test_a_fight_line_skips_the_walk(terminal, state):
    play = terminal("play")
    play.prompt()
    play.enter("fight Brawl rules=freeform", "add Ana hits=3")
    assert state()["fighters"]["Ana"]["hits"] == 3


def test_leaving_the_walk_leaves_no_log(terminal):
    play = terminal("play")
    play.prompt()
    play.press(CTRL_D)
    assert (play.ends(), files()) == (0, [])


def test_tab_completes_an_action_and_its_target(play, state):
    assert "needing 28 or less" in play.enter("guar\tgob2\t")
    play.enter("5", "4")
    assert state()["fighters"]["Goblin 2"]["wounds"] == 4


def test_the_status_bar_says_what_is_left_of_the_turn(play):
    play.enter("aim")
    play.shows("Round 1: Gertrude is due, with 1 half action left")


def test_the_history_holds_lines_from_an_earlier_sitting_and_no_dice(terminal, duel, combat):
    combat("record note Rain")
    play = terminal("play")
    play.prompt()
    play.enter("attack gob1", "99")
    play.shows("wounds 12")
    play.press(UP)
    play.shows("attack gob1")
    play.press(UP)
    assert "Note: Rain" in play.enter("")


def test_a_waiting_exchange_is_resumed(terminal, duel, combat):
    combat("record attack gob1 hit=31")
    play = terminal("play")
    assert "Gertrude rolls d10 for damage" in play.prompt()
    assert "wounds 8 -> 4" in play.enter("4")


@pytest.mark.parametrize("ending", ["ctrl-d", "hang-up", "terminate"])
def test_leaving_in_the_middle_of_an_exchange_loses_nothing_and_closes_the_log(play, state, ending):
    play.enter("attack gob1", "31")
    play.shows("damage>")
    if ending == "ctrl-d":
        play.press(CTRL_D)
        play.ends()
    elif ending == "terminate":
        play.child.kill(signal.SIGTERM)
        play.ends()
    else:
        play.child.ptyproc.fileobj.close()
        play.child.wait()
    assert files() == ["combat.db"]
    assert state()["waiting"] == {"who": "Gertrude", "key": "damage"}


def test_what_others_record_appears_at_an_idle_prompt(play, combat):
    combat("record attack gob1 hit=31")
    told = play.prompt()
    assert "Meanwhile, from referee: Step 4: attack gob1 hit=31" in told
    assert "rolls d10 for damage" in told


@pytest.mark.parametrize("typed", ["7", "undo", "back"])
def test_nothing_lands_on_a_step_that_had_not_been_seen(play, combat, state, typed):
    play.enter("attack gob1", "31")
    play.shows("damage>")
    play.press(f"   {typed}")
    play.shows(typed[0])
    combat("answer 2")
    combat("record Goblin 1 attack Gertrude hit=5")
    digest = state()["digest"]
    told = play.enter("")
    assert "moved on while you were typing" in told
    assert "Goblin 1 rolls d10 for damage" in told
    assert state()["digest"] == digest


def test_an_action_without_a_name_does_not_fall_to_someone_else(play, combat, state):
    play.press("move")
    play.shows("move")
    combat("record pass")
    assert "moved on while you were typing" in play.enter("")
    assert state()["step"] == 4


def test_a_question_mark_at_a_choice_shows_the_odds_of_each(play, state):
    play.enter("parrying-stance", "gob1 attack gert", "5")
    digest = state()["digest"]
    told = play.enter("?")
    # She parries on her WS of 38.
    assert all(word in told for word in ("parry", "none", "62"))
    assert state()["digest"] == digest


def test_a_question_mark_shows_the_odds_in_record_too(terminal, duel, combat):
    combat("record parrying-stance")
    record = terminal("record", "gob1", "attack", "gert", "hit=5")
    record.shows("defence> ")
    record.press("?\r")
    assert "62" in record.shows("defence> ")


def test_a_paste_of_several_lines_stops_at_a_refusal(play, state):
    assert "no face" in play.enter("\x1b[200~attack gob1\n31\n70\n7\x1b[201~")
    assert state()["waiting"] == {"who": "Gertrude", "key": "damage"}


def test_a_missing_field_is_asked_for(play, state):
    assert "Goblin 1 has no t" in play.enter("set gob1 t=none", "attack gob1", "31")
    assert "wounds 8 -> 2" in play.enter("45", "7")
