"""Two fights that differ only in a hidden value, and turn out alike, must look alike."""

import random

import pytest
from msgspec.structs import replace

from combat_es import Refused
from combat_es.model.events import Rolled
from combat_es.model.lines import hidden_profiles
from combat_es.model.state import State
from projections.secrecy import for_players
from tests.secrecy.support import SecretPlay, told
from tests.support.games import memory_log
from tests.support.random_play import rule_systems

SEEDS = range(3)
STEPS = 25

TOLD_BY_ABSENCE = {"reach"}
"""Where equal values give no modifier, a target that is shown says that they are equal."""


def fights(rules):
    return (SecretPlay(memory_log(), rules, seed).play(STEPS) for seed in SEEDS)


def plain_to_see(step, hidden):
    """What anyone at the table knows of a step: outcomes, and the players' own dice and state."""
    return (
        step.number,
        [(r.rule, r.outcome, r.who, r.whom) for r in step.resolutions if r.outcome],
        [(r.rule, words(r.details.values())) for r in step.resolutions if r.outcome],
        [answer for answer in step.used if answer.who not in hidden],
        [e for e in step.effects if e.who not in hidden or words([e.new])],
    )


def words(values):
    return [value for value in values if not str(value).strip("-").replace(",", "").isdigit()]


def hidden_fighters(fight):
    return {who for step in fight.steps for who in hidden_profiles(step.line)}


def nudges(fight):
    """Changes of one hidden number, or of one die that a hidden fighter rolled."""
    hidden = hidden_fighters(fight)
    for step in fight.steps:
        for recruit in step.line.recruits if hidden_profiles(step.line) else ():
            for field, value in recruit.fields.items():
                if type(value) is int and value > 0 and field not in TOLD_BY_ABSENCE:
                    yield from (f"{step.number}:{field}={value + more}" for more in (1, 10))
        for roll in step.happenings:
            if isinstance(roll, Rolled) and roll.who in hidden and len(roll.faces) == 1:
                yield f"{step.number}:{roll.key}={roll.faces[0] % roll.sides + 1}"


@pytest.mark.parametrize("rules", rule_systems())
def test_a_hidden_value_shows_only_through_what_is_plain_to_see(rules):
    compared = 0
    for fight in fights(rules):
        truth = fight.chronicle
        hidden, changes = hidden_fighters(truth), list(nudges(truth))
        for change in random.Random(0).sample(changes, min(len(changes), 15)):
            try:
                twin = fight.whatif(change, check_drift=False).after
            except Refused:
                continue
            last = 0
            for one, other in zip(truth.steps, twin.steps, strict=False):
                if plain_to_see(one, hidden) != plain_to_see(other, hidden):
                    break
                last = one.number
            one, other = truth.until(last), twin.until(last)
            compared += one.steps != other.steps
            assert told(for_players(one)) == told(for_players(other)), change
    assert compared > 10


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
