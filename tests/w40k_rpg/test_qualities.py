"""The qualities that change an attack, its damage or a parry, in both generations.

Ana has BS 40 and WS 40. A single shot or a blow is +10 in only-war. A hit costs what its die shows.
"""

import pytest

from tests.w40k_rpg.skirmish import details, lost, melee, muster, skirmish, warnings

FIRST, LATER = "", "edition=only-war"


def shot(options, ana, line, ork="", range=""):
    game = skirmish(options, Ana=ana, Ork=ork)
    if range:
        game(f"set Ana ranges.Ork={range}")
    game(f"Ana shoot Ork defence=none {line}")
    return game


def hits(game):
    return sum(details(game, "hits", "to-hit") + details(game, "hits", "bursts"))


def test_qualities_take_the_books_spelling_and_keep_the_rest_as_labels():
    game = skirmish()
    game('set Ana qualities="Tearing, Proven (3), Razor Sharp, Sanctified"')
    assert game["Ana"]["qualities"] == "tearing,proven(3),razor-sharp,sanctified"
    assert warnings(game) == ["label"]


@pytest.mark.parametrize(
    ("options", "ana", "line", "ork", "wounds"),
    [
        (FIRST, "qualities=tearing", "hit=35 damage=2,7", "", 7),
        (FIRST, "qualities=tearing damage=2d10+3", "hit=35 damage=4,1,6", "", 10),
        (FIRST, "qualities=tearing damage=d5+3", "hit=35 damage=4,1", "", 4),
        (FIRST, "qualities=tearing", "hit=35 damage=10,10,2 fury=1", "", 12),
        (FIRST, "qualities=proven(4)", "hit=35 damage=1", "", 4),
        (FIRST, "qualities=proven(4)", "hit=35 damage=5", "", 5),
        (FIRST, "qualities=primitive", "hit=35 damage=9", "armour=2", 5),
        (FIRST, "qualities=primitive pen=3", "hit=35 damage=9", "armour=2", 8),
        (FIRST, "qualities=primitive", "hit=35 damage=9", "armour=2 primitive-armour=yes", 7),
        (LATER, "qualities=primitive(7)", "hit=35 damage=9", "armour=2", 5),
        (FIRST, "qualities=felling(1)", "hit=35 damage=9", "tb=9", 6),
        (FIRST, "qualities=felling(5)", "hit=35 damage=9", "tb=9", 9),
        (LATER, "qualities=felling(2)", "hit=35 damage=9", "tb=7", 7),
        (LATER, "qualities=felling(2)", "hit=35 damage=9", "", 9),
        (FIRST, "qualities=razor-sharp pen=2", "hit=21 damage=9", "armour=6", 5),
        (FIRST, "qualities=razor-sharp pen=2", "hit=20 damage=9", "armour=6", 7),
        (LATER, "qualities=razor-sharp pen=2", "hit=31 damage=9", "armour=6", 5),
        (LATER, "qualities=razor-sharp pen=2", "hit=30 damage=9", "armour=6", 7),
        (LATER, "qualities=lance pen=2", "hit=50 damage=9", "armour=8", 5),
        (LATER, "qualities=lance pen=2", "hit=40 damage=9", "armour=8", 7),
        (FIRST, "qualities=vengeful(8)", "hit=35 damage=8,3 fury=1", "", 11),
        (FIRST, "qualities=vengeful(8)", "hit=35 damage=7", "", 7),
    ],
)
def test_damage(options, ana, line, ork, wounds):
    game = shot(options, ana, line, ork)
    assert (game.waiting, lost(game, "Ork")) == (None, wounds)


def test_a_primitive_ten_still_gives_fury():
    game = shot(LATER, "qualities=primitive(7)", "hit=35 damage=10 fury=2")
    assert (lost(game, "Ork"), details(game, "effect", "fury")) == (7, [2])


def test_a_quality_that_needs_its_number_says_so():
    assert warnings(shot(FIRST, "qualities=proven", "hit=35 damage=1")) == ["proven"]


@pytest.mark.parametrize(("range", "wounds"), [("close", 7), ("nearby", 5)])
def test_melta_doubles_penetration_at_short_range(range, wounds):
    game = shot(LATER, "qualities=melta pen=2", "hit=35 damage=9", "armour=6", range)
    assert lost(game, "Ork") == wounds


@pytest.mark.parametrize(
    ("options", "range", "needed", "line", "wounds"),
    [
        (FIRST, "point-blank", 70, "hit=30 damage=5,5,5", 9),
        (FIRST, "long", 30, "hit=30 damage=5", 1),
        (FIRST, "nearby", 40, "hit=1 damage=5", 3),
        (LATER, "point-blank", 90, "hit=30 damage=5", 6),
        (LATER, "close", 70, "hit=30 damage=5", 3),
        (LATER, "nearby", 50, "hit=30 damage=6", 1),
    ],
)
def test_scatter(options, range, needed, line, wounds):
    game = shot(options, "qualities=scatter", line, "armour=2", range)
    assert (game.needed("hit"), game.waiting, lost(game, "Ork")) == ([needed], None, wounds)


@pytest.mark.parametrize(
    ("options", "ana", "line", "needed", "wounds"),
    [
        (FIRST, "", "hit=41 damage=5", 60, 5),
        (FIRST, "", "hit=40 damage=5,4", 60, 9),
        (FIRST, "bs=70", "hit=1 damage=5,4,3", 90, 12),
        (FIRST, "weapon-class=pistol", "hit=1 damage=5", 60, 5),
        ("accurate-dice=no", "", "hit=1 damage=5", 60, 5),
        (LATER, "", "hit=50 damage=5,10", 70, 15),
    ],
)
def test_accurate_when_aimed(options, ana, line, needed, wounds):
    game = skirmish(options, Ana=f"qualities=accurate {ana}")
    game("Ana aim", f"Ana shoot Ork defence=none {line}")
    assert (game.needed("hit"), game.waiting, lost(game, "Ork")) == ([needed], None, wounds)


def test_accurate_does_nothing_unaimed():
    game = shot(FIRST, "qualities=accurate", "hit=1 damage=5")
    assert (game.needed("hit"), game.waiting, lost(game, "Ork")) == ([40], None, 5)


def test_inaccurate_gains_nothing_by_aiming():
    game = skirmish(Ana="qualities=inaccurate")
    game("Ana aim", "Ana shoot Ork")
    assert game.needed("hit") == [40]


@pytest.mark.parametrize(
    ("options", "quality", "line", "count", "clip"),
    [
        (FIRST, "storm", "hit=40", 2, 28),
        (FIRST, "storm", "mode=semi hit=30", 4, 24),
        (LATER, "storm", "mode=semi hit=20", 3, 24),
        (f"{LATER} storm-cap=double", "storm", "mode=semi hit=20", 4, 24),
        (FIRST, "twin-linked", "hit=41", 1, 28),
        (FIRST, "twin-linked", "hit=40", 2, 28),
        (LATER, "twin-linked", "hit=61", 1, 28),
        (LATER, "twin-linked", "hit=60", 2, 28),
    ],
)
def test_more_hits_for_more_ammunition(options, quality, line, count, clip):
    game = shot(options, f"qualities={quality} clip=30", line)
    assert (hits(game), game["Ana"]["clip"]) == (count, clip)


@pytest.mark.parametrize(
    ("options", "quality", "line", "jammed"),
    [
        (FIRST, "reliable", "hit=96 jam=9", False),
        (FIRST, "reliable", "hit=96 jam=10", True),
        (LATER, "reliable", "hit=99", False),
        (LATER, "reliable", "hit=100", True),
        (FIRST, "unreliable", "hit=90", False),
        (FIRST, "unreliable", "hit=91", True),
        (LATER, "unreliable", "mode=semi hit=91", True),
    ],
)
def test_jams(options, quality, line, jammed):
    game = shot(options, f"qualities={quality}", line)
    assert (game.waiting, game["Ana"]["jammed"]) == (None, jammed)


def test_an_overheating_gun_burns_the_arm_and_cools_for_a_round():
    game = shot(FIRST, "qualities=overheats pen=6 armour-arms=2", "hit=97 drop=no damage=7")
    assert (lost(game, "Ana"), game["Ana"]["jammed"]) == (5, False)
    game("Ork pass")
    game.refuses("Ana shoot Ork", "until round 3")


def test_an_overheating_gun_may_be_dropped_and_picked_up():
    game = shot(FIRST, "qualities=overheats", "hit=91 drop=yes")
    game("Ork pass")
    game.refuses("Ana shoot Ork", "on the ground")
    game("Ana ready", "Ork pass", "Ana shoot Ork hit=50")
    assert lost(game, "Ana") == 0


def test_recharge_fires_every_other_round():
    game = shot(FIRST, "qualities=recharge", "hit=50")
    game("Ork pass")
    game.refuses("Ana shoot Ork", "until round 3")
    game("Ana pass", "Ork pass", "Ana shoot Ork hit=50")
    assert game.outcomes == ["to-hit.miss"]


def test_blast_may_be_a_quality():
    game = skirmish(Ana="qualities=blast(1)", Ork="squad=mob", Grot="squad=mob")
    game("Ana shoot Ork hit=35 defence=none,none damage=4")
    assert (lost(game, "Ork"), lost(game, "Grot")) == (4, 4)


@pytest.mark.parametrize(
    ("ork", "needed"),
    [
        ("qualities=balanced", 50),
        ("qualities=defensive", 55),
        ("qualities=unbalanced", 30),
        ("melee-damage=none sword.melee-damage=d10 sword.qualities=balanced", 50),
    ],
)
def test_parrying(ork, needed):
    game = melee(Ork=ork)
    game("Ana attack Ork hit=35 defence=parry")
    assert game.needed("defend") == [needed]


def test_defensive_is_worse_in_attack():
    game = melee(Ana="qualities=defensive")
    game("Ana attack Ork")
    assert game.needed("hit") == [30]


@pytest.mark.parametrize(("ana", "ork"), [("qualities=flexible", ""), ("", "qualities=unwieldy")])
def test_no_parry(ana, ork):
    game = melee(Ana=ana, Ork=ork)
    game("Ana attack Ork hit=35")
    assert game.last.question.choices == ("dodge", "none")


@pytest.mark.parametrize(
    ("ana", "die", "destroyed"),
    [("", "shatter=26", True), ("", "shatter=25", False), ("qualities=power-field", "", False)],
)
def test_a_power_field_breaks_what_it_parries(ana, die, destroyed):
    game = melee(Ana=ana, Ork="qualities=power-field")
    game(f"Ana attack Ork hit=35 defence=parry defend=10 {die}")
    assert (game.waiting, game["Ana"]["destroyed"]) == (None, destroyed)


def test_one_whose_weapon_is_destroyed_fights_unarmed_against_double_armour():
    game = melee(Ana="destroyed=yes qualities=tearing sb=8", Ork="armour=2")
    game.refuses("Ana attack Ork", "destroyed")
    game("Ana attack Ork with=unarmed hit=35 defence=none damage=5")
    assert lost(game, "Ork") == 5 - 3 + 8 - 3 - 4


@pytest.mark.parametrize(
    ("dice", "wounds"), [("10,3,2", 10 + 3 + 2), ("3,10,2", 3 + 10 + 2)], ids=["own", "added"]
)
def test_a_ten_on_either_of_an_accurate_shots_dice_gives_fury(dice, wounds):
    game = skirmish(Ana="qualities=accurate")
    game("Ana aim", f"Ana shoot Ork defence=none hit=40 fury=1 damage={dice}")
    assert (game.waiting, lost(game, "Ork")) == (None, wounds)


def test_a_recharging_gun_that_took_an_opening_shot_fires_next_in_round_2():
    game = muster(Ana="qualities=recharge range=200")
    game("start opening=Ork hit=90")
    game.refuses("Ana shoot Ork", "until round 2")


def test_a_parry_is_with_the_weapon_in_hand_if_that_is_for_melee():
    game = melee(Ork="sword.melee-damage=d10 sword.qualities=balanced")
    game("Ana attack Ork hit=35 defence=parry")
    assert game.needed("defend") == [40]


def test_an_accurate_burst_adds_no_dice():
    game = skirmish(LATER, Ana="qualities=accurate rof=S/2/-")
    game("Ana aim", "Ana shoot Ork mode=semi hit=40 defence=none damage=5,5")
    assert (game.waiting, lost(game, "Ork")) == (None, 10)


def test_later_scatter_does_not_double_armour():
    game = shot(LATER, "qualities=scatter", "hit=30 damage=9", "armour=2", "long")
    assert lost(game, "Ork") == 9 - 3 - 2


def test_later_storm_only_doubles_the_hits_that_are_under_the_rate():
    assert hits(shot(LATER, "qualities=storm", "mode=full hit=20")) == 4


def test_felling_with_no_number_is_felling_1():
    assert lost(shot(FIRST, "qualities=felling", "hit=35 damage=9", "tb=9"), "Ork") == 6


@pytest.mark.parametrize("quality", ["twin-linked", "melta"])
def test_a_guns_quality_does_nothing_for_a_blow(quality):
    game = melee(Ana=f"qualities={quality} melee-pen=2", Ork="armour=6")
    game("Ana attack Ork hit=5 defence=none damage=9")
    assert (game.waiting, lost(game, "Ork")) == (None, 5)


@pytest.mark.parametrize(("ana", "more"), [("talents=natural-weapons", ""), ("", "with=unarmed")])
def test_a_power_field_breaks_no_part_of_the_body(ana, more):
    game = melee(Ana=ana, Ork="qualities=power-field")
    game(f"Ana attack Ork hit=35 defence=parry defend=10 {more}")
    assert (game.waiting, game["Ana"]["destroyed"]) == (None, False)
