"""The test of secrecy: two fights that differ only in a secret give a player the same bytes."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import unified_diff
from functools import partial

from combat_es import PLAYERS, REFEREE, Actor, Changes, Fight, Refused
from combat_es.model.subjects import subjects_of
from combat_es.spelling import quote
from projections import View
from projections.testing import observations
from projections.testing.observations import observed, reports
from projections.testing.random_play import memory_log
from projections.testing.secret_words import (
    with_other_words,
)
from projections.testing.twins import (
    SecretPlay,
    dice_nudges,
    hidden_fighters,
    look_alike,
    profile_nudges,
    twins,
)

NUDGES, WRITES = 4, 6
"""How many hidden values, and as many dice, are changed in a fight, and lines tried on a pair."""


class Leak(AssertionError):
    """A player was shown something that depends on a secret."""


def check_secrecy(
    rules: str,
    *,
    seeds: Iterable[int] = range(3),
    steps: int = 16,
    profiles: Sequence[str] = (),
    inferable: Collection[str] = (),
) -> int:
    """Play random fights under a rule system, change one secret at a time, and compare.

    Args:
        rules: The name of an installed system.
        seeds: One for each fight.
        steps: The length of each fight.
        profiles: Fighters' fields, as typed after `add NAME`. By default, the ready-made fighters.
        inferable: Hidden fields that players can work out, and which are therefore left alone.

    Returns:
        How many pairs of fights were compared.

    Raises:
        Leak: With the change that was made, the report that showed it, and the difference.
    """
    compared = 0
    for seed in seeds:
        play = SecretPlay(memory_log(), rules, seed, profiles=profiles, common=0.1)
        for place, (changes, pair) in enumerate(_pairs(play, steps, inferable)):
            for name, one, other in _comparisons(play, pair, changes, with_slow=place % 4 == 0):
                heading = f"Seed {seed}: `{name}` shows the change {changes.spelled[0]}"
                _check_alike(heading, one, other)
            compared += 1
        for name, one, other in with_other_words(rules, seed, steps, profiles):
            _check_alike(f"Seed {seed}: `{name}` shows the change of a secret's words", one, other)
        compared += 1
    return compared


def _check_alike(heading: str, one: str, other: str) -> None:
    if one != other:
        lines = unified_diff(one.splitlines(), other.splitlines(), lineterm="", n=1)
        raise Leak("\n".join((heading, *list(lines)[2:40])))


def _pairs(
    play: SecretPlay, steps: int, inferable: Collection[str]
) -> Iterator[tuple[Changes, tuple[Fight, Fight]]]:
    """Twins that differ in a hidden number or die, and then in one secret line at a time."""
    fight = play.play(steps)
    truth = fight.chronicle
    for every in (list(profile_nudges(truth, inferable)), list(dice_nudges(truth))):
        for change in play.random.sample(every, min(len(every), NUDGES)):
            if pair := twins(fight, changes := Changes([change])):
                yield changes, pair
    for line, other in play.secret_lines():
        before = fight.peek().steps[-1].number
        with suppress(Refused):
            changes = Changes(replace=[(play.record(line).number, other)])
            play.play(3)
            pair = twins(fight, changes)
            fight.rewind(before)
            if pair:
                yield changes, pair


def _comparisons(
    play: SecretPlay, pair: tuple[Fight, Fight], changes: Changes, with_slow: bool
) -> Iterator[tuple[str, str, str]]:
    """Each report, write and refusal by name, as a player gets it from each of the twins."""
    truth = pair[0].chronicle
    hidden = hidden_fighters(truth)
    secret = {who for step in truth.steps if step.line.secret for who in subjects_of(step.line)}
    known = View(pair[0], PLAYERS).seen.state.names
    player = Actor.player([who for who in known if who not in hidden and who not in secret])
    views = [View(fight, player) for fight in pair]
    both = zip(*(reports(view, with_slow=with_slow) for view in views), strict=False)
    for (name, ours), (_, theirs) in both:
        yield name, ours, theirs
    ours, theirs = (observed(partial(v.whatif, changes), observations.WHAT_IF) for v in views)
    yield "whatif", ours, theirs
    for line in _lines(play, pair[0], known.values()):
        if with_slow:
            ours, theirs = (observed(partial(v.odds, line), observations.ODDS) for v in views)
            yield f"odds {line}", ours, theirs
        for actor in (player,) if "Lurker" in line else (player, REFEREE):
            yield from _writes([View(fight, player, actor=actor) for fight in pair], line, hidden)


def _lines(play: SecretPlay, fight: Fight, names: Collection[str]) -> Iterator[str]:
    """Lines to try on the twins, legal or not."""
    health = play.system.health or "out"
    yield from (f"expect {quote(name)} {health}=7777" for name in list(names)[:2])
    yield from (f"roll {name} d6 faces=9" for name in ("Lurker", "Nobody"))
    for _ in range(WRITES):
        if (line := play.line(fight.peek().state)) and "Lurker" not in line:
            yield line


def _writes(
    views: Sequence[View], line: str, hidden: Collection[str]
) -> Iterator[tuple[str, str, str]]:
    """A line and its undo, unless the twins take it so differently that anyone could tell."""
    digests = [view.fight.digest for view in views]
    one, other = (observed(partial(view.record, line), observations.RECORDED) for view in views)
    written = [
        view for view, digest in zip(views, digests, strict=True) if view.fight.digest != digest
    ]
    steps = [view.fight.peek().steps[-1] for view in written]
    is_alike = not steps or (
        len(steps) == 2 and look_alike(views[0].fight.peek(), steps[0], steps[1], hidden)
    )
    undone = [
        observed(View(v.fight, v.viewer, actor=REFEREE).undo, observations.MOVED) for v in written
    ]
    if is_alike:
        yield line, one, other
    if is_alike and undone:
        yield f"undo of {line}", undone[0], undone[1]
