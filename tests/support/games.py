"""Fights in memory, for tests of rules."""

from pathlib import Path
from textwrap import dedent

import pytest

from combat_es import Refused
from combat_es.store.memory import MemoryDatabase
from projections import account
from projections.testing import memory_log
from projections.text import render

FIXTURES = Path(__file__).parents[2] / "fixtures"


__all__ = ["FIXTURES", "Game", "MemoryDatabase", "memory_log"]


class Game:
    """A fight begun by a script. Call it with more lines; index it by a fighter's name."""

    def __init__(self, script):
        self.log = memory_log()
        self.fight = self.log.run(dedent(script))[-1].fight

    @classmethod
    def fixture(cls, name):
        return cls((FIXTURES / f"{name}.fight").read_text(encoding="utf-8"))

    def __call__(self, *lines):
        """Record lines, and return the last one's step."""
        return [self.fight.record(line) for line in lines][-1]

    def __getitem__(self, name):
        return self.state["fighters"][name]

    @property
    def state(self):
        return self.fight.state

    @property
    def last(self):
        return self.fight.chronicle.steps[-1]

    @property
    def waiting(self):
        """Who is asked, and for what key; or None."""
        waiting = self.state["waiting"]
        return waiting and (waiting["who"], waiting["key"])

    @property
    def outcomes(self):
        """Those of the last step, as `rule.outcome`."""
        return [f"{r.rule}.{r.outcome}" for r in self.last.resolutions if r.outcome]

    def needed(self, key):
        """The targets of the last step's tests under a key, the awaited one included."""
        checks = (check for r in self.last.resolutions for check in r.checks if check.key == key)
        question = self.last.question
        awaited = [question.needed] if question and question.key == key and question.needed else []
        return [total.total for total in (*(check.needed for check in checks), *awaited)]

    @property
    def told(self):
        """The last step as it is printed."""
        fight = self.fight.chronicle
        return "\n".join(
            map(render, account.lines(account.account(fight.book, fight.state, self.last)))
        )

    def refuses(self, line, match):
        """Assert that a line is refused, in words that match, and that nothing is stored."""
        digest = self.fight.digest
        with pytest.raises(Refused, match=match):
            self.fight.record(line)
        assert self.fight.digest == digest
