"""What holds after every step of seeded legal play, under options drawn at random."""

import re

import pytest

from combat_es.model.lines import ActionLine
from combat_es.systems.inquisitor import SYSTEM
from combat_es.systems.inquisitor.fighter import LEVELS
from combat_es.systems.inquisitor.locations import LOCATIONS
from tests.support.games import memory_log
from tests.support.random_play import RandomPlay


@pytest.fixture(scope="module", params=range(6))
def played(request):
    """Each step, with the fighters as they stood before it and after it."""
    play = RandomPlay(memory_log(), "inquisitor", request.param)
    steps = []
    for _ in range(150):
        before = play.fight.state["fighters"]
        steps.append((play.step(), before, play.fight.state["fighters"]))
    return steps


def test_points_never_go_below_zero_or_above_speed(played):
    for _, _, after in played:
        for each in after.values():
            assert min(each["actions"], each["aside"]) >= 0
            assert each["actions"] + each["aside"] <= each["speed"]


def test_only_a_turn_gives_points(played):
    for step, before, after in played:
        if isinstance(step.line, ActionLine) and step.line.action != "turn":
            for name, each in after.items():
                assert each["actions"] <= before[name]["actions"]
                assert each["aside"] <= before[name]["aside"]


def test_at_most_one_fighter_has_actions_and_at_most_one_the_initiative(played):
    for _, _, after in played:
        assert sum(each["actions"] > 0 for each in after.values()) <= 1
        assert sum(each["has-initiative"] for each in after.values()) <= 1


def test_injury_and_its_levels_rise_together_and_never_fall(played):
    def rises(old, new):
        places = [f"injury-{location}" for location in LOCATIONS]
        return [LEVELS.index(new[place]) - LEVELS.index(old[place]) for place in places]

    hurts = 0
    for _, before, after in played:
        for name in before.keys() & after.keys():
            old, new = before[name], after[name]
            assert new["injury"] >= old["injury"]
            assert min(rises(old, new)) >= 0
            assert new["injury"] > old["injury"] or not any(rises(old, new))
            hurts += new["injury"] > old["injury"]
    assert hurts


def test_nobody_stands_above_consciousness_or_keeps_a_stance_unarmed(played):
    for _, _, after in played:
        for each in after.values():
            assert each["out"] or 2 * each["injury"] <= each["t"] + 1
            assert each["armed"] or each["stance"] == "none"


def test_every_outcome_has_a_phrase_and_every_term_a_rule(played):
    for resolved in (resolved for step, _, _ in played for resolved in step.resolutions):
        for total in (*resolved.sums, *(check.needed for check in resolved.checks)):
            assert {term.rule for term in total.terms} <= SYSTEM.rules.keys()
        if resolved.outcome:
            phrase = SYSTEM.phrases[f"{resolved.rule}.{resolved.outcome}"]
            words = " ".join((phrase.plain, *phrase.story, *phrase.narrow, *phrase.wide))
            known = {"who", "their", *resolved.details, *(["whom"] if resolved.whom else [])}
            assert set(re.findall(r"\{(\w+)", words)) <= known


def test_every_action_has_a_phrase():
    assert SYSTEM.actions.keys() <= SYSTEM.phrases.keys()
