"""Transcripts of the commands that record and show."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support.games import FIXTURES


@pytest.fixture
def road(combat):
    """The rulebook's example, up to the Sergeant's arrival."""
    combat(["run", FIXTURES / "gertrude.fight"])
    combat("undo")
    return combat


def state(combat):
    return json.loads(combat("show --json"))


def test_a_resolution_reads_at_a_glance(road):
    assert road(
        "record Sergeant charge Gertrude hit=48 defence=parry defend=77 damage=6"
    ) == dedent("""\
        Step 9  Sergeant charges Gertrude
          Sergeant hits Gertrude on the right leg
            rolled 48, needed 52 or less (WS 42 + charge 10)
          Gertrude fails to parry: rolled 77, needed 38 or less (WS)
          Gertrude loses 7 wounds: damage 7 = d10 6 + SB 4 - TB 3
          Gertrude: no longer parrying, wounds 12 -> 5
        Round 2: Gertrude is due.
    """)


def test_the_board_shows_who_is_due_and_what_is_awaited(road):
    road("record Sergeant attack Gertrude hit=10")
    assert re.sub("digest [0-9a-f]{12}", "digest D", road("show")) == dedent("""\
        Gertrude and the roadwardens  (wfrp2, step 9, digest D)
        Round 2: Sergeant is due, with 1 half action left

           fighter     side     initiative  wounds  can still
        >  Sergeant    law              50   13/13
           Gertrude    outlaws          44   12/12  parry      parrying
           Roadwarden  law              35   11/11             guarded

        Waiting: Gertrude chooses defence (how to meet a hit): parry (needs 38) / none
    """)


def test_a_waiting_exchange_goes_on_in_a_later_command(road):
    assert "Waiting: Sergeant rolls d100 for the attack (hit), needing 52" in road(
        "record Sergeant charge Gertrude"
    )
    road("answer 48 parry 99")
    road("answer --back")
    assert state(road)["waiting"] == {"who": "Gertrude", "key": "defend"}
    assert "Gertrude parries" in road("answer defend=21")
    assert "No step is waiting" in road("answer 5", status=1)


def test_a_line_is_words_or_one_string(road):
    road(["record", "add", "Old Tom", "side=the watch", "initiative=1"])
    road(["record", 'set "Old Tom" w=9 reason="was left out"'])
    tom = state(road)["fighters"]["Old Tom"]
    assert (tom["side"], tom["wounds"]) == ("the watch", 9)


def test_show_at_a_step(road):
    then = json.loads(road("show --at 4 --json"))
    assert (then["step"], then["round"], then["turn"]) == (4, 1, "Gertrude")
    assert list(then["fighters"]) == ["Gertrude", "Roadwarden"]


def test_replay_covers_a_range(road):
    assert road("replay --from 5 --to 6") == dedent("""\

        == Round 1 ==
        Step 5  Gertrude takes a parrying stance
          Gertrude: parrying
        Step 6  Roadwarden makes a guarded attack on Gertrude
          Roadwarden misses: rolled 30, needed 23 or less (WS 33 - guarded 10)
          Roadwarden: guarded
    """)
    assert "comes after" in road("replay --from 6 --to 5", status=1)


def test_going_back_says_what_it_did(road):
    assert road("redo").startswith("Restored step 8: Sergeant charge Gertrude hit=48")
    assert road("rewind 3").startswith("Rewound to step 3, taking back steps 4-8")
    assert road("redo").startswith("Restored steps 4-8")
    assert "Undid step 7: add Sergeant" in road("undo 2")


def test_history_is_the_timeline_and_the_audit_keeps_the_rest(road):
    road("record Sergeant charge Gertrude hit=99")
    rows = [line.strip("= ").split("  ")[0] for line in road("history").splitlines()]
    assert rows == [*"0123", "Round 1", *"4567", "Round 2", "9"]
    audit = road("history --all")
    assert re.search(r"referee  Step 8: Sergeant charge .*\[undone\]", audit)
    assert "Sergeant's hit in step 8 was 48, was taken back, and came up 99 in step 9" in audit


def test_a_script_export_gives_the_same_fight_in_an_empty_log(road):
    road("record Sergeant charge Gertrude hit=48 defence=parry")
    road("export --format script -o again.fight")
    road("--log other.db run again.fight")
    theirs, ours = json.loads(road("show --log other.db --json")), state(road)
    for key in ("fight", "session", "options", "round", "turn", "waiting", "fighters"):
        assert theirs[key] == ours[key]


def test_a_script_is_all_or_nothing_and_names_the_faulty_line(road):
    Path("more.fight").write_text(
        "Sergeant aim\nfight Next rules=freeform\n\nadd Imp\nImpp bites\n"
    )
    before = state(road)
    assert 'more.fight, line 5: Unknown fighter "Impp"' in road("run more.fight", status=1)
    assert state(road) == before


def test_a_script_may_come_from_standard_input(combat):
    assert "Recorded 2 steps" in combat("run -", input="fight Brawl rules=freeform\nadd Imp hp=3\n")


def test_a_stale_digest_is_refused(road):
    digest = state(road)["digest"]
    road(f"record Sergeant aim --if-digest {digest[:12]}")
    for command in ("record Sergeant pass", "undo", "rewind 3", "amend 4:hit=99 --yes", "answer 1"):
        assert "moved on" in road(f"{command} --if-digest {digest}", status=1)


@pytest.mark.parametrize(
    "command", ["show", "record note x", "undo", "fights", "new X rules=chess", "run no.fight"]
)
def test_no_log_is_left_behind_by_a_refusal(combat, command):
    assert combat(command, status=1).startswith("Refused: ")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("command", ["frobnicate", "record", "undo 0", "show --for cats", "amend"])
def test_wrong_usage_has_status_two(road, command):
    assert "Usage:" in road(command, status=2)


def test_the_log_and_the_fight_may_come_from_the_environment(combat, monkeypatch):
    monkeypatch.setenv("COMBAT_LOG", "campaign.db")
    combat("new First rules=freeform")
    combat("new Second rules=freeform")
    assert state(combat)["fight"] == "Second"
    monkeypatch.setenv("COMBAT_FIGHT", "fir")
    assert state(combat)["fight"] == "First"
    assert json.loads(combat("--fight Second show --json"))["fight"] == "Second"
    assert [path.name for path in Path().iterdir()] == ["campaign.db"]


@pytest.mark.parametrize(
    "command", ["show", "replay", "history --all", "why 1", "show --json", "undo"]
)
def test_escape_codes_in_users_text_stay_text(combat, command):
    combat("new Brawl rules=freeform")
    combat(["record", "add", "\x1b[2JImp\x9b\u202e"])
    printed = combat(command)
    assert "2JImp" in printed
    assert not set(printed) & set("\x1b\x9b\u202e")


def test_the_demo_tells_the_argument_and_leaves_nothing(combat):
    printed = combat("demo")
    shown = re.findall(r"^\$ combat (\w+)", printed, re.MULTILINE)
    assert shown == ["show", "record", "record", "why", "whatif", "record", "undo", "export"]
    assert "The replay stops at step 5" in printed
    assert list(Path().iterdir()) == []


def test_words_that_look_like_options_or_pairs_can_be_part_of_a_line(road):
    road("record set Gertrude wounds -= 3")
    assert state(road)["fighters"]["Gertrude"]["wounds"] == 9
    assert "Note: a=b" in road("record note a=b")
    assert "No such option" in road("record note x --jsn", status=2)
    assert "put `record` before it" in road("ruling fury=off", status=2)


@pytest.mark.parametrize("text", ["-10 to hit in the rain", "-hard going", "-5"])
def test_a_note_may_begin_with_a_minus_sign(combat, text):
    combat("new Rain rules=freeform")
    assert f"Note: {text}" in combat(["record", "note", text])
    assert "Usage:" in combat("record -h")


@pytest.mark.parametrize("last", ["add Gob count=2 side=gob ag=20 init=9", "roster two.csv"])
def test_a_script_may_end_on_an_add_that_waits(combat, tmp_path, last):
    (tmp_path / "two.csv").write_text("name,ag,initiative\nGob 2,20,29\nGob 3,25,\n")
    script = "fight Road rules=wfrp2\nadd Gob count=1 side=gob initiative=1\nstart"
    combat("run -", input=script)
    combat(last if last.startswith("roster") else f"record {last}")
    combat("export -o road.fight")
    combat("--log copy.db run road.fight")
    assert "Gob 3 rolls" in combat("--log copy.db show")


def test_a_script_export_says_when_it_cannot_hold_a_waiting_step(combat):
    combat("run -", input="fight One rules=freeform\nroll d6")
    assert "Warning" not in combat("export --format script")
    combat("new Two rules=freeform")
    assert "Warning: Only a script's last line" in combat("export --all --format script")


def test_a_command_typed_as_a_line_is_sent_back_unless_it_is_a_name(road):
    assert "undo is a command: leave out `record`" in road("record undo", status=1)
    road("record add Luck initiative=1")
    assert "is a command" not in road("record Luck dance", status=1)


def test_rules_quoted_with_the_name_are_pointed_out(combat):
    assert "Put only the name in quotes" in combat(["new", "Road rules=wfrp2"], status=1)
