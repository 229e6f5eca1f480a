"""Transcripts of the commands that settle an argument."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from combat_es.systems.wfrp2 import hitting
from tests.support.games import FIXTURES


@pytest.fixture
def riposte(combat):
    combat(["run", FIXTURES / "the-riposte.fight"])
    return combat


def data(combat, command, **how):
    return json.loads(combat(f"{command} --json", **how))


def test_why_gives_each_term_its_owner_rounding_and_rule(riposte):
    printed = riposte("why 4")
    assert "Kal's defend: 20 on d100 (typed)" in printed
    assert re.search(r"-11 .*half of 21, rounded up.* Cultist +\[parry\]", printed)
    assert "parry (the source text):" in printed
    assert "    combat whatif riposte=margin-under-half\n" in printed


def test_why_can_be_narrowed_to_a_rule(riposte):
    (parry,) = data(riposte, "why 4 parry")["reasonings"]
    assert [term["value"] for term in parry["workings"][0]["terms"]] == [70, 10, -15, -11]


def test_the_steps_that_changed_a_field_add_up_to_it(riposte):
    (injury,) = data(riposte, "why cult injury")["fields"]
    assert [(each["step"], each["change"]) for each in injury["steps"]] == [(2, 0), (4, 6), (5, 12)]
    assert injury["value"] == 18
    assert "Did you mean injury" in riposte("why Cultist injry", status=1)


def test_the_other_reading_ends_step_4_at_the_parry(riposte):
    digest = data(riposte, "show")["digest"]
    found = data(riposte, "whatif riposte=margin-under-half")
    assert (found["first_difference"], found["stopped"]["step"]) == (4, 5)
    assert found["fighters"]["Cultist"]["injury"] == 0
    assert data(riposte, "show")["digest"] == digest


def test_with_no_change_it_lists_the_readings_that_would_have_mattered(riposte):
    mattered, _, idle = riposte("whatif").partition("No difference:")
    assert "combat whatif riposte=margin-under-half" in mattered
    assert "automatic=0" in idle
    assert "disarm-take" not in mattered + idle


def test_amend_needs_yes_and_a_replay_that_goes_through(riposte):
    digest = data(riposte, "show")["digest"]
    assert "--drop-illegal" in riposte("amend riposte=margin-under-half --yes", status=1)
    assert "--yes" in riposte("amend riposte=margin-under-half --drop-illegal", status=1)
    assert data(riposte, "show")["digest"] == digest
    riposte("amend riposte=margin-under-half --drop-illegal --yes --reason 'as written'")
    assert (data(riposte, "show")["step"], data(riposte, "show")["fighters"]["Cultist"]["out"]) == (
        4,
        False,
    )
    assert "[dropped by an amendment]" in riposte("history --all")
    assert "Undid the amendment riposte=margin-under-half (as written)" in riposte("undo")
    assert data(riposte, "show")["fighters"]["Cultist"]["out"] is True


def test_a_ruling_is_a_precedent_for_later_fights(riposte):
    riposte("record ruling riposte=margin-under-half step=4 'reason=Table voted 3 to 1'")
    (ruling,) = data(riposte, "rulings")["rulings"]
    assert (ruling["reason"], ruling["raised_by"]["step"]) == ("Table voted 3 to 1", 4)
    assert "riposte=margin-under-half" in riposte("new Second rules=inquisitor")
    assert data(riposte, "show")["options"]["riposte"] == "roll-under-half"
    riposte("new Third rules=inquisitor precedents=yes")
    assert data(riposte, "show")["options"]["riposte"] == "margin-under-half"
    assert "riposte" not in riposte("new Fourth rules=wfrp2")


def test_an_undone_ruling_is_no_precedent(riposte):
    riposte("record ruling halves=down")
    riposte("undo")
    assert data(riposte, "rulings")["rulings"] == []


def test_the_chain_passes_through_every_earlier_digest_and_no_other(riposte):
    digest = data(riposte, "show")["digest"]
    riposte("undo")
    assert "passes through" in riposte(f"verify --digest {digest}")
    assert "does not pass through" in riposte(f"verify --digest {'0' * 64}", status=1)


def test_an_altered_die_breaks_the_chain_at_its_event(riposte):
    with closing(sqlite3.connect("combat.db")) as database, database:
        database.execute("DROP TRIGGER no_update")
        (version,) = database.execute(
            "UPDATE stored_events SET state = CAST(replace(state, '[19]', '[91]') AS BLOB) "
            "WHERE topic = 'rolled' AND instr(CAST(state AS TEXT), '[19]') "
            "RETURNING originator_version"
        ).fetchone()
    found = data(riposte, "verify", status=1)
    assert (found["chain_holds"], found["first_bad_event"], found["drift"]) == (
        False,
        version,
        None,
    )


def test_under_an_altered_rule_old_results_stand_and_verify_reports_drift(combat, monkeypatch):
    combat(["run", FIXTURES / "gertrude.fight"])
    combat("amend 8:defend=77 --yes")
    replayed = combat("replay")
    monkeypatch.setattr(hitting, "CHART", ((100, "head"),))
    assert combat("replay") == replayed
    found = data(combat, "verify", status=1)
    assert (found["chain_holds"], [each["step"] for each in found["drift"]]) == (True, [8])
    assert re.search(
        r"on the right.* \| Sergeant hits Gertrude on the head", combat("verify", status=1)
    )
    assert "Today's rules would alter step 8" in combat("whatif 4:hit=73")


def test_undoing_and_redoing_an_amendment_throws_no_die(combat):
    combat(["run", FIXTURES / "gertrude.fight"])
    for command in ("amend 8:defend=22 --yes", "undo", "redo"):
        combat(command)
    printed = combat("verify")
    assert "was 21, and was amended to 22" in printed
    assert "came up" not in printed


def test_why_and_replay_give_a_steps_parts_in_the_same_shapes(combat):
    combat(["run", FIXTURES / "gertrude.fight"])
    combat("amend 8:defend=77 --yes")
    why = data(combat, "why 8")
    assert (why["waiting"], why["spare"]) == (None, [])
    changes = [change for each in why["reasonings"] for change in each["changes"]]
    assert {"who": "Gertrude", "field": "wounds", "old": 12, "new": 5} in changes
