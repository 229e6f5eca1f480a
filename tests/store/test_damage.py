import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import combat as group
from combat_es import Damaged, open_log
from combat_es.store.sqlite_recovery import streams_in
from tests.store.support import ROAD, exported, rows, sql, tamper

THIRD_STEP = b"set Ann hp-=2"
DAMAGE = {
    "altered": (THIRD_STEP, lambda state: state.replace(b'"value":2', b'"value":5')),
    "garbled": (THIRD_STEP, lambda state: state[:90] + b"\xff\0"),
    "emptied": (THIRD_STEP, lambda state: None),
    "nested": (THIRD_STEP, lambda state: b'{"x":' + b"[" * 100_000),
    "deleted": (THIRD_STEP, None),
    "unfinished": (b'"settled","step":3', None),
}


@pytest.fixture(params=DAMAGE)
def damaged(request, road):
    """Step 3 of Road is damaged. Lane, begun later, is whole."""
    with open_log(road) as log:
        log.run("fight Lane rules=freeform\nadd Bob hp=5")
    return road, tamper(road, *DAMAGE[request.param])


def test_all_before_the_damage_is_exported_and_can_be_imported(combat, damaged):
    location, _ = damaged
    said = combat(["--log", location, "export", "--all", "-o", "saved.jsonl"])
    assert "is damaged" in said
    assert "as far as step 2" in said
    combat("import saved.jsonl")
    assert json.loads(combat("--fight Road show --json"))["fighters"]["Ann"]["hp"] == 9
    combat("--fight Road verify")
    assert "Bob" in combat("--fight Lane show")


def test_a_damaged_fight_is_never_written_to_and_holds_up_no_other(combat, damaged):
    location, version = damaged
    road = ["--log", location, "--fight", "Road"]
    count = sql(location, "SELECT count(*) FROM EVENTS")
    for command in (["record", "note hi"], ["undo"], ["rewind", 1], ["amend", "1:hp=9", "--yes"]):
        assert f"is damaged: event {version}" in combat([*road, *command], status=1)
    assert sql(location, "SELECT count(*) FROM EVENTS") == count
    assert json.loads(combat([*road, "verify", "--json"], status=1))["first_bad_event"] == version

    combat(["--log", location, "--fight", "Lane", "record", "set Bob hp=1"])
    combat(["--log", location, "--fight", "Lane", "verify"])
    combat(["--log", location, "new", "Hill", "rules=freeform"])


def test_a_fight_whose_last_step_is_cut_off_is_damaged(road):
    tamper(road, b'"settled","step":4', None)
    with open_log(road) as log:
        fight = log.fight()
        with pytest.raises(Damaged, match="is missing"):
            _ = fight.state
        assert not fight.verify().ok
        assert "as far as step 3" in fight.salvage()
        assert fight.state["fighters"]["Ann"]["hp"] == 7
        with pytest.raises(Damaged):
            fight.record("note hi")


def test_a_whole_fight_needs_no_salvage_and_stays_writable(road):
    with open_log(road) as log:
        fight = log.fight()
        assert fight.salvage() is None
        assert fight.record("note hi").number == 5


def test_a_fight_with_no_first_step_cannot_be_salvaged(road):
    tamper(road, b"rulebook-adopted", None)
    with open_log(road) as log, pytest.raises(Damaged, match="event 1 is missing"):
        log.fight().salvage()


def test_a_fight_that_has_lost_every_event_is_not_begun_again(combat, road):
    tamper(road, b"rulebook-adopted", None)
    sql(road, "DELETE FROM EVENTS WHERE topic <> 'listed'")
    for command in ("record note hi", "answer 4", "undo", "show", "run -"):
        said = combat(
            ["--log", road, "--fight", "Road", *command.split()], status=1, input="note x"
        )
        assert "event 1 is missing" in said


def test_a_damaged_fight_with_rulings_does_not_stop_a_new_one(combat, road):
    with open_log(road) as log:
        log.run("fight Duel rules=wfrp2\nruling dice=auto\nnote hi")
    tamper(road, b"note hi", None)
    combat(["--log", road, "new", "Rematch", "rules=wfrp2"])
    combat(["--log", road, "rulings"])


@pytest.mark.parametrize("change", [None, lambda state: state[:50]], ids=["deleted", "garbled"])
def test_a_fight_whose_listing_is_damaged_is_still_found(combat, road, change):
    with open_log(road) as log:
        log.run("fight Lane rules=freeform")
    tamper(road, b'"name":"Road","rules":"freeform","session"', change)
    with open_log(road) as log:
        assert {each.name for each in log.fights()} == {"Road", "Lane"}
        assert log.fight().name == "Lane"
        log.fight("Road").record("set Ann hp=1")
        log.start("fight Hill rules=freeform")
        assert not log.fight("Road").verify().catalogue_intact
    Path("saved.jsonl").write_bytes(exported(road))
    combat("import saved.jsonl")
    combat("--fight Road verify")


def test_a_fight_whose_listing_was_the_last_and_is_lost_is_still_found(combat, road):
    tamper(road, b'"type":"listed"', None)
    assert "Ann" in combat(["--log", road, "show"])
    assert "list of fights was altered" in combat(["--log", road, "verify"], status=1)
    assert exported(road).count(b'"settled"') == 5


def test_an_event_rewritten_as_text_still_reads(tmp_path):
    path = tmp_path / "combat.db"
    with open_log(path, create=True) as log:
        log.run(ROAD)
    before = exported(path)
    tamper(path, THIRD_STEP, bytes.decode)
    assert exported(path) == before


@pytest.fixture(scope="module")
def long_file(tmp_path_factory):
    """The bytes of a log deep enough for its b-trees to have three levels, and its events."""
    path = tmp_path_factory.mktemp("long") / "combat.db"
    notes = (f"note {n}{'x' * (9_000 if n % 50 == 0 else 900)}" for n in range(1_200))
    with open_log(path, create=True) as log:
        log.run(ROAD)
        log.run("\n".join(["fight Saga rules=freeform", *notes]))
        saga = log.fight().id.hex
    states = [state for (id, _), (_, state) in sorted(rows(path).items()) if id == saga]
    return path.read_bytes(), states


def salvaged_steps(combat, image):
    Path("broken.db").write_bytes(image)
    combat("--log broken.db export --all -o saved.jsonl")
    assert Path("broken.db").read_bytes() == image
    combat("import saved.jsonl")
    assert json.loads(combat("--fight Road show --json"))["fighters"]["Ann"]["hp"] == 4
    return json.loads(combat("--fight Saga show --json"))["step"]


def steps_before(offset, image, states):
    """How many of Saga's steps lie wholly in the pages before a place in the file."""
    kept, steps = image[: offset - offset % 4_096], -1
    for state in states:
        # The end of a long event spills into pages of its own.
        if state[:75] not in kept:
            break
        steps += b'"settled"' in state
    return steps


@pytest.mark.parametrize("share", [0.03, 0.5, 0.97])
def test_a_truncated_file_says_so_and_gives_up_all_that_it_holds(combat, long_file, share):
    image, states = long_file
    cut = int(len(image) * share)
    Path("cut.db").write_bytes(image[:cut])
    for command in ("show", "record note hi", "new Lane rules=freeform"):
        assert "is damaged: the file is cut short" in combat(f"--log cut.db {command}", status=1)
    combat("--log cut.db verify", status=1)
    assert salvaged_steps(combat, image[:cut]) >= steps_before(cut, image, states) - 1 > 0


def test_a_file_with_a_blank_stretch_gives_up_all_before_it(combat, long_file):
    image, states = long_file
    start = len(image) // 2 // 4_096 * 4_096
    broken = image[:start] + bytes(40_960) + image[start + 40_960 :]
    assert steps_before(start, image, states) - 1 <= salvaged_steps(combat, broken) < 1_200


def test_a_file_whose_schema_and_roots_are_gone_gives_up_everything(combat, long_file):
    image, _ = long_file
    assert (
        salvaged_steps(combat, image[:100] + bytes(3 * 4_096 - 100) + image[3 * 4_096 :]) == 1_200
    )


@pytest.mark.parametrize("seed", range(40))
def test_no_corruption_gives_a_traceback_or_exports_a_wrong_event(combat, seed):
    combat("run -", input=ROAD + "note hi\n" * 30)
    whole = set(exported("combat.db").splitlines())
    chance, image = random.Random(seed), bytearray(Path("combat.db").read_bytes())
    for _ in range(chance.choice((1, 5, 50))):
        page = chance.randrange(len(image) // 4_096) * 4_096
        image[page + chance.randrange(chance.choice((120, 4_096)))] = chance.randrange(256)
    Path("combat.db").write_bytes(image[: chance.choice((None, chance.randrange(len(image))))])
    for command in ("fights", "verify", "export --all -o saved.jsonl", "record note hi"):
        result = CliRunner().invoke(group, command.split(), catch_exceptions=False)
        assert result.exit_code in (0, 1)
    saved = Path("saved.jsonl")
    assert not saved.exists() or set(saved.read_bytes().splitlines()[2:]) <= whole


@pytest.mark.parametrize("reserved", [0, 12, 32])
def test_recovery_allows_for_the_bytes_that_a_page_reserves(tmp_path, reserved):
    path = tmp_path / "reserving.db"
    sql(path, "PRAGMA user_version = 1")
    # Byte 20 is the reserve, and bytes 105 and 106 say where the empty first page's cells end.
    image = bytearray(path.read_bytes())
    image[20], image[105:107] = reserved, (len(image) - reserved).to_bytes(2, "big")
    path.write_bytes(image)
    sql(path, "CREATE TABLE EVENTS (originator_id, originator_version, topic, state)")
    states = [b"{%b}" % (b"x" * size) for size in (10, 4_000, 4_030, 5_000, 30_000)]
    for version, state in enumerate(states, 1):
        sql(path, "INSERT INTO EVENTS VALUES (?, ?, 'note', ?)", "a" * 32, version, state)
    (found,) = streams_in(path.read_bytes()).values()
    assert [found[version].state for version in sorted(found)] == states
