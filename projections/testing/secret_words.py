"""One fight played twice, with other words for its secrets, and a player's guesses at them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from combat_es import Changes, Refused
from combat_es.model.state import State
from combat_es.spelling import quote
from projections import View
from projections.testing import observations
from projections.testing.observations import FEW_RUNS, observed
from projections.testing.random_play import RandomPlay, memory_log

PLAYED, BYSTANDER = "Fighter 2", "Fighter 1"


class SecretWords(NamedTuple):
    """An unseen fighter's name and side, another's secret name, and the words of secret lines."""

    fighter: str
    side: str
    alias: str
    condition: str
    ruling: str
    note: str


GUESSED = SecretWords("Fiend 2", "cultists", "Prince", "poisoned", "No quarter", "A trap")
OTHERS = SecretWords("Stalker 7", "smugglers", "Duchess", "cursed", "Foul air", "An ambush")
_NAMES = tuple(map(quote, (GUESSED.fighter, GUESSED.side, GUESSED.alias, "f2")))
"""`f2` is short for the player's fighter, and for the unseen one whose name is guessed."""


class UnseenPlay(RandomPlay):
    """Random play in which the third fighter is unseen, and never acts in the open."""

    def __init__(self, rules: str, seed: int, profiles: Sequence[str], words: SecretWords) -> None:
        self.words = words
        super().__init__(memory_log(), rules, seed, 5, common=0.3, profiles=profiles)

    def add_line(self) -> str:
        if self._added != 3:
            return super().add_line()
        if "book" in self.system.options:
            self.record("ruling book=full")
        name, profile = quote(self.words.fighter), self.random.choice(self.profiles)
        return f"add {name} {profile} side={self.words.side} unseen=yes"

    def line(self, state: State | None = None) -> str | None:
        line = super().line(state)
        is_his = line is not None and line.startswith(quote(self.words.fighter))
        return f"{line} secret=yes" if is_his else line

    def keep_secrets(self) -> None:
        """Record a secret note, ruling, condition and change of name."""
        words = self.words
        for line in (
            f"note {quote(words.note)}",
            f"ruling {quote(words.ruling)}",
            f"condition {quote(BYSTANDER)} {words.condition} rounds=9 hurts=1",
            f'set "Fighter 4" name={words.alias}',
        ):
            with suppress(Refused):
                self.record(f"{line} secret=yes")

    def ordinary_lines(self) -> list[str]:
        """A few lines that name the player's fighter, and no secret."""
        drawn = filter(None, (self.line() for _ in range(60)))
        lines = [line for line in drawn if not any(word in line for word in self.words)]
        named = (line for line in lines if PLAYED in line)
        return sorted(named, key=lambda line: not line.startswith(quote(PLAYED)))[:2]


def guessing_lines(ordinary: Sequence[str]) -> Iterator[str]:
    """Lines that name a secret, or cut a name short. Some are made from the `ordinary` ones."""
    for name in _NAMES:
        yield f"hurt {name} 1"
        yield from (line.replace(quote(PLAYED), name) for line in ordinary)
    yield f"condition {quote(BYSTANDER)} {GUESSED.condition} off"
    yield f"set {quote(BYSTANDER)} {GUESSED.condition}=no"
    yield f"ruling {quote(GUESSED.ruling)} off"


def guesses(view: View, ordinary: Sequence[str]) -> Iterator[tuple[str, str]]:
    """What a viewer gets from each report that takes his words, when they guess at a secret."""
    health, last = view.fight.system.health or "out", view.seen.steps[-1].number
    boosts = " ".join(f"{name}+=9" for name in view.seen.book.sums)
    changes = [f"ruling {quote(GUESSED.ruling)} off", f"ruling A {boosts} if.side={GUESSED.side}"]
    for name in _NAMES:
        yield f"why {name}", observed(partial(view.fighter_history, name), observations.FIGHTER)
        changes += f"{name}.{health}=1", f"{last}:{name}.mod=1"
    whatifs = [Changes([change]) for change in changes]
    for line in guessing_lines(ordinary):
        yield f"odds {line}", observed(partial(view.odds, line), observations.ODDS)
        whatifs.append(Changes(insert=[(last, line)]))
    for each in whatifs:
        said, play_out = each.spelled[0], partial(view.play_out, each, runs=FEW_RUNS)
        yield f"whatif {said}", observed(partial(view.whatif, each), observations.WHAT_IF)
        yield f"whatif {said} --play-out", observed(play_out, observations.PLAYED_OUT)
    for change in changes:
        odds = partial(view.odds, f"roll {quote(PLAYED)} d6", variants=[change])
        yield f"odds --with {change}", observed(odds, observations.ODDS)
        simulate = partial(view.simulate, variants=[change], runs=FEW_RUNS)
        yield f"simulate --with {change}", observed(simulate, observations.SIMULATION)
