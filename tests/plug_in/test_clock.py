"""The common lines, conditions and house rules in a plug-in, with and without named sums."""

import pytest

from combat_es.kit.validation import SystemMistake
from tests.support.games import Game, memory_log
from tests.support.random_play import RandomPlay

YARD = "fight Yard rules=snowballs\nadd Mab side=hill like=bowler\nadd Pip side=lane like=keeper"


def without_sums(source):
    """The example as it could be written before there were named sums."""
    source = source.replace("yard.gather(TO_HIT, kid, target,", 'Sum.of("to hit",')
    source = source.replace("yard.gather(TO_CATCH, kid, None,", 'Sum.of("to catch",')
    return source.replace(", TO_HIT, TO_CATCH]", "]")


@pytest.fixture(params=[lambda source: source, without_sums], ids=["sums", "no sums"])
def yard(site, request):
    site.install_example(edit=request.param)
    return Game(YARD)


def test_every_kind_of_modifier_reaches_its_tests(yard):
    yard("condition Mab dazzled", 'ruling "Uphill" tests-=2 if.side=hill')
    yard("Mab throw Pip hit=1 hit.mod=1")
    assert yard.needed("hit") == [5 - 2 + 1 + 2 - 1]


def test_it_is_hurt_and_healed_and_keeps_time(yard):
    yard("hurt Pip 4", "heal Pip 1", "condition Pip soaked rounds=1 hurts=2", "next", "round")
    yard("expect Pip warmth=4 soaked=no", "hurt Pip 9", "expect Pip warmth=0 out=yes")
    assert yard.fight.verify().ok


def test_any_legal_play_with_the_common_lines_verifies(site):
    site.install_example()
    assert RandomPlay(memory_log(), "snowballs", seed=2, common=0.5).play(40).verify().ok


def test_a_key_that_its_action_does_not_list_is_warned_of(site):
    site.install_example(
        edit=lambda source: source.replace(
            "keys=[HIT, DARE, CATCH, CHILL]", "keys=[HIT, DARE, CATCH]"
        )
    )
    with pytest.warns(SystemMistake, match="asks for chill"):
        Game(YARD)("Mab throw Pip hit=6")
