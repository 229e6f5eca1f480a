import pytest

from combat_es.language.writer import Writer
from tests.wfrp2.duel import duel


def wizard(ann="", bob=""):
    return duel(f"mag=2 wp=50 {ann}", bob)


@pytest.mark.parametrize(
    ("ann", "extra", "most"),
    [
        ("", "", 8),
        ("", "ingredient=2", 10),
        ('gear="leather jack"', "", 7),
        ('gear="full mail, shield"', "", 4),
        ('gear="full plate"', "", 3),
        ('gear="full plate" talents=armoured-casting', "", 6),
        ("talents=armoured-casting", "", 8),
    ],
)
def test_a_spell_is_cast_at_or_over_its_number(ann, extra, most):
    for number in (most, most + 1):
        game = wizard(ann)
        game(f'Ann cast "Glow" number={number} casting=3,5 {extra}')
        assert game["Ann"]["succeeded"] is (number == most)


def test_a_magic_missile_asks_for_its_location_and_meets_armour_but_no_defence():
    game = wizard(bob="armour-head=2 offhand=shield")
    game('Ann cast "Bolt" Bob number=6 missile=4 casting=3,5')
    assert game.waiting == ("Ann", "location")
    game.fight.answer("15 10")
    game("expect Bob wounds=3 location=head", "expect Ann half-actions=1")


def test_a_fire_ball_has_a_hit_for_each_point_of_magic():
    game = wizard()
    game('Ann cast "Fireball" Bob casting=5,7 location=60,95 damage=2,3')
    game("expect Bob wounds=7 location=left-leg")


def test_an_exported_cast_reads_back():
    game = wizard()
    before = game.fight.chronicle.state.copy()
    step = game('Ann cast "Bob\'s bane" Bob number=6 missile=1 casting=3,5 location=60 damage=4')
    (line,) = Writer(game.fight.system.book, before).spell(step)
    assert wizard()(line).line == step.line


def test_only_one_spell_a_round_and_no_more_dice_than_magic():
    game = wizard()
    game.refuses('Ann cast "Glow" number=3 dice=3', "more dice than Magic")
    game('Ann cast "Glow" number=3 dice=1 casting=3')
    game.refuses('Ann cast "Glow" number=3', "already cast")


def test_all_ones_fail_and_risk_insanity_and_doubles_are_pointed_out():
    game = wizard()
    game('Ann cast "Glow" number=2 casting=1,1 test=51')
    assert game.outcomes == ["casting.all-ones", "curse.alike", "casting.insanity"]
    assert game["Ann"]["ip"] == 1


def test_dark_magic_drops_the_lowest_die_but_counts_it_for_the_curse():
    game = wizard("talents=dark-magic")
    game('Ann cast "Glow" dark number=12 casting=2,2,9')
    assert game.outcomes == ["casting.failed", "curse.alike"]


def test_channelling_adds_magic_only_to_a_spell_that_comes_next():
    game = wizard("skills=channelling")
    game("Ann channel test=50", 'Ann cast "Glow" number=10 casting=3,5', "expect Ann succeeded=yes")
    game("Bob pass", "Ann channel test=50", "Ann move", "expect Ann channelling=no")


def test_a_touch_spell_needs_ws_and_is_parried_at_minus_20():
    game = wizard("qualities=slow", "offhand=weapon")
    game('Ann cast "Sleep" Bob touch number=6 casting=3,5 hit=40 defence=parry defend=21')
    assert (game.needed("defend"), game["Ann"]["succeeded"]) == ([20], True)


@pytest.mark.parametrize(
    ("ann", "wounds", "dice", "after"),
    [
        ("", 4, "test=40 healing=6", 10),
        ("", 4, "test=41", 4),
        ("", 3, "test=40", 4),
        ("talents=surgery", 3, "test=50", 5),
    ],
)
def test_the_heal_skill(ann, wounds, dice, after):
    game = duel(f"skills=heal int=40 {ann}", f"wounds={wounds}")
    game(f"Ann treat Bob {dice}", f"expect Bob wounds={after}", "expect turn=Bob")


def test_heal_stops_bleeding_and_gives_wounds_once_a_fight():
    game = duel("skills=heal int=40", "wounds=0 bleeding=yes")
    game("set Bob side=blue", "Ann treat Bob test=1", "expect Bob bleeding=no wounds=1")
    game.refuses("Ann treat Bob", "treated already")
    game.refuses("Bob treat", "lacks the skill")


@pytest.mark.parametrize(
    ("wounds", "days", "after"), [(4, 3, 7), (3, 6, 3), (2, 16, 6), (9, 30, 12)]
)
def test_rest_gives_a_wound_a_day_or_a_week(wounds, days, after):
    game = duel(f"wounds={wounds}")
    game("remove Bob", f"Ann rest days={days}", f"expect Ann wounds={after}")
