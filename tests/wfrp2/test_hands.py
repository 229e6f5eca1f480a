"""Hurt arms, and dropped or natural weapons."""

import pytest

from tests.wfrp2.duel import duel

NO_ARMS = "weapon-arm-useless=yes off-arm-useless=yes"
CLAWS = "talents=natural-weapons weapon=claws"


@pytest.mark.parametrize(
    ("bob", "needed"),
    [
        ("off-arm-useless=yes", [40]),
        ("off-arm-useless=yes offhand=shield", [40]),
        ("weapon-arm-useless=yes", [20]),
        (NO_ARMS, []),
        (f"{NO_ARMS} offhand=shield", []),
        ("disarmed=yes", []),
        ("disarmed=yes offhand=shield", [50]),
        ("talents=natural-weapons weapon=sword", [40]),
    ],
)
def test_a_parry_in_the_stance_needs_a_weapon_in_a_good_hand(bob, needed):
    game = duel(bob=f"parrying=yes {bob}")
    game("Ann attack Bob hit=10")
    assert game.waiting == (("Bob", "defence") if needed else ("Ann", "damage"))
    if needed:
        game.fight.answer("parry")
        assert game.needed("defend") == needed


@pytest.mark.parametrize("line", ["attack Bob", "shoot Bob"])
def test_nobody_attacks_with_neither_arm_unless_the_referee_allows(line):
    game = duel(f"damage=3 {NO_ARMS}")
    game.refuses(f"Ann {line}", "neither arm")
    game(f'Ann {line} force="a kick"')
    assert game.waiting == ("Ann", "hit")


def test_natural_weapons_need_no_arm():
    game = duel(f"{CLAWS} {NO_ARMS}")
    game("Ann attack Bob")
    assert game.needed("hit") == [40]


@pytest.mark.parametrize(
    ("ann", "more", "is_warned"),
    [
        ("gear=flail off-arm-useless=yes", "", True),
        ("gear=flail weapon-arm-useless=yes", "", True),
        ("gear=flail off-arm-useless=yes", "with=unarmed", False),
        ("gear=flail", "", False),
        ("gear=sword off-arm-useless=yes", "", False),
    ],
)
def test_a_two_handed_weapon_in_one_hand_is_pointed_out(ann, more, is_warned):
    game = duel(ann)
    game(f"Ann attack Bob hit=99 {more}")
    assert ("one good arm" in game.told) is is_warned


@pytest.mark.parametrize(("more", "lost"), [("", 5), ("with=dagger", 6), ('force="on a cord"', 9)])
def test_only_the_weapon_that_was_dropped_is_missed(more, lost):
    game = duel('gear="sword, dagger" disarmed=yes')
    game(f"Ann attack Bob hit=10 damage=9 {more}")
    assert game["Bob"]["wounds"] == 12 - lost


@pytest.mark.parametrize("bob", ["disarmed=yes", "weapon=unarmed"])
def test_empty_hands_cannot_be_disarmed(bob):
    game = duel("talents=disarm", bob)
    game("Ann attack Bob disarm hit=10")
    assert (game.waiting, game.needed("test")) == (None, [])


def test_ready_picks_up_the_off_hands_weapon():
    duel("offhand=weapon off-hand-empty=yes")("Ann ready", "expect Ann off-hand-empty=no")


@pytest.mark.parametrize(
    ("bob", "needed"),
    [
        ("offhand=shield", 50),
        ("offhand=shield off-arm-useless=yes", 50),
        ("offhand=shield disarmed=yes", 50),
        ("offhand=weapon disarmed=yes", 40),
    ],
)
def test_a_defensive_weapon_and_a_shield_add_10_while_either_is_of_use(bob, needed):
    game = duel(bob=f"parrying=yes qualities=defensive {bob}")
    game("Ann attack Bob hit=10 defence=parry")
    assert game.needed("defend") == [needed]


@pytest.mark.parametrize(
    ("ann", "more"), [("disarmed=yes", ""), ("", "with=unarmed"), ("unloaded=yes", "with=unarmed")]
)
def test_an_archer_with_bare_hands_makes_a_swift_attack_of_blows(ann, more):
    game = duel(f"a=2 gear=bow {ann}")
    game(f"Ann swift-attack Bob hit=90,90 {more}")
    assert game.needed("hit") == [40, 40]
