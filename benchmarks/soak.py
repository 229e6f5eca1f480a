"""Kills writers at random moments, and checks the log after each: `python -m benchmarks.soak`.

Each command is first rehearsed on a copy. After the kill the log must verify, and must be either
as it was or as the rehearsal left it. If the command had printed its result, it must be the latter.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from typing import Literal, get_args

import click
from click.testing import CliRunner

from cli.main import combat
from cli.progress import progress
from combat_es import Fight, open_log
from combat_es.api.transfer import export_lines, import_fights
from combat_es.model.catalogue import SEATS_ID
from tests.web.serving import Server

KINDS = ("record", "run", "amend", "import", "serve")
ROUNDS_A_LOG = 16
FIGHT = "Soak"

Outcome = Literal["not stored", "cut off while writing", "stored", "acknowledged", "not killed"]
View = dict[str, object]
Tally = Counter[tuple[str, Outcome]]


def soak(
    kills: int,
    folder: Path,
    new_log: Callable[[], str],
    seed: int = 0,
    tell: Callable[[int, int], None] | None = None,
) -> Tally:
    """Go on until so many writers were killed. Raises AssertionError at the first fault."""
    tally: Tally = Counter()
    chance, kinds, killed = random.Random(seed), cycle(KINDS), 0
    while killed < kills:
        log = _Victim(new_log(), folder, chance)
        for _ in range(ROUNDS_A_LOG):
            # The first write to each log also creates it.
            kind = next(kinds) if log.view else "run"
            outcome = log.attack(kind)
            tally[kind, outcome] += 1
            killed += outcome != "not killed"
            if tell:
                tell(killed, kills)
            if killed == kills:
                break
    return tally


class _Victim:
    def __init__(self, location: str, folder: Path, chance: random.Random) -> None:
        self._location, self._folder, self._chance = location, folder, chance
        self._is_file = "://" not in location
        self._wal = Path(f"{location}-wal")
        self._numbers = count(1)
        self._usual_seconds = dict.fromkeys(KINDS, 0.4)
        self.view: View = {}

    def attack(self, kind: str) -> Outcome:
        words = self._command(kind)
        rehearsal = self._copy("rehearsal.db")
        _in_process(rehearsal, *words)
        before, after = self.view, _verified(rehearsal)
        assert after != before, f"{words} should change the log"

        wal_before = self._wal_size()
        kill = self._kill_server if kind == "serve" else self._kill
        was_killed, acknowledged = kill(kind, words)
        # Looking at a copy leaves the recovery to the next writer, which may be killed in it.
        self.view = _verified(self._copy("inspected.db"))
        assert self.view in (before, after), f"{words} is half there"
        assert self.view == after or not acknowledged, f"{words} was acknowledged, and is lost"
        if not was_killed:
            return "not killed"
        if self.view == after:
            return "acknowledged" if acknowledged else "stored"
        return "cut off while writing" if self._wal_size() > wal_before else "not stored"

    def _command(self, kind: str) -> list[str]:
        number = next(self._numbers)
        if kind in ("record", "serve"):
            # Several pages long, but within Windows's 32,767 characters for a command.
            return ["record", f'note "Line {number}: {"blow upon blow " * 2_000}"']
        if kind == "amend":
            return ["amend", f"1:hp={10_000 + number}", "--yes"]
        script = self._folder / "soak.fight"
        script.write_text("".join(f"{line}\n" for line in self._script(number)), encoding="utf-8")
        if kind == "run":
            return ["run", str(script)]
        elsewhere, export = self._copy("elsewhere.db"), self._folder / "soak.jsonl"
        _in_process(elsewhere, "run", str(script))
        _export(str(elsewhere), export)
        return ["import", str(export)]

    def _script(self, number: int) -> Iterator[str]:
        """It goes on with one fight and starts another, so its batch spans three streams."""
        if not self.view:
            yield from (f"fight {FIGHT} rules=freeform", "add Troll hp=10000")
        yield from ["set Troll hp-=1"] * 25
        yield f'fight "Skirmish {number}" rules=freeform'
        yield from [f'note "{"clash " * 1_000}"'] * 25

    def _kill(self, kind: str, words: list[str]) -> tuple[bool, bool]:
        """Whether the command was killed, and whether it had said that it was done."""
        command = [sys.executable, "-m", "cli", "--fight", FIGHT, *words, "--json"]
        printed, errors = self._folder / "stdout", self._folder / "stderr"
        with printed.open("wb") as out, errors.open("wb") as err:
            environment = {**os.environ, "COMBAT_LOG": self._location}
            writer = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=err, env=environment
            )
        began = time.monotonic()
        self._bide(kind, writer)
        if writer.poll() is None:
            writer.kill()
        else:
            self._usual_seconds[kind] = time.monotonic() - began
            assert writer.returncode == 0, errors.read_text(encoding="utf-8")
        status = writer.wait()
        if not self._is_file:
            # The server may still be carrying out a commit that was already sent.
            time.sleep(0.1)
        return status != 0, status == 0 or printed.stat().st_size > 0

    def _kill_server(self, kind: str, words: list[str]) -> tuple[bool, bool]:
        """Post the line to a server, and kill that before, during or just after the write."""
        with Server(self._location) as server, ThreadPoolExecutor(1) as pool:
            post = server.client(server.referee).post
            size = self._wal_size()
            sent = pool.submit(post, f"/api/lines?fight={FIGHT}", json={"line": words[1]})
            while self._is_file and not sent.done() and self._wal_size() == size:
                time.sleep(0.0001)
            time.sleep(self._chance.choice((0, 0.003, 0.1)) * self._chance.random())
            server.process.kill()
            acknowledged = not sent.exception() and bool(sent.result().raise_for_status())
        if not self._is_file:
            time.sleep(0.1)
        return True, acknowledged

    def _bide(self, kind: str, writer: subprocess.Popen[bytes]) -> None:
        """Most of a command is start-up, so most kills wait for the file to begin changing."""
        if self._is_file and self._chance.random() < 0.75:
            size = self._wal_size()
            while writer.poll() is None and self._wal_size() == size:
                time.sleep(0.0001)
            time.sleep(self._chance.choice((0, 0.001, 0.01)) * self._chance.random())
        else:
            with suppress(subprocess.TimeoutExpired):
                writer.wait(self._chance.uniform(0.3, 1.1) * self._usual_seconds[kind])
                return
            self._usual_seconds[kind] *= 1.15

    def _wal_size(self) -> int:
        try:
            return self._wal.stat().st_size if self._is_file else 0
        except FileNotFoundError:
            return 0

    def _copy(self, name: str) -> Path:
        copy = self._folder / name
        for suffix in ("", "-wal", "-shm", "-journal"):
            Path(f"{copy}{suffix}").unlink(missing_ok=True)
            if self._is_file and Path(self._location + suffix).exists():
                shutil.copy(self._location + suffix, f"{copy}{suffix}")
        if not self._is_file and _export(self._location, export := self._folder / "copy.jsonl"):
            with open_log(copy, create=True) as log:
                import_fights(log, export)
        return copy


def _export(location: str, path: Path) -> bool:
    with open_log(location, create=True) as log:
        fights = [Fight(log, each.id) for each in log.fights()]
        path.write_bytes(b"".join(export_lines(log, fights)))
    return bool(fights)


def _in_process(log: Path, *words: str) -> None:
    arguments = ["--log", str(log), "--fight", FIGHT, *words]
    result = CliRunner().invoke(combat, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output


def _verified(path: Path) -> View:
    """All that a log holds, less the times and ids that differ from a rehearsal's."""
    view: View = {}
    with open_log(path, create=True) as log:
        for listing in log.fights():
            fight = Fight(log, listing.id)
            assert fight.verify().ok, f"{listing.name} does not verify"
            view[listing.name] = [entry.event for entry in fight.events()]
        streams = set(log.unit_of_work.database.stream_ids()) - {SEATS_ID}
    assert len(streams) == len(view) + bool(view), "a fight is stored but not listed"
    return view


@click.command()
@click.option("--kills", default=500, show_default=True, help="How many writers to kill.")
@click.option("--seed", default=0, help="For the moments of the kills.")
def main(kills: int, seed: int) -> None:
    """Kill each kind of writer at random moments, and check the log each time."""
    with tempfile.TemporaryDirectory() as name, progress("Kills") as tell:
        folder, numbers = Path(name), count()
        tally = soak(kills, folder, lambda: str(folder / f"{next(numbers)}.db"), seed, tell)
    outcomes = get_args(Outcome)
    click.echo(f"{'':8}" + "".join(f"{outcome:>23}" for outcome in outcomes))
    for kind in KINDS:
        click.echo(f"{kind:8}" + "".join(f"{tally[kind, outcome]:>23}" for outcome in outcomes))
    click.echo(f"{kills} kills: nothing acknowledged was lost, and no write was half there.")


if __name__ == "__main__":
    main()
