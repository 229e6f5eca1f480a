"""Logs of a given size, from seeded legal play."""

from pathlib import Path

from combat_es import open_log
from tests.support.random_play import RandomPlay


def fight_of(steps: int, folder: Path) -> Path:
    """A log that holds one WFRP fight of so many steps, among six fighters at a time."""
    path = folder / f"{steps}-steps.db"
    if not path.exists():
        with open_log(path, create=True) as log, log.journal.batch():
            play = RandomPlay(log, "wfrp2", seed=1, fighters=6, vary=False)
            while play.fight.stream.fold.next_number < steps:
                play.step()
    return path
