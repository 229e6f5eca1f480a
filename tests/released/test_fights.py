"""Released scripts and plug-ins give the same fights, and the released log shows the same ones."""

import pytest

from tests.released.reports import lost, observe, released


@pytest.fixture(scope="module")
def scripts():
    return observe("scripts")


@pytest.fixture(scope="module")
def log():
    return observe("log")


def assert_same_steps(old_steps, new_steps):
    """A step may have gained outcomes and a fighter fields, but nothing else may differ."""
    assert list(new_steps) == list(old_steps)
    old_state, new_state = {}, {}
    for name, old in old_steps.items():
        new, where = new_steps[name], f"{name}: {old['line']}"
        for fact in ("line", "asked", "waiting", "due", "sums", "gone"):
            assert new.get(fact) == old.get(fact), f"{fact} of {where}"
        outcomes = old.get("outcomes", [])
        assert [each for each in new.get("outcomes", []) if each in outcomes] == outcomes, where
        for state, step in ((old_state, old), (new_state, new)):
            for who, fields in step.get("changed", {}).items():
                state.setdefault(who, {}).update(fields)
        assert lost(old_state, new_state) == [], where


@pytest.mark.parametrize("script", released("scripts"))
def test_a_script_gives_the_same_fight_and_meets_no_new_question(scripts, script):
    old, new = released("scripts")[script]["fights"], scripts[script]["fights"]
    assert list(new) == list(old)
    for fight in old:
        assert_same_steps(old[fight], new[fight])


@pytest.mark.parametrize("script", ["the-yard", "the-green"])
def test_a_plug_in_has_the_same_odds(scripts, script):
    assert scripts[script]["odds"] == released("scripts")[script]["odds"]


def test_the_old_log_lists_the_same_fights(log):
    assert list(log) == list(released("log"))


@pytest.mark.parametrize("fight", released("log"))
def test_the_old_log_shows_what_was_decided_then(log, fight):
    old, new = released("log")[fight], log[fight]
    assert lost(old["listing"], new["listing"]) == []
    for fact in ("digest", "chain", "events", "audit"):
        assert new[fact] == old[fact], fact
    assert new["chain"]["chain_holds"]
    assert_same_steps(old["steps"], new["steps"])
