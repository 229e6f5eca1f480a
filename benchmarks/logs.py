"""Logs and scripts of a given size, from seeded legal play."""

import shutil
from pathlib import Path

from combat_es import open_log
from projections.export.script import script
from tests.support.random_play import RandomPlay

FIGHTERS = 6


class _LongFight(RandomPlay):
    """The fallen get up and nobody new arrives, so a late step is as much work as an early one."""

    def step(self):
        state = self.fight.stream.fold.timeline.state
        for who, name in state.names.items():
            if state.get(who, "out"):
                return self.record(f'set "{name}" wounds={state.get(who, "w")} out=no')
        return super().step()

    def add(self):
        if len(self.fight.stream.fold.timeline.state.names) < FIGHTERS:
            return super().add()
        return self.record('note "A lull."')


def fight_of(steps: int, folder: Path) -> Path:
    """A log that holds one WFRP fight of so many steps, among the same six fighters."""
    path = folder / f"{steps}-steps.db"
    if not path.exists():
        with open_log(path, create=True) as log, log.unit_of_work.batch():
            play = _LongFight(log, "wfrp2", seed=1, fighters=FIGHTERS, vary=False)
            while play.fight.stream.fold.next_number < steps:
                play.step()
    return path


def script_of(steps: int, folder: Path) -> Path:
    """The same fight as a script, with every die on its line."""
    path = folder / f"{steps}-steps.fight"
    if not path.exists():
        with open_log(fight_of(steps, folder)) as log:
            path.write_text(script([log.fight().chronicle]), encoding="utf-8")
    return path


def campaign_of(fights: int, steps: int, folder: Path) -> Path:
    """A log of so many fights. The first is that of `fight_of`, and the rest have 30 steps."""
    path = folder / f"{fights}-fights.db"
    if not path.exists():
        shutil.copy(fight_of(steps, folder), path)
        opening, _, rest = script_of(30, folder).read_text(encoding="utf-8").partition("\n")
        assert opening.startswith("fight ")
        with open_log(path) as log:
            log.run("".join(f'fight "Evening {n}" rules=wfrp2\n{rest}' for n in range(1, fights)))
    return path
