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
    ("wounds", "days", "after"),
    [(4, 3, 7), (3, 6, 3), (2, 16, 6), (9, 30, 12), (4, 7, 11), (3, 14, 11), (0, 13, 1)],
)
def test_rest_gives_a_wound_a_day_or_a_week(wounds, days, after):
    game = duel(f"wounds={wounds}")
    game("remove Bob", f"Ann rest days={days}", f"expect Ann wounds={after}")


@pytest.mark.parametrize(
    ("ann", "most"),
    [
        ("armour=2", 5),
        ("armour-head=4", 3),
        ("armour=1 offhand=shield talents=armoured-casting", 8),
    ],
)
def test_the_penalty_for_each_weight_of_armour(ann, most):
    for number in (most, most + 1):
        game = wizard(ann)
        game(f'Ann cast "Glow" number={number} casting=3,5')
        assert game["Ann"]["succeeded"] is (number == most)


@pytest.mark.parametrize("spell", ["missile=3", "touch", "touch missile=3"])
def test_a_spell_that_fails_does_nothing_to_its_target(spell):
    game = wizard()
    game(f'Ann cast "Bolt" Bob number=9 casting=3,5 {spell}')
    assert (game.waiting, game.outcomes, game["Bob"]["wounds"]) == (None, ["casting.failed"], 12)


@pytest.mark.parametrize(
    ("bob", "dice", "lost"), [("", "hit=40", 4), ("", "hit=41", 0), ("helpless=yes", "", 4)]
)
def test_a_touch_spell_works_only_if_it_reaches(bob, dice, lost):
    game = wizard(bob=bob)
    game(f'Ann cast "Burn" Bob touch number=6 missile=3 casting=3,5 location=body damage=4 {dice}')
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 12 - lost)


def test_missiles_of_damage_0_do_only_their_dice():
    game = wizard()
    game('Ann cast "Sparks" Bob number=6 missile=0 hits=2 casting=3,5 location=body damage=4,5')
    assert game["Bob"]["wounds"] == 12 - (4 - 3) - (5 - 3)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('cast "Magic dart"', "needs a target"),
        ('cast "Sleep" number=6 touch', "needs a target"),
        ('cast "Glow" number=6 dark', "lacks the talent"),
        ('cast "Glow" number=6 casting=3,11', "11"),
        ("channel", "lacks the skill"),
    ],
)
def test_magic_that_is_refused(line, fault):
    wizard().refuses(f"Ann {line}", fault)


@pytest.mark.parametrize(
    ("line", "field"),
    [
        ('cast "Glow" number=9 dice=3 casting=2,3,4', "succeeded"),
        ("channel test=50", "channelling"),
    ],
)
def test_the_referee_may_allow_more_magic(line, field):
    wizard()(f'Ann {line} force="a relic"', f"expect Ann {field}=yes")


def test_a_spell_uses_up_the_channelling():
    game = wizard("skills=channelling")
    game("Ann channel test=50", 'Ann cast "Glow" number=11 casting=3,5')
    game("expect Ann succeeded=no channelling=no")


def test_insanity_points_add_up():
    wizard("ip=2")('Ann cast "Glow" number=2 casting=1,1 test=51', "expect Ann ip=3")


@pytest.mark.parametrize(("roll", "bleeding"), [(40, "no"), (41, "yes")])
def test_a_second_treatment_stops_bleeding_but_gives_no_wounds(roll, bleeding):
    game = duel("skills=heal int=40", "wounds=2 treated=yes bleeding=yes")
    game("set Bob side=blue", f"Ann treat Bob test={roll}")
    game(f"expect Bob wounds=2 bleeding={bleeding}")


def test_heal_works_again_after_a_rest_or_if_the_referee_allows():
    game = duel("skills=heal int=40", "wounds=0 treated=yes")
    game("set Bob side=blue", 'Ann treat Bob test=1 force="a new day"', "expect Bob wounds=1")
    game("Bob rest", "Ann treat Bob test=1", "expect Bob wounds=2")


def test_nobody_rests_in_a_fight_or_while_bleeding():
    game = duel(bob="wounds=5 bleeding=yes")
    game.refuses("Ann rest", "after the fight")
    game("remove Ann")
    game.refuses("Bob rest", "bleeding")
    game('Bob rest force="it has stopped"', "expect Bob wounds=6")


def test_the_helpless_treat_nobody_even_after_the_fight():
    game = duel("skills=heal int=40 wounds=5 helpless=yes")
    game("remove Bob")
    game.refuses("Ann treat", "helpless")


def test_the_casting_roll_is_asked_for_with_what_the_dice_must_total():
    game = wizard('gear="leather jack"')
    question = game('Ann cast "Lightning bolt" Bob ingredient=2').question
    assert (question.needed.total, question.over) == (10 + 1 - 2, True)


@pytest.mark.parametrize(
    ("spell", "casting", "is_cast", "wounds"),
    [
        ("Doze", "2,3", True, 12),
        ("Doze", "1,3", False, 12),
        ("Sparks", "3,5", True, 12 - (6 + 2 - 3)),
        ("Magic dart", "2,4", True, 12 - (6 + 3 - 3)),
    ],
)
def test_a_spell_on_the_sheet_needs_no_numbers(spell, casting, is_cast, wounds):
    game = wizard('spells="magic dart, doze (5), sparks (8/2)"')
    missile = "location=60 damage=6" * (wounds < 12)
    game(f'Ann cast "{spell}" Bob casting={casting} {missile}')
    assert (game["Ann"]["succeeded"], game["Bob"]["wounds"]) == (is_cast, wounds)
