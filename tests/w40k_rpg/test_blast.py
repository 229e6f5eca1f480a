import pytest

from tests.w40k_rpg.skirmish import details, lost, skirmish

RANKED = ("Brann", "Grot", "Dok", "Mek", "Cato", "Dara", "Nob")
NONE = "defence=" + ",".join(["none"] * 9)


def crowd(blast, options=""):
    """Around Ork, one fighter of each rank and a bystander. They are added last rank first."""
    others = dict.fromkeys(("Snot", *reversed(RANKED)), "place=B")
    game = skirmish(options, Ana=f"blast={blast}", Ork="squad=mob", **others)
    game(
        "set Brann ranges.Ork=engaged ranges.Grot=engaged",
        'Dok touch Ork "a bandage" force=setup',
        "Mek aid Brann force=setup",
        "set Ork ranges.Cato=point-blank ranges.Dara=close",
        "set Nob squad=Mob",
    )
    return game


def hurt(game):
    return {name for name in game.state["fighters"] if lost(game, name)}


def fire(game, more=""):
    game(f"Ana shoot Ork hit=5 {NONE} damage=4 {more}")
    assert game.waiting is None
    return hurt(game)


@pytest.mark.parametrize("blast", range(9))
def test_a_blast_catches_its_number_of_others_by_the_seven_ranks(blast):
    game = crowd(blast)
    assert fire(game) == {"Ork", *RANKED[:blast]}
    assert details(game, "rank", "blast") == [1, 2, 3, 4, 5, 6, 7][:blast]


@pytest.mark.parametrize("blast", [1, 3])
def test_the_number_may_count_the_target_too(blast):
    assert fire(crowd(blast, "blast-counts=total")) == {"Ork", *RANKED[: blast - 1]}


def test_nobody_counts_in_two_ranks():
    game = crowd(3)
    game("set Brann squad=mob", "set Grot ranges.Ork=close", "Brann touch Ork x force=setup")
    assert fire(game) == {"Ork", "Brann", "Grot", "Dok"}


def test_only_the_targets_friends_gang_up_for_him_and_only_on_his_foes():
    game = crowd(2)
    game("set Dara ranges.Brann=engaged")
    assert fire(game) == {"Ork", "Brann", "Grot"}
    game = crowd(2)
    game("set Brann side=red")
    assert fire(game) == {"Ork", "Brann", "Dok"}


def test_aiding_the_target_himself_is_being_beside_him():
    game = crowd(4)
    game("Snot aid Ork force=setup")
    assert fire(game) == {"Ork", "Brann", "Grot", "Dok", "Snot"}


def test_a_touch_and_aid_are_forgotten_on_moving():
    game = crowd(3)
    game("Dok approach Snot force=setup", "Mek approach Snot force=setup")
    assert fire(game) == {"Ork", "Brann", "Grot", "Cato"}


def test_the_fallen_and_those_elsewhere_are_not_caught():
    game = crowd(9)
    game("set Cato out=yes", "Nob move-far force=setup")
    assert fire(game) == {"Ork", "Brann", "Grot", "Dok", "Mek", "Dara"}


def test_the_referee_picks_where_a_rank_has_more_than_fit():
    game = crowd(2)
    game("set Ork ranges.Nob=engaged ranges.Snot=engaged")
    game.refuses("Ana shoot Ork hit=5 caught=Grot", "cannot choose caught=Grot")
    assert fire(game, "caught=Brann,Snot") == {"Ork", "Brann", "Snot"}


def test_the_referee_is_not_asked_when_a_rank_just_fits():
    game = crowd(2)
    game("set Ork ranges.Nob=engaged")
    assert fire(game) == {"Ork", "Brann", "Nob"}


def test_the_shooter_can_be_caught():
    assert fire(skirmish(Ana="blast=1", Ork="ranges.Ana=close")) == {"Ana", "Ork"}


def test_a_miss_catches_nobody():
    game = crowd(3)
    game("Ana shoot Ork hit=90")
    assert (hurt(game), game.waiting) == (set(), None)


def test_one_roll_and_one_location_serve_for_all_and_each_may_dodge():
    game = crowd(2)
    game("set Brann armour-head=2", "set Grot armour-body=5")
    game("Ana shoot Ork hit=1 defence=dodge,none,dodge defend=50,51 damage=7")
    assert [lost(game, name) for name in ("Ork", "Brann", "Grot")] == [0, 5, 7]


def test_each_hit_of_a_burst_is_a_blast_on_those_who_did_not_dodge_it():
    game = skirmish(Ana="blast=1", Ork="squad=mob", Grot="squad=mob")
    game("Ana shoot Ork mode=semi hit=5 defence=dodge,none defend=40 damage=1,2,4")
    assert (lost(game, "Ork"), lost(game, "Grot")) == (1, 7)


def test_a_roll_is_asked_for_if_it_could_hurt_any_of_them():
    game = skirmish(Ana="blast=1 damage=d5", Ork="squad=mob armour=9", Grot="squad=mob")
    assert fire(game) == {"Grot"}


def test_one_caught_in_a_blast_has_been_shot_at():
    game = skirmish(Ana="blast=1", Grot="squad=mob pinned=yes", Ork="squad=mob")
    fire(game)
    game("Grot pass")
    assert game.needed("pinning") == [40]


def test_those_with_no_squad_are_not_a_squad():
    assert fire(skirmish(Ana="blast=1", Ork="", Grot="")) == {"Ork"}


def test_the_option_bears_only_on_a_blast():
    game = crowd(0)
    fire(game)
    assert not any("blast-counts" in each.options for each in game.last.resolutions)
