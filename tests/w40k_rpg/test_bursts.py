import pytest

from tests.w40k_rpg import skirmish as rolls
from tests.w40k_rpg.skirmish import details, lost, skirmish

ONES = "damage=" + ",".join("1" * 10)


@pytest.mark.parametrize(
    ("mode", "margin", "hits"),
    [
        ("single", 50, 1),
        ("semi", 19, 1),
        ("semi", 20, 2),
        ("semi", 40, 3),
        ("semi", 60, 3),
        ("full", 9, 1),
        ("full", 10, 2),
        ("full", 39, 4),
        ("full", 60, 5),
    ],
)
def test_the_margin_gives_further_hits_up_to_the_rate_of_fire(mode, margin, hits):
    editions = {"first": (0, 10, 20), "only-war": (10, 0, -10)}
    for edition, modifiers in editions.items():
        needed = 72 + modifiers[("single", "semi", "full").index(mode)]
        game = skirmish(f"edition={edition}", Ana="bs=72 rof=S/3/5")
        game(f"Ana shoot Ork mode={mode} hit={needed - margin} defence=none {ONES}")
        assert lost(game, "Ork") == hits


@pytest.mark.parametrize(
    ("roll", "locations"),
    [
        (rolls.HEAD, "head, head, right arm, body, right arm, body, body"),
        (rolls.LEFT_ARM, "left arm, left arm, body, head, body, left arm, left arm"),
        (rolls.BODY, "body, body, right arm, head, right arm, body, body"),
        (rolls.RIGHT_LEG, "right leg, right leg, body, right arm, head, body, body"),
        (rolls.LEFT_LEG, "left leg, left leg, body, left arm, head, body, body"),
    ],
)
def test_further_hits_follow_the_chart_with_its_last_repeating(roll, locations):
    game = skirmish(Ana="bs=70 rof=S/3/7")
    game(f"Ana shoot Ork mode=full hit={roll} defence=none {ONES}")
    assert ", ".join(details(game, "location")) == locations


def test_each_hit_has_its_own_die_and_armour():
    game = skirmish(Ork="armour-arms=4")
    game("Ana shoot Ork mode=semi hit=5 defence=none damage=2,3,9")
    assert details(game, "lost") == [2, 3, 5]
    scopes = [each.scope for each in game.last.happenings if getattr(each, "key", "") == "damage"]
    assert scopes == ["", "hit 2", "hit 3"]


def test_no_more_damage_is_asked_for_once_the_target_is_out():
    game = skirmish(Ork="w=1")
    game("Ana shoot Ork mode=semi hit=5 defence=none damage=9")
    assert (game["Ork"]["out"], game.waiting) == (True, None)


@pytest.mark.parametrize(("roll", "outcome"), [(55, "to-hit.hit"), (45, "bursts.hit")])
def test_further_hits_are_put_down_to_the_rule_for_bursts(roll, outcome):
    game = skirmish()
    game(f"Ana shoot Ork mode=full hit={roll}")
    assert game.outcomes == [outcome]
