"""Each limit is reached, and passed, by a process with a cap on its memory and its CPU time."""

import json
import sys
from functools import partial

import pytest

from combat_es import Refused, limits, open_log
from combat_es.api.transfer import import_fights
from tests.store.support import ROAD, exported, process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")

FREEFORM = "fight Road rules=freeform dice=auto\n"
CROWD = """
fight Siege rules=wfrp2 dice=auto
add Guard count=250 side=town ws=30 s=30 t=30 ag=30 w=9
add Orc count=250 side=horde ws=30 s=30 t=30 ag=30 w=9
start
"""


@pytest.fixture
def capped(tmp_path):
    def run(*arguments, script=None, seconds=10, status=0):
        if script is not None:
            (tmp_path / "long.fight").write_text(script, encoding="utf-8")
            arguments = ("run", "long.fight")
        caps = (
            "from resource import *; import cli.progress; cli.progress.QUIET_SECONDS = 0\n"
            f"setrlimit(RLIMIT_AS, [600 << 20] * 2); setrlimit(RLIMIT_CPU, [{seconds}] * 2)"
        )
        done = process("--log", "combat.db", *arguments, before=caps, cwd=tmp_path, timeout=600)
        assert done.returncode == status, done.stderr
        return done

    return run


def test_the_limits_are_at_least_those_promised():
    assert limits.FILE_BYTES >= 10 * 2**20
    assert limits.STEPS >= 50_000
    assert min(limits.FIGHTERS * 2, limits.DICE, limits.FACES) >= 1_000
    # So that any fight that can be recorded can also be moved.
    assert min(limits.EXPORT_BYTES, limits.WRITE_BYTES) >= limits.FIGHT_BYTES * 2


def test_a_10_mb_script_of_50_000_steps_runs_verifies_and_moves_showing_progress(capped, tmp_path):
    patient = partial(capped, seconds=90)
    script = FREEFORM + f"note {'x' * 204}\n" * 50_000
    assert len(script) > 10 * 2**20 - 1_000
    assert "of 50,00" in patient(script=script).stderr
    assert "of 50,001" in patient("verify").stderr
    patient("export", "-o", "long.jsonl")
    (tmp_path / "combat.db").unlink()
    imported = patient("import", "long.jsonl")
    assert "50,001 steps" in imported.stdout.replace("50001", "50,001")
    assert "Events: " in imported.stderr


def test_a_script_that_is_mostly_blank_lines_and_comments_is_quick(capped):
    capped(script=FREEFORM + "\n\n \n#\n# x\n" * 1_000_000)


def test_500_fighters_fit_and_one_more_does_not(capped):
    capped(script=CROWD)
    assert len(json.loads(capped("show", "--json").stdout)["fighters"]) == 500
    assert "the limit is 500" in capped("record", "add Latecomer", status=1).stderr


def test_1_000_dice_of_1_000_faces_can_be_rolled_or_typed(capped):
    faces = ",".join(map(str, range(1, 1_001)))
    capped(script=f"{FREEFORM}roll 1000d1000\nroll 1000d1000 faces={faces}")
    assert "500500" in capped("replay", "--from", "2").stdout.replace(",", "")


@pytest.mark.parametrize(
    ("lines", "limit"),
    [
        (lambda: "#" * limits.FILE_BYTES, limits.FILE_BYTES),
        (lambda: "note " + "x" * 10_000_000, limits.LINE_CHARACTERS),
        (lambda: "roll 1000d1000\n" * (limits.STEPS + 1), limits.STEPS),
        (lambda: "add Orc count=999999999", limits.FIGHTERS),
        (lambda: "roll 1001d6", limits.DICE),
        (lambda: "roll 600d6+600d6", limits.DICE),
        (lambda: "roll d1001", limits.FACES),
        (lambda: "roll 999999999d999999999", limits.DICE),
        (lambda: "add " + "x" * 201, limits.NAME_CHARACTERS),
    ],
    ids=["bytes", "line", "steps", "fighters", "dice", "handfuls", "faces", "both", "name"],
)
def test_past_a_limit_the_refusal_is_quick_and_names_it(capped, tmp_path, lines, limit):
    said = capped(script=FREEFORM + lines(), status=1).stderr
    assert str(limit) in said.replace(",", "")
    assert len(said) < 500
    assert not (tmp_path / "combat.db").exists()


@pytest.mark.parametrize("command", ["run", "import"])
def test_a_huge_file_is_refused_without_being_read(capped, tmp_path, command):
    with (tmp_path / "film.mkv").open("wb") as file:
        file.truncate(8 * 2**30)
    assert "film.mkv" in capped(command, "film.mkv", status=1).stderr


@pytest.mark.parametrize("limit", ["STEPS", "EVENT_BYTES", "FIGHT_BYTES", "WRITE_BYTES"])
def test_a_fight_that_reaches_a_limit_is_left_whole(tmp_path, monkeypatch, limit):
    with open_log(tmp_path / "combat.db", create=True) as log:
        fight = log.run(ROAD)[0].fight
        digest = fight.digest
        with monkeypatch.context() as patch, pytest.raises(Refused, match="the limit is 4"):  # noqa: PT012
            patch.setattr(limits, limit, 4)
            fight.record("note one too many")
        assert (fight.digest, fight.verify().ok) == (digest, True)


@pytest.mark.parametrize("limit", ["EXPORT_BYTES", "FIGHT_BYTES"])
def test_an_import_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    with open_log(tmp_path / "source.db", create=True) as log:
        log.run(ROAD)
    (tmp_path / "road.jsonl").write_bytes(exported(tmp_path / "source.db"))
    monkeypatch.setattr(limits, limit, 1_000)
    with open_log(tmp_path / "new.db", create=True) as log, pytest.raises(Refused, match="1,000"):
        import_fights(log, tmp_path / "road.jsonl")
