import json

import pytest

from combat_es import LogError, Refused, open_log
from combat_es.store.backend import PAGE
from tests.store.support import ROAD, is_postgres, link, rows, sql


@pytest.mark.parametrize("statement", ["UPDATE EVENTS SET topic = 'x'", "DELETE FROM EVENTS"])
def test_the_database_itself_refuses_updates_and_deletes(road, statement):
    before = rows(road)
    with pytest.raises(Exception, match="append-only"):
        sql(road, statement)
    assert rows(road) == before


def test_it_refuses_each_engines_other_ways_of_losing_rows(road):
    before = rows(road)
    statements = (
        "REPLACE INTO EVENTS SELECT * FROM EVENTS",
        "REPLACE INTO EVENTS (rowid, originator_id, originator_version) VALUES (1, 'x', 1)",
    )
    for statement in ["TRUNCATE EVENTS"] if is_postgres(road) else statements:
        with pytest.raises(Exception, match="append-only"):
            sql(road, statement)
    assert rows(road) == before


def test_going_back_and_amending_change_no_stored_event(road):
    before = rows(road)
    with open_log(road) as log:
        fight = log.fight()
        fight.undo()
        fight.redo()
        fight.amend(fight.whatif("1:hp=20"))
        fight.rewind(2)
        log.relist(fight.id, name="Lane")
    after = rows(road)
    assert len(after) > len(before)
    assert before.items() <= after.items()


def test_each_digest_is_the_documented_hash_of_the_one_before(road):
    with open_log(road) as log:
        fight = log.fight()
        id, last = fight.id, fight.digest
    digest = ""
    for (stream, version), (topic, state) in sorted(rows(road).items()):
        if stream == id.hex:
            event = json.loads(state)
            digest, line = link(digest, id, version, event)
            assert (line.encode(), event["event"]["type"]) == (state, topic)
    assert digest == last


def test_a_fight_begins_by_stating_its_format(road):
    with open_log(road) as log:
        assert next(log.fight().events()).event.format == 2


def test_a_log_of_a_later_format_is_refused_untouched(road):
    later = "UPDATE combat_format SET version = 3"
    sql(road, later if is_postgres(road) else "PRAGMA user_version = 3")
    before = rows(road)
    with pytest.raises(LogError, match="log format 3, and this program reads up to 2"):
        open_log(road, create=True)
    assert rows(road) == before


def test_a_script_that_fails_at_its_last_line_stores_nothing(road):
    before = rows(road)
    with open_log(road) as log:
        with pytest.raises(Refused, match="line 4"):
            log.run("set Ann hp=1\nfight Lane rules=freeform\nadd Bob\nset Cy hp=1", fight="Road")
        assert [each.name for each in log.fights()] == ["Road"]
        assert log.fight().state["fighters"]["Ann"]["hp"] == 4
    assert rows(road) == before


def test_a_script_can_carry_fighters_over_from_a_fight_that_it_began(location):
    with open_log(location, create=True) as log:
        log.run(f"{ROAD}fight Lane from=Road keep=Ann")
        assert log.fight("Lane").state["fighters"]["Ann"]["hp"] == 4


def test_a_refusal_inside_a_batch_takes_back_only_its_own_events(road):
    with open_log(road) as log, log.unit_of_work.batch():
        fight = log.fight()
        fight.record("set Ann hp=3")
        with pytest.raises(Refused):
            log.run("set Ann hp=2\nfight Lane rules=freeform\nset Cy hp=1", fight="Road")
        fight.record("set Ann hp+=10")
    with open_log(road) as log:
        assert [each.name for each in log.fights()] == ["Road"]
        assert log.fight().state["fighters"]["Ann"]["hp"] == 13
        assert log.fight().verify().ok


def test_a_fight_longer_than_a_page_is_read_whole(road):
    with open_log(road) as log:
        log.run("set Ann hp+=1\n" * PAGE, fight="Road")
    with open_log(road) as log:
        assert log.fight().state["fighters"]["Ann"]["hp"] == 4 + PAGE


def test_a_bot_can_write_as_each_player(road):
    with open_log(road, author="Mo") as log:
        fight = log.fight()
        first = fight.record("note one")
        log.author = " Jo\n"
        assert (first.by, fight.record("note two").by) == ("Mo", "Jo")
