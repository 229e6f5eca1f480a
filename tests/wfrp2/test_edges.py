"""The edges of rules whose usual cases have files of their own."""

import pytest

from tests.wfrp2.duel import duel


@pytest.mark.parametrize(
    ("line", "needed"), [("shoot Bob hit=99", 30 + 5), ("feint Bob test=99,99", 40 + 5)]
)
def test_a_modifier_changes_a_shot_or_a_feint(line, needed):
    game = duel("gear=bow")
    game(f"Ann {line} mod=5")
    assert game.needed("hit" if "hit" in line else "test")[0] == needed


def test_only_the_later_blows_and_missiles_are_numbered():
    game = duel("a=2")
    assert game("Ann swift-attack Bob").question.scope == ""
    assert game.fight.answer("99").question.scope == "blow 2"
    game = duel("mag=2")
    assert game('Ann cast "Fire ball" Bob casting=5,7').question.scope == ""
    assert game.fight.answer("60 1").question.scope == "missile 2"


def test_dark_magic_keeps_the_best_of_one_more_d10():
    game = duel("mag=2 talents=dark-magic")
    game.refuses('Ann cast "Glow" number=9 dark=yes casting=11,1,2', "10")
    game('Ann cast "Glow" number=9 dark=yes casting=4,1,5')
    (die,) = (t for r in game.last.resolutions for total in r.sums for t in total.terms)
    assert (die.label, die.value) == ("best 2 of 3d10", 4 + 5)


@pytest.mark.parametrize(
    ("bob", "tests", "told"),
    [
        ("", "15,35", "Ann wins the opposed test, by 2 degrees to 0"),
        ("", "99", "Ann fails, and so cannot win"),
        ("ws=10", "15", "Ann wins the opposed test, whatever Bob rolls"),
    ],
)
def test_an_opposed_test_says_how_it_was_decided(bob, tests, told):
    game = duel(bob=bob)
    game(f"Ann feint Bob test={tests}")
    assert told in game.told


@pytest.mark.parametrize(("critical", "is_sudden"), [(1, False), (95, True)])
def test_sudden_death_is_named_only_if_the_effect_would_not_kill_anyway(critical, is_sudden):
    game = duel(bob="wounds=0 sudden-death=yes", options="criticals=apply")
    game(f"Ann attack Bob hit=10 damage={4 if critical == 1 else 6} critical={critical}")
    assert game["Bob"]["out"]
    assert ("sudden-death.applies" in game.outcomes) == is_sudden


def test_a_fate_point_stops_the_bleeding():
    game = duel("bleeding=yes fate=1")
    game("Ann pass blood-loss=20", "expect Ann out=yes fate=0 bleeding=no")


def test_only_a_second_hit_on_one_in_a_stance_says_that_the_parry_is_used():
    for bob in ("", "parrying=yes"):
        game = duel(bob=bob)
        game("Ann attack Bob hit=10")
        assert "defences.parry-used" not in game.outcomes


def test_a_defence_is_offered_with_its_number_even_if_it_must_be_bought():
    held = duel(bob="offhand=shield")("Ann attack Bob hit=10").question
    assert {name: total.total for name, total in held.needs.items()} == {"parry": 40 + 10}
    bought = (
        duel(bob="fortune=1", options="book=full")
        .fight.record("Ann attack Bob hit=10", ask=True)
        .question
    )
    assert bought.choices == ("parry", "none")
    assert {name: total.total for name, total in bought.needs.items()} == {"parry": 40}


@pytest.mark.parametrize("weapon", ["weapon=sword", "weapon=staff qualities=defensive"])
def test_a_shield_and_a_defensive_weapon_give_one_bonus_between_them(weapon):
    game = duel(bob=f"offhand=shield {weapon}")
    game("Ann attack Bob hit=10 defence=parry")
    assert game.needed("defend") == [40 + 10]


@pytest.mark.parametrize(("target", "is_own"), [("", True), ("Bob", False)])
def test_a_healer_may_be_the_patient(target, is_own):
    game = duel("int=40 skills=heal")
    game(f"Ann treat {target} test=99")
    assert ("treat.own" in game.outcomes) == is_own


def test_a_part_of_a_reload_says_what_is_left():
    game = duel("gear=pistol")
    game.refuses("Ann reload", "Ann's pistol is already loaded")
    game("Ann shoot Bob hit=90", "Ann reload")
    assert "It will take 3 half actions more" in game.told


def test_a_jump_keeps_its_distance():
    duel()('Ann jump "the ditch" yards=3', "expect Ann moved=3")


@pytest.mark.parametrize(("bob", "tests"), [("weapon=sword", "99"), ("weapon=unarmed", "")])
def test_a_disarm_that_fails_or_finds_no_weapon_drops_nothing(bob, tests):
    game = duel("talents=disarm", bob)
    game(f"Ann attack Bob hit=10 disarm=yes {f'test={tests}' if tests else ''}")
    assert ("disarm.held" if tests else "disarm.no-weapon") in game.outcomes
    game("expect Bob disarmed=no wounds=12")


def test_a_blade_is_not_broken_in_an_empty_hand():
    game = duel("weapon=sword-breaker", "weapon=unarmed")
    game("Ann attack Bob hit=10 break-blade=yes damage=1")
    assert "sword-breaker.broken" not in game.outcomes


def test_the_dice_of_a_harmless_blow_do_not_go_to_the_next():
    # With impact, a blow at the helpless has three dice. Only Bob is too tough to hurt.
    more = "add Cat side=red initiative=1 ws=40 s=35 t=35 ag=30 w=12"
    game = duel("a=2 qualities=impact", "t=300 helpless=yes", "fury=off", more)
    game("Ann swift-attack Bob Cat hit=10 damage=9,9,9,2,1", "expect Cat wounds=10")


def test_a_harmless_blow_still_asks_for_damage_while_fury_is_possible():
    game = duel("ws=1", "t=300")
    game("Ann attack Bob hit=1")
    assert game.waiting == ("Ann", "damage")


def test_impact_rolls_ten_sided_dice():
    duel("qualities=impact").refuses("Ann attack Bob hit=10 damage=11,1", "10")


def test_a_precise_weapon_adds_nothing_to_a_critical_from_a_spell():
    game = duel("mag=1 qualities=precise", "wounds=0")
    game('Ann cast "Magic dart" Bob casting=6 location=60 damage=1 critical=95')
    assert "critical value 1 " in " ".join(game.told.split())


def test_a_sixth_injury_joins_the_fifth():
    game = duel(bob="wounds=0")
    for _ in range(6):
        game("hurt Bob 4 location=head critical=95")
    assert game["Bob"]["injury-5"] == "head 1; head 1"
    assert game["Bob"]["injury-4"] == "head 1"


def test_a_blow_names_its_weapon_in_the_damage():
    game = duel("gear=dagger")
    game("Ann attack Bob hit=10 damage=5")
    assert "- dagger 3" in " ".join(game.told.split())
