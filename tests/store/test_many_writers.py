import subprocess
import sys

import pytest

from combat_es import LogError, MovedOn, open_log
from tests.store.support import rows

WRITERS = 16

DUEL = """
fight Duel rules=wfrp2
add Ann side=a ws=40 s=30 t=30 ag=40 w=12
add Bob side=b ws=40 s=30 t=30 ag=30 w=12
start Ann.init=5 Bob.init=5
Ann attack Bob
"""

# Each writer says when it is ready and waits for the word, so that all begin at once.
_RACER = """
import sys
from combat_es import *
import combat_es.api.new_fight, combat_es.store.sqlite
location, me = sys.argv[1], int(sys.argv[2])
if "://" in location:
    import combat_es.store.postgres
print(flush=True)
input()
with open_log(location, create=True) as log:
    try:
        {}
    except Refused as refusal:
        print(type(refusal).__name__, refusal.message)
"""


def race(location, statement):
    """What each writer was refused with, or nothing."""
    command = [sys.executable, "-c", _RACER.format(statement), location]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([*command, str(me)], **pipes) for me in range(WRITERS)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    said = [writer.communicate(timeout=120)[0].strip() for writer in writers]
    assert [writer.returncode for writer in writers] == [0] * WRITERS
    return said


def test_sixteen_writers_to_one_fight_have_each_line_stored_once(road):
    lines = "[log.fight().record(f'set Ann hp+=1 reason={me}/{n}') for n in range(5)]"
    assert race(road, lines) == [""] * WRITERS
    with open_log(road) as log:
        fight = log.fight()
        reasons = [step.line.reason for step in fight.chronicle.steps[5:]]
        assert sorted(reasons) == sorted(f"{me}/{n}" for me in range(WRITERS) for n in range(5))
        assert fight.state["fighters"]["Ann"]["hp"] == 4 + WRITERS * 5
        assert fight.verify().ok


def test_sixteen_writers_race_to_create_one_log_and_no_name_is_given_twice(location):
    said = race(location, "log.start(f'fight F{me // 2} rules=freeform')")
    for pair in range(WRITERS // 2):
        refusal = f'Refused The log already has a fight called "F{pair}".'
        assert sorted(said[2 * pair : 2 * pair + 2]) == ["", refusal]
    with open_log(location) as log:
        assert sorted(each.name for each in log.fights()) == [f"F{n}" for n in range(WRITERS // 2)]
        assert all(log.fight(each.name).verify().ok for each in log.fights())


def test_of_sixteen_writers_with_one_digest_exactly_one_gets_in(road):
    with open_log(road) as log:
        digest = log.fight().digest
    said = race(road, f"log.fight().record('set Ann hp+=1', if_digest='{digest[:12]}')")
    assert sorted(each.partition(" ")[0] for each in said) == ["", *["MovedOn"] * (WRITERS - 1)]
    with open_log(road) as log:
        assert log.fight().state["fighters"]["Ann"]["hp"] == 5


@pytest.fixture
def two_tables(location):
    """Two people looking at the same waiting attack."""
    with open_log(location, create=True) as mine, open_log(location, create=True) as theirs:
        mine.run(DUEL)
        fights = mine.fight(), theirs.fight()
        assert [fight.question.key for fight in fights] == ["hit", "hit"]
        yield fights


@pytest.mark.parametrize(
    "write",
    [
        lambda fight: fight.answer("12"),
        lambda fight: fight.undo(),
        lambda fight: fight.rewind(2),
        lambda fight: fight.amend(fight.whatif("1:ws=50")),
    ],
    ids=["answer", "undo", "rewind", "amend"],
)
def test_a_write_never_lands_on_a_step_that_its_author_has_not_seen(location, two_tables, write):
    mine, theirs = two_tables
    seen = mine.digest
    theirs.answer("99")
    theirs.record("Bob attack Ann")
    before = rows(location)
    # Trying again without looking must not get through either.
    for _ in range(2):
        with pytest.raises(MovedOn):
            write(mine)
    assert (rows(location), mine.digest) == (before, seen)
    assert mine.refresh()
    write(mine)


def test_a_write_that_fails_shows_its_author_no_news(two_tables, monkeypatch):
    mine, theirs = two_tables
    theirs.answer("99")
    theirs.record("Bob attack Ann")

    def fail(events):
        raise LogError("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(mine.log.unit_of_work.database, "append", fail)
        with pytest.raises(LogError):
            mine.answer("12")
    with pytest.raises(MovedOn):
        mine.answer("12")


@pytest.mark.parametrize(
    "command", ["record note hi", "undo", "rewind 1", "amend 1:hp=9 --yes", "run -"]
)
def test_if_digest_refuses_a_command_once_the_fight_has_moved_on(combat, road, command):
    with open_log(road) as log:
        fight = log.fight()
        old = fight.digest
        fight.record("note news")
        new = fight.digest
    words = ["--log", road, "--fight", "Road", *command.split(), "--if-digest"]
    assert "moved on" in combat([*words, old[:12]], status=1, input="note hi")
    combat([*words, new[:12]], input="note hi")
