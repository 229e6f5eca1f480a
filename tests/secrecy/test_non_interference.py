"""Two fights that differ only in a hidden value, and turn out alike, must look alike."""

import random

import pytest
from msgspec.structs import replace

from combat_es.model.state import State
from projections.secrecy import for_players
from projections.secrecy.viewpoint import Viewpoint
from projections.secrecy.working import WorkingFilter
from projections.testing import Leak, check_secrecy
from projections.testing.secret_words import with_other_words
from tests.secrecy.support import SecretPlay
from tests.support.games import memory_log
from tests.support.random_play import rule_systems

SEEDS = range(3)
STEPS = 25


def fights(rules):
    return (SecretPlay(memory_log(), rules, seed).play(STEPS) for seed in SEEDS)


@pytest.mark.parametrize("rules", rule_systems())
def test_a_secret_shows_only_through_what_is_plain_to_see(rules):
    # Where equal reaches give no modifier, a target that is shown says that they are equal.
    assert check_secrecy(rules, seeds=[0], steps=12, inferable={"reach"}) > 5


def test_the_test_finds_a_leak(monkeypatch):
    monkeypatch.setattr(WorkingFilter, "shows_answer", lambda self, event: True)
    with pytest.raises(Leak, match="shows the change"):
        # It stops at the first fight in which a hidden die is changed.
        check_secrecy("wfrp2", seeds=range(30, 0, -1))


def leaks_with_only_an_unseen_fighter(rules):
    return (name for name, one, other in with_other_words(rules, 1, 6, ()) if one != other)


def test_a_guess_tells_nothing_in_a_fight_that_can_be_played_on():
    assert not list(leaks_with_only_an_unseen_fighter("w40k2"))


def test_the_test_finds_a_guess_that_is_read_against_the_truth(monkeypatch):
    monkeypatch.setattr(Viewpoint, "known", lambda self: None)
    assert next(leaks_with_only_an_unseen_fighter("w40k2")).startswith("whatif")


@pytest.mark.parametrize("rules", rule_systems())
def test_whatever_is_shown_is_true_at_every_step(rules):
    for seed, fight in enumerate(fights(rules)):
        chance, truth = random.Random(seed), fight.chronicle
        steps = [
            replace(step, line=replace(step.line, secret=True)) if chance.random() < 0.2 else step
            for step in truth.steps
        ]
        truth = replace(truth, steps=steps)
        shown = for_players(truth)
        assert shown.state == State(shown.steps)
        seen, by_number = State(), {step.number: step for step in shown.steps}
        for step, state in truth.walk():
            if step.number in by_number:
                seen.apply(by_number[step.number])
            assert (seen.names, seen.turn, seen.round) == (state.names, state.turn, state.round)
            for who, fields in seen.fields.items():
                assert fields.items() <= state.fields[who].items()
                assert fields.get("out") == state.get(who, "out")


@pytest.mark.parametrize("rules", rule_systems())
def test_the_players_own_fighters_are_shown_whole(rules):
    for fight in fights(rules):
        truth, shown = fight.state["fighters"], for_players(fight.chronicle).summary()["fighters"]
        own = [name for name, sheet in truth.items() if sheet["side"] == "blue"]
        assert [shown[name] for name in own] == [truth[name] for name in own]
