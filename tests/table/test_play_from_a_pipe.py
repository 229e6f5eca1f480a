"""What the prompt makes of each thing typed, which needs no terminal."""

import subprocess
import sys
from pathlib import Path

import pytest

from combat_es.store.sqlite import SQLiteFile
from tests.table.conftest import DUEL


@pytest.fixture
def play(combat):
    return lambda *lines, status=0: combat("play", input="\n".join(lines), status=status)


def test_lines_replies_and_commands_mix(play, state):
    told = play(DUEL, "attack gob3", "", "# a comment", "31", "7", "why gob3 wounds", "history")
    assert "Gertrude attacks Goblin 3" in told
    assert state()["fighters"]["Goblin 3"]["wounds"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_piped_text_may_be_in_any_encoding(combat, state, encoding):
    combat("play", input="fight A rules=freeform\r\nadd Jürgen\r\n".encode(encoding))
    assert list(state()["fighters"]) == ["Jürgen"]


def test_a_refusal_sets_the_status_and_the_rest_goes_on(play, duel, state):
    assert "Did you mean attack?" in play("atack gob1", "aim", status=1)
    assert state()["fighters"]["Gertrude"]["aiming"] is True


def test_without_a_fight_it_says_how_to_start_one(play):
    assert 'fight "The road" rules=' in play("add Ana", status=1)
    assert not Path("combat.db").exists()


def test_a_ruling_may_come_in_the_middle_of_a_roll(play, duel, state):
    play("attack gob1", "31", "ruling fury=off", "why", "10", "99")
    assert state()["fighters"]["Goblin 1"]["wounds"] == 0
    assert state()["waiting"] is None


@pytest.mark.parametrize("reply", ["r", "roll", "answer r", "combat answer hit=r"])
def test_the_program_rolls_when_asked(play, duel, combat, reply):
    play("attack gob1", reply)
    assert "auto-rolled" in combat("replay --from 4")


def test_later_leaves_the_exchange_waiting_and_a_die_still_answers_it(play, duel, state):
    assert "still waiting" in play("attack gob1", "later", "show")
    play("later", "31", "7")
    assert state()["fighters"]["Goblin 1"]["wounds"] == 1


def test_run_is_the_action_unless_a_file_follows(play, duel, state):
    Path("more.fight").write_text("note Rain")
    play("run", "run more.fight", "/run more.fight", "combat run more.fight")
    assert state()["fighters"]["Gertrude"]["running"] is True
    assert state()["step"] == 7


def test_a_fighter_may_share_a_commands_name(play, state):
    told = play(
        "fight A rules=freeform", "add Luck", "add Combat", "Luck bows", "Combat bows", "luck"
    )
    assert (state()["step"], told.count("bows")) == (4, 2)


def test_a_later_command_leaves_an_abbreviated_name_its_meaning(play, duel, state):
    told = play("set Gertrude name=Seaton", "seat aims", "seat Jo Seaton")
    assert state()["fighters"]["Seaton"]["aiming"] is True
    assert "Jo" in told
    assert "Server: bows" in play("fight B rules=freeform", "add Server", "serve bows")


def test_a_command_takes_quotes_and_apostrophes_as_a_line_does(play, duel):
    told = play(
        "set Gertrude name=Kal'thas",
        "attack gob1 hit=31 damage=7",
        "why Kal'thas half-actions",
        """whatif --replace 5 'attack "Goblin 2" hit=31 damage=7'""",
    )
    assert "Goblin 2" in told.partition("half-actions")[2]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("undoo", "Did you mean undo?"),
        ("undo many", "`help undo`"),
        ("31", "No die or choice is being asked for"),
        ("back", "No die or choice is being asked for"),
        ("/nothing", "Unknown command"),
        ("switch", "needs the name of a fight"),
    ],
)
def test_a_slip_is_explained(play, duel, typed, said):
    assert said in play(typed, status=1)


def test_help_lists_actions_and_commands_and_explains_one(play, duel):
    told = play("help", "help rewind")
    assert all(word in told for word in ("swift-attack", "whatif", "combat rewind 4"))


def test_the_demo_leaves_the_fight_in_hand_alone(play, duel, state):
    play("demo", "aim")
    assert (state()["fight"], state()["step"]) == ("Duel", 4)


def test_quit_leaves_the_rest_unread(play, duel, state):
    play("quit", "aim")
    assert state()["step"] == 3


@pytest.mark.parametrize("opening", ["fight Next", "new Next", "record fight Next"])
def test_a_new_fight_becomes_the_one_in_hand_until_a_switch(play, duel, state, opening):
    play(f"{opening} rules=freeform", "add Ana", "switch duel", "aim")
    assert list(state()["fighters"]) == ["Ana"]
    assert state("--fight", "Duel")["step"] == 4


def test_naming_another_fight_or_log_holds_for_that_command_alone(play, duel, combat, state):
    combat("--log other.db new Elsewhere rules=freeform")
    combat("new Next rules=freeform")
    told = play("show --fight Duel", "show --log other.db", "add Ana")
    assert "Goblin 3" in told
    assert "Elsewhere" in told
    assert list(state()["fighters"]) == ["Ana"]


def test_on_a_shared_log_the_fight_must_be_named(play, duel, combat, monkeypatch, state):
    monkeypatch.setattr(SQLiteFile, "is_shared", True)
    assert "must name its fight" in play("aim", status=1)
    combat("play --fight Duel", input="aim\nundo\nredo")
    assert state()["step"] == 4


def test_the_fight_is_not_read_from_the_start_for_each_line(play, duel, monkeypatch):
    starts, read = [], SQLiteFile.read

    def counted(self, stream, after, *more, **named):
        starts.extend([stream] * (after == 0))
        return read(self, stream, after, *more, **named)

    monkeypatch.setattr(SQLiteFile, "read", counted)
    play("note Dusk")
    for_one_line = len(starts)
    play("attack gob1", "31", "note Rain", "7", "show", "undo", "why", "redo", "pass")
    assert len(starts) == 2 * for_one_line > 0


@pytest.mark.parametrize("arguments", [["--help"], ["show"], ["record", "aim"], ["play"]])
def test_only_the_prompt_at_a_terminal_imports_prompt_toolkit(duel, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "cli", *arguments]
    imports = subprocess.run(command, input="", capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "prompt_toolkit" not in imports


SKIRMISH = """\
fight Skirmish rules=inquisitor
add Ann side=blue ws=50 s=50 t=50 speed=2
add Zealot count=2 side=cult bs=50 s=50 t=50 speed=2 tactics=shoot
"""


def test_auto_goes_on_after_each_die_until_all_whom_it_names_have_gone(play, state):
    play(SKIRMISH, "auto cult", "4,4", "90", "91", "4,1", "92")
    # Two turns and three shots follow the two `add` lines.
    assert (state()["step"], state()["round"], state()["waiting"]) == (7, 1, None)


def test_a_bare_auto_goes_on_to_the_end_of_one_turn(play, state):
    play(SKIRMISH, "zealot1 turn actions=4,4", "auto", "90", "91")
    assert (state()["step"], state()["turn"], state()["waiting"]) == (5, "Zealot 1", None)


def test_auto_given_again_does_not_start_with_the_first_again(combat, state):
    combat("run -", input=SKIRMISH + "zealot1 turn actions=4,1\nshoot Ann hit=90\n")
    combat("record auto cult")
    assert (state()["round"], state()["waiting"]["who"]) == (1, "Zealot 2")


def test_auto_at_a_question_is_no_die(play):
    assert "is waiting" in play(SKIRMISH, "Ann turn", "auto", status=1)


def test_start_in_a_system_without_it_says_what_to_type(play):
    assert "Begin with FIGHTER turn" in play(SKIRMISH, "start", status=1)


def test_a_question_mark_compares_only_the_choice_that_is_asked(play):
    opening = "Ann turn actions=4,4", "Ann initiate zealot1 Ann.init=90 zealot1.init=10"
    told = play(SKIRMISH, "set all Zealot ws=50", *opening, "?")
    assert told.count("sidestep") == 0
    assert "choices that come later" in told


def test_auto_does_not_go_on_to_one_who_had_gone_before_it(play, state):
    play(SKIRMISH, "zealot1 turn actions=4,1", "shoot Ann hit=90", "auto cult", "4,1", "92")
    assert (state()["step"], state()["round"], state()["waiting"]) == (6, 1, None)


def test_auto_gives_everyone_another_turn_once_all_have_gone(play, state):
    play(SKIRMISH, *("auto cult", "4,1", "90", "4,1", "92") * 2)
    assert (state()["step"], state()["round"], state()["waiting"]) == (10, 2, None)
