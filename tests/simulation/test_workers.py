"""Worker processes change no answer, and never outlive the work."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from combat_es import Runs
from combat_es.simulation import workers
from projections import View
from tests.simulation.fights import DUEL
from tests.support.games import Game


@pytest.fixture
def started(monkeypatch):
    """The processes that have been started. They start at once, however short the work."""
    processes = []

    class Watched(subprocess.Popen):
        def __init__(self, *arguments, **named):
            super().__init__(*arguments, **named)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Watched)
    monkeypatch.setattr(workers, "WORTH_WORKERS", -1)
    return processes


def test_a_seed_gives_the_same_answer_for_any_jobs_and_from_any_thread(started, monkeypatch):
    view = View(Game(f"{DUEL}Ann attack Gor").fight)
    alone = view.simulate(variants=["Ann.ws=60"], runs=Runs(300, "s", jobs=1))
    assert not started
    work, shares = workers._Pool.work, []

    def leave_it_to_the_workers(pool, play, after, seconds):
        if getattr(play, "__self__", None) is None:
            work(pool, lambda share: shares.append(share) or play(share), after, seconds)
        else:
            after()

    monkeypatch.setattr(workers._Pool, "work", leave_it_to_the_workers)
    with ThreadPoolExecutor() as thread:
        shared = thread.submit(view.simulate, variants=["Ann.ws=60"], runs=Runs(300, "s", jobs=3))
    assert shared.result() == alone
    assert (len(started), sum(map(len, shares))) == (2, 300)
    assert all(process.poll() is not None for process in started)


def test_another_seed_gives_other_dice():
    view = View(Game(DUEL).fight)
    assert len({view.simulate(runs=Runs(200, seed, 1)).cases[0].rounds for seed in "abc"}) > 1


def test_an_interrupt_leaves_no_process(started):
    def interrupt(done, total):
        if started:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        View(Game(DUEL).fight).simulate(runs=Runs(1_000_000, jobs=2), progress=interrupt)
    assert [process.poll() is None for process in started] == [False]


def test_the_runs_of_a_worker_that_dies_are_played_all_the_same(started):
    view = View(Game(DUEL).fight)
    found = view.simulate(
        runs=Runs(500, jobs=2), progress=lambda *_: [process.kill() for process in started]
    )
    assert started
    assert found == view.simulate(runs=Runs(500, jobs=1))
