"""Gear, loading, and the qualities that test_wounding and test_defence leave out."""

import pytest

from combat_es import installed
from combat_es.kit import Labels
from tests.wfrp2.duel import duel


def test_the_first_weapon_is_in_hand_layers_add_up_and_the_line_wins():
    game = duel('gear="shield, Flail, dagger, leather jack, mail shirt" armour-left-arm=4')
    game(
        "expect Ann weapon=flail damage=sb+1 dagger.damage=sb-3 offhand=shield",
        "expect Ann armour-body=3 armour-right-arm=1 armour-left-arm=4 armour-head=0",
    )


def test_gear_on_set_keeps_the_old_weapon():
    game = duel("gear=flail")
    game("set Ann gear=dagger", "Ann attack Bob hit=10 damage=5", "expect Bob wounds=10")
    game("Ann free-attack Bob with=flail hit=10 damage=1,5", "expect Bob wounds=4")


def test_gear_replaces_a_ready_made_fighters_weapon():
    assert duel("like=brute gear=sword")["Ann"]["qualities"] == ""


def test_unlisted_gear_is_refused_with_a_guess():
    duel().refuses("set Ann gear=rapeir", "Did you mean rapier")


def test_all_listed_gear_reads_with_no_mere_label():
    game = duel()
    for name in installed.system("wfrp2").gear.listed:
        game(f'set Ann gear="{name}"')
        assert "label" not in game.told, name


def test_a_rated_quality_keeps_its_number():
    kind = Labels("tearing", rated=["blast"])
    assert kind.parse("Blast (3), TEARING") == kind.parse("blast 3;tearing") == "blast(3),tearing"
    assert kind.load("blast(3)") == {"blast", "blast(3)"}
    assert kind.without_rule("blast(3),blast(big),odd") == ["blast(big)", "odd"]


@pytest.mark.parametrize(
    ("ann", "line", "needed"),
    [
        ("qualities=balanced", "attack Bob off-hand", 40),
        ("qualities=best", "attack Bob", 45),
        ("qualities=poor", "attack Bob", 35),
    ],
)
def test_the_number_to_hit(ann, line, needed):
    game = duel(ann)
    game(f"Ann {line}")
    assert game.needed("hit") == [needed]


@pytest.mark.parametrize(
    ("bob", "needed"),
    [
        ("offhand=dagger", 20),
        ('offhand="main gauche"', 50),
        ("offhand=weapon talents=ambidextrous", 40),
    ],
)
def test_a_parry_with_the_off_hand(bob, needed):
    game = duel(bob=bob, options="offhand-parry=-20")
    game("Ann attack Bob hit=10 defence=parry")
    assert game.needed("defend") == [needed]


def test_pummelling_helps_only_the_strength_test_to_stun():
    game = duel("qualities=pummelling talents=strike-to-stun")
    game("Ann attack Bob stun hit=10 test=45,90")
    assert (game.needed("hit"), game.needed("test")) == ([40], [45, 35, 35])


def test_a_tiring_weapon_has_impact_only_in_its_first_round():
    game = duel('gear="morning star"')
    game("Ann attack Bob hit=10 damage=1,4", "Bob pass", "Ann attack Bob hit=10 damage=2")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 6)


def test_a_sword_breaker_leaves_an_improvised_weapon():
    game = duel('gear="sword, sword-breaker"', "gear=rapier")
    game("Ann attack Bob break-blade with=sword-breaker hit=10 damage=4 test=20,90")
    game("expect Bob wounds=11 damage=sb-4 qualities=none")


def test_a_net_entangles_until_an_escape():
    game = duel("gear=net")
    game("Ann shoot Bob hit=10", "expect Bob entangled=yes wounds=12", "Ann pass")
    game.refuses("Bob attack Ann", "entangled")
    game("Ann free-attack Bob with=unarmed damage=3,4", "expect Bob wounds=9")
    game("Bob escape test=35", "expect Bob entangled=no")


def test_shrapnel_needs_no_bs_test_and_each_target_tests_agility():
    game = duel("gear=blunderbuss", more="add Cy side=red initiative=1 ag=30 t=30 w=12")
    game("Ann shoot Bob Cy test=30,31 location=10 damage=5")
    game("expect Bob wounds=12", "expect Cy wounds=7 location=head")


@pytest.mark.parametrize(
    ("weapon", "roll", "after"),
    [
        ("pistol", 95, (None, None, 12)),
        ("pistol", 96, (True, None, 12)),
        ("pistol", 99, (True, None, 12)),
        ("pistol", 100, (None, True, 9)),
        ("repeater pistol", 98, (True, None, 12)),
        ("repeater pistol", 99, (None, True, 5)),
    ],
)
def test_misfires(weapon, roll, after):
    game = duel(f'gear="{weapon}"')
    game(f"Ann shoot Bob hit={roll} damage=2")
    assert tuple(game["Ann"][field] for field in ("jammed", "destroyed", "wounds")) == after


def test_a_jammed_weapon_does_not_fire():
    game = duel('gear="repeater pistol"')
    game("Ann shoot Bob hit=96", "Bob pass")
    game.refuses("Ann shoot Bob", "jammed")


def test_a_reload_is_spread_over_turns():
    game = duel("gear=pistol")
    game("Ann shoot Bob hit=90", "Ann reload", "Bob pass")
    game.refuses("Ann shoot Bob", "not loaded")
    game("Ann reload", "Bob pass", "Ann reload", "Ann shoot Bob hit=90", "expect turn=Bob")


@pytest.mark.parametrize(
    ("ann", "is_loaded"),
    [
        ("gear=crossbow", False),
        ("gear=crossbow talents=rapid-reload", True),
        ("gear=crossbow talents=master-gunner", False),
        ("gear=pistol reload=full talents=master-gunner", True),
    ],
)
def test_talents_shorten_a_reload(ann, is_loaded):
    game = duel(ann)
    game("Ann shoot Bob hit=90", "Ann reload")
    assert (not game["Ann"]["unloaded"]) is is_loaded


def test_only_a_free_reload_or_a_repeater_allows_a_swift_attack():
    duel("a=2 gear=bow").refuses("Ann swift-attack Bob", "too slow")
    game = duel("a=2 gear=bow talents=rapid-reload")
    game("Ann swift-attack Bob hit=90,90")
    assert game.needed("hit") == [30, 30]
    game = duel('a=3 gear="repeater crossbow" fired=8')
    game("Ann swift-attack Bob hit=90,90", "expect Ann unloaded=yes")


def test_each_weapon_has_its_own_load():
    game = duel('gear="crossbow, pistol"')
    game("Ann shoot Bob hit=90", "Bob pass", "Ann shoot Bob with=pistol hit=90")
    game("expect Ann unloaded=yes pistol.unloaded=yes")


def test_a_weapon_with_no_reload_time_is_never_unloaded():
    game = duel("weapon=crossbow damage=4")
    game("Ann shoot Bob hit=90", "Bob pass", "Ann shoot Bob hit=90")
    assert game.needed("hit") == [30]


def test_a_listed_thrown_weapon_adds_the_strength_bonus_with_no_warning():
    game = duel('gear="thrown spear, bow"')
    game("Ann shoot Bob hit=10 damage=5")
    assert (game["Bob"]["wounds"], "!" in game.told) == (7, False)


@pytest.mark.parametrize(("options", "needed"), [("", []), ("snared=easier", [60])])
def test_the_entangled_are_hit_without_a_roll_or_at_plus_20(options, needed):
    game = duel(bob="entangled=yes", options=options)
    game("Ann attack Bob")
    assert game.needed("hit") == needed


def test_only_a_swift_attack_of_shots_takes_a_range():
    duel("a=2").refuses("Ann swift-attack Bob range=long", "for shots")
    game = duel('a=2 gear="repeater crossbow"')
    game("Ann swift-attack Bob range=long hit=90,90")
    assert game.needed("hit") == [10, 10]


def test_a_swift_attack_fires_no_more_shots_than_are_loaded():
    duel('a=2 gear="repeater crossbow" unloaded=yes').refuses("Ann swift-attack Bob", "not loaded")
    game = duel('a=2 gear="repeater crossbow" fired=9')
    game("Ann swift-attack Bob hit=90")
    assert (game.waiting, game.needed("hit")) == (None, [30])


def test_only_shrapnel_hits_two_at_once():
    duel("gear=bow", more="add Cy initiative=1").refuses("Ann shoot Bob Cy", "Only a shrapnel")


def test_fortune_rerolls_a_misfire_but_not_a_hit():
    game = duel("gear=pistol fortune=1")
    game("Ann shoot Bob hit=96,90 fortune=yes", "expect Ann fortune=0")
    assert not game["Ann"]["jammed"]
    game = duel("gear=pistol fortune=1")
    game("Ann shoot Bob hit=10 fortune=yes damage=1,2")
    game("expect Ann fortune=1", "expect Bob wounds=9")


def test_a_charge_gives_a_tiring_weapon_its_impact_again():
    game = duel('gear="morning star"')
    game("Ann attack Bob hit=99", "Bob pass", "Ann charge Bob hit=10 damage=1,4")
    assert game["Bob"]["wounds"] == 8


def test_a_tiring_weapon_is_fresh_after_blows_with_another():
    game = duel('gear="sword, morning star"')
    game(
        "Ann attack Bob hit=99", "Bob pass", 'Ann attack Bob with="morning star" hit=10 damage=1,4'
    )
    assert game["Bob"]["wounds"] == 8


def test_the_helpless_cannot_avoid_shrapnel():
    game = duel("gear=blunderbuss", "helpless=yes")
    game("Ann shoot Bob location=left-leg")
    assert (game.waiting, game.needed("test")) == (("Ann", "damage"), [])


@pytest.mark.parametrize("misfire", ["hit=96", "hit=100 damage=1"])
def test_a_misfire_ends_a_swift_attack(misfire):
    game = duel('a=2 gear="repeater pistol"')
    game(f"Ann swift-attack Bob {misfire}")
    assert (game.waiting, game.needed("hit")) == (None, [30])


def test_a_repeater_counts_its_shots_and_may_be_topped_up():
    game = duel('gear="repeater crossbow"')
    game("Ann shoot Bob hit=90", "expect Ann fired=1", "Ann reload", "expect Ann loading=1")


@pytest.mark.parametrize("line", ["Ann delay", "condition Ann staggered"])
def test_a_reload_takes_the_one_half_action_that_there_is(line):
    game = duel("gear=crossbow unloaded=yes")
    game(line, "Ann reload", "expect Ann loading=1 unloaded=yes")


def test_a_free_reload_costs_nothing():
    game = duel("gear=bow talents=rapid-reload unloaded=yes")
    game("Ann aim", "Ann reload", "expect Ann half-actions=1")


def test_only_a_sword_breaker_breaks_a_blade():
    duel("gear=sword").refuses("Ann attack Bob break-blade", "needs a sword-breaker")
