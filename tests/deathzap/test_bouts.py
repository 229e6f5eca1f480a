import pytest

from tests.deathzap.units import melee, standing

both_versions = pytest.mark.parametrize("rules", ["melee=unit", "melee=figure"])


@both_versions
@pytest.mark.parametrize(
    ("ma", "df", "golem", "templars"), [(9, 4, 5, 0), (2, 5, 0, 3), (5, 4, 1, 0)]
)
def test_the_lower_roller_loses_the_difference(rules, ma, df, golem, templars):
    game = melee(rules)
    game(f"Templars attack Golem ma={ma} df={df}")
    assert (game["Golem"]["lost"], game["Templars"]["lost"]) == (golem, templars)


@both_versions
def test_the_attacker_rolls_ma_and_then_the_defender_df(rules):
    game = melee(rules)
    game("Mutants attack Templars")
    assert (game.waiting, game.last.question.sides) == (("Mutants", "ma"), 6)
    game.fight.answer("3")
    assert (game.waiting, game.last.question.sides) == (("Templars", "df"), 8)


@both_versions
def test_ties_are_rolled_again_until_one_wins(rules):
    game = melee(rules)
    game("Templars attack Golem ma=4,7,9 df=4,7,6")
    assert game.outcomes[:3] == ["ties.again", "ties.again", "bout.won"]
    assert game["Golem"]["lost"] == 3


@both_versions
def test_mod_goes_on_the_attackers_die_before_ties_are_judged(rules):
    game = melee(rules)
    game("Templars attack Golem mod=2 ma=4,4 df=6,4")
    assert game["Golem"]["lost"] == 2


@both_versions
@pytest.mark.parametrize(
    ("ma", "df", "mod"), [("d1", "d1", 0), ("2d1", "d1+1", 0), ("d1", "3d1", 2)]
)
def test_a_tie_that_can_never_end_is_refused(rules, ma, df, mod):
    game = melee(rules)
    game(f"set Templars ma={ma}", f"set Golem df={df}")
    game.refuses(f"Templars attack Golem mod={mod}", "ties every time")


def test_a_bonus_can_make_a_tie_endless_or_break_one():
    game = melee("melee=figure")
    game("set Templars ma=d1", "set Golem df=2d1")
    game.refuses("Templars attack Golem bouts=2", "ties every time")
    game("set Golem df=d1", "Templars attack Golem contacts=1")
    assert game["Templars"]["lost"] == 1


@both_versions
@pytest.mark.parametrize(("ma", "df", "key"), [("d1", "d2", "df"), ("d2", "d1", "ma")])
def test_a_die_with_one_face_is_not_asked_for(rules, ma, df, key):
    game = melee(rules)
    game(f"set Templars ma={ma}", f"set Golem df={df}", "Templars attack Golem")
    assert game.waiting[1] == key


@both_versions
def test_a_die_may_carry_a_bonus(rules):
    game = melee(rules)
    game("set Templars ma=2d6+1", "Templars attack Golem ma=3,4 df=2")
    assert game["Golem"]["lost"] == 6


@both_versions
def test_every_figure_may_fight_but_no_more(rules):
    game = melee(rules)
    game.refuses("Templars attack Mutants bouts=6", "6 bouts with only 5")
    game("Templars attack Mutants bouts=5 ma=9,9,9,9,9 df=6,6,6,6,6")
    assert standing(game, "Mutants") == (0, 0, 0)
    assert game["Mutants"]["out"]


@both_versions
@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("ma=11", "d10 has no face 11"),
        ("bouts=0", "bouts cannot be"),
        ("bouts=3 targets=1,2", "one number a bout"),
        ("contacts=0,1", "Give bouts=2"),
        ("targets=0", "targets cannot be"),
        ("contacts=-1", "contacts cannot be"),
        ("bouts=2 contacts=1,x", "contacts cannot be"),
        ("blocked=Golem", "not in this combat"),
    ],
)
def test_a_line_that_makes_no_sense_is_refused(rules, words, fault):
    melee(rules).refuses(f"Templars attack Mutants {words}", fault)


def test_a_unit_with_no_figures_is_out():
    game = melee()
    game("set Mutants figures=0", "add Ghosts figures=0")
    assert game["Mutants"]["out"]
    assert game["Ghosts"]["out"]
    game("set Mutants out=no")
    game.refuses("Templars attack Mutants", "no figures left in Mutants")


def test_contacts_can_make_a_tie_endless():
    game = melee("melee=figure")
    game("set Templars ma=2d1", "set Golem df=d1")
    game.refuses("Templars attack Golem contacts=1", "ties every time")


@pytest.mark.parametrize("field", ["ma", "df"])
def test_a_die_without_its_d_is_refused(field):
    melee().refuses(f"add Levy {field}=6", "such as d6")


@pytest.mark.parametrize(("word", "version"), [("old", "figure"), ("New", "unit")])
def test_the_versions_also_go_by_old_and_new(word, version):
    assert melee(f"melee={word}").fight.chronicle.state.options["melee"] == version


@both_versions
def test_without_bouts_one_is_fought_and_the_other_dice_are_spare(rules):
    game = melee(rules)
    assert len(game("Templars attack Mutants ma=7,3,9 df=2,4,1").spare) == 4
    assert len(game("Golem attack Templars ma=7,3 df=2,4").spare) == 2
