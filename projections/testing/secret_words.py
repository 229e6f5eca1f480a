"""One fight played twice, with other words for its secrets, and a player's guesses at them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from combat_es import Actor, Changes, Fight, Log, Refused
from combat_es.language.who import sides_of
from combat_es.model.state import State
from combat_es.spelling import quote
from projections import View
from projections.live_view import LiveView
from projections.testing import observations
from projections.testing.observations import FEW_RUNS, observed, reports, screen
from projections.testing.random_play import RandomPlay, memory_log
from projections.testing.twins import stored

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


def with_other_words(
    rules: str, seed: int, steps: int, profiles: Sequence[str]
) -> Iterator[tuple[str, str, str]]:
    """All that a player gets from a fight with an unseen fighter, under two sets of secret words.

    In every other fight nothing else is secret, so that it can be played on for him.
    """
    plays = [UnseenPlay(rules, seed, profiles, words) for words in (GUESSED, OTHERS)]
    for play in plays:
        play.play(steps // 3)
        if seed % 2 == 0:
            play.keep_secrets()
        play.play(steps - steps // 3)
    first, ordinary = plays[0].fight.chronicle, plays[0].ordinary_lines()
    pair = (stored(first, play.fight.chronicle.steps) for play in plays)
    both = zip(*(_all_received(fight, ordinary) for fight in pair), strict=False)
    yield from ((name, ours, theirs) for (name, ours), (_, theirs) in both)


def _all_received(fight: Fight, ordinary: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The reports, the guesses, the notice of each undo, and the next fight."""
    view = LiveView(fight, Actor.player([PLAYED]))
    yield from reports(view, with_slow=True)
    yield from _guesses(view, ordinary)
    for line in _guessing_lines(ordinary):
        digest = fight.digest
        yield line, observed(partial(view.record, line), observations.RECORDED)
        if fight.digest != digest:
            fight.undo()
    sides = ",".join(dict.fromkeys(sides_of(fight.peek().state).values()))
    following = Log(fight.log.unit_of_work).start(f"fight Next keep={sides}")
    twin = stored(replace(following.chronicle, listing=fight.listing), following.chronicle.steps)
    for name, text in reports(View(twin, view.viewer), with_slow=False):
        yield f"{name} in the next fight", text
    for count in range(1, 4):
        fight.undo()
        yield f"the live table after {count} undone", screen(view)


def _guessing_lines(ordinary: Sequence[str]) -> Iterator[str]:
    """Lines that name a secret, or cut a name short. Some are made from the `ordinary` ones."""
    for name in _NAMES:
        yield f"hurt {name} 1"
        yield from (line.replace(quote(PLAYED), name) for line in ordinary)
    yield f"condition {quote(BYSTANDER)} {GUESSED.condition} off"
    yield f"set {quote(BYSTANDER)} {GUESSED.condition}=no"
    yield f"ruling {quote(GUESSED.ruling)} off"


def _guesses(view: View, ordinary: Sequence[str]) -> Iterator[tuple[str, str]]:
    """What a viewer gets from each report that takes his words, when they guess at a secret."""
    health, last = view.fight.system.health or "out", view.seen.steps[-1].number
    boosts = " ".join(f"{name}+=9" for name in view.seen.book.sums)
    changes = [f"ruling {quote(GUESSED.ruling)} off", f"ruling A {boosts} if.side={GUESSED.side}"]
    for name in _NAMES:
        yield f"why {name}", observed(partial(view.fighter_history, name), observations.FIGHTER)
        changes += f"{name}.{health}=1", f"{last}:{name}.mod=1"
    for line in _guessing_lines(ordinary):
        yield f"odds {line}", observed(partial(view.odds, line), observations.ODDS)
        whatif = partial(view.whatif, Changes(insert=[(last, line)]))
        yield f"whatif --insert {line}", observed(whatif, observations.WHAT_IF)
    for change in changes:
        yield f"whatif {change}", observed(partial(view.whatif, [change]), observations.WHAT_IF)
        play_out = partial(view.play_out, [change], runs=FEW_RUNS)
        yield f"whatif {change} --play-out", observed(play_out, observations.PLAYED_OUT)
        odds = partial(view.odds, f"roll {quote(PLAYED)} d6", variants=[change])
        yield f"odds --with {change}", observed(odds, observations.ODDS)
        simulate = partial(view.simulate, variants=[change], runs=FEW_RUNS)
        yield f"simulate --with {change}", observed(simulate, observations.SIMULATION)
