import pytest

from tests.w40k_rpg.skirmish import add, lost, muster


def test_only_those_who_outrange_every_enemy_shoot_before_initiative():
    game = muster(Ana="range=101", Brann="", Cato="range=150", Ork="", Grot="range=10")
    game("start opening=Ork,Grot hit=5,5 defence=none,none damage=4,6")
    assert (lost(game, "Ork"), lost(game, "Grot"), game.waiting) == (4, 6, None)
    shooters = [r.who for r in game.last.resolutions if r.rule == "outranging"]
    assert [game.fight.chronicle.state.name(who) for who in shooters] == ["Ana", "Cato"]


def test_each_opening_shot_keeps_its_own_dice():
    game = muster(Ana="range=101", Brann="range=101", Ork="")
    game("start opening=Ork,Ork hit=80,80")
    scopes = [each.scope for each in game.last.happenings if getattr(each, "key", "") == "hit"]
    assert scopes == ["shot by #1", "shot by #2"]


def test_one_enemy_who_matches_the_range_stops_it():
    game = muster(Ana="", Brann="", Ork="range=10", Grot="")
    game("start")
    assert (game.waiting, game.state["turn"]) == (None, "Ana")


@pytest.mark.parametrize("ork", ["range=99", "range=none"])
def test_the_shot_may_be_declined(ork):
    game = muster(Ork=ork)
    game("start")
    assert game.waiting == ("Ana", "opening")
    game.fight.answer("none")
    assert (game.waiting, game.state["turn"]) == (None, "Ana")


@pytest.mark.parametrize("ana", ["range=7", "jammed=yes", "range=none"])
def test_a_gun_that_cannot_fire_or_reach_is_not_asked(ana):
    game = muster(Ana=ana, Ork="range=none")
    game("start")
    assert game.waiting is None


def test_a_friend_cannot_be_the_target():
    muster(Ana="range=101", Brann="", Ork="").refuses("start opening=Brann", "cannot choose")


def test_nobody_is_asked_once_every_enemy_is_down():
    game = muster(Ana="range=101", Brann="range=101", Ork="w=1")
    game("start opening=Ork hit=5 defence=none damage=9")
    assert (game["Ork"]["out"], game.waiting) == (True, None)


def test_it_comes_as_well_as_the_surprise_round():
    game = muster(Ana="range=101", Ork="surprised=yes")
    game("start opening=Ork hit=80")
    assert game.needed("hit") == [70]
    game("Ana shoot Ork hit=80", "Ana pass")
    assert (game.state["round"], game.state["turn"]) == (2, "Ana")


def test_it_is_a_single_shot_that_takes_the_lines_mod():
    game = muster("edition=only-war", Ana="range=101")
    game("start opening=Ork mod=3")
    assert game.needed("hit") == [53]


def test_a_dodge_before_the_first_round_leaves_that_rounds_reaction():
    game = muster(Ana="range=101")
    game("start opening=Ork hit=5 defence=dodge defend=1", "Ana shoot Ork hit=5")
    assert game.waiting == ("Ork", "defence")


def test_there_is_no_second_opening():
    game = muster()
    game("start", add("Brann", "range=500 init=1"))
    game.refuses("start", "already started")


def test_one_side_alone_outranges_nobody():
    game = muster(Ana="", Brann="")
    game("start")
    assert (game.waiting, game.outcomes) == (None, [])


def test_any_gun_outranges_none_even_in_one_place():
    game = muster("apart=nearby", Ana="range=1", Brann="range=none", Ork="range=none")
    game("start")
    assert game.waiting == ("Ana", "opening")
    game.fight.answer("none")
    assert game.outcomes == ["outranging.holds"]


def test_one_who_is_felled_by_an_earlier_opening_shot_has_none():
    game = muster(Ana="range=101 blast=1", Ork="", Brann="range=101 w=1 ranges.Ork=close")
    game("start opening=Ork hit=5 defence=none,none damage=9")
    assert (game["Brann"]["out"], game.waiting) == (True, None)


def test_the_surprised_have_no_opening_shot():
    game = muster(Ana="range=200 surprised=yes")
    game("start")
    assert (game.waiting, game.outcomes[0]) == (None, "no-opening-shot.surprised")


def test_each_opening_shot_keeps_its_dice_when_another_is_no_longer_due():
    game = muster(Ana="", Brann="range=200", Ork="range=50")
    game("start opening=Ork,Ork hit=90,80")
    revision = game.fight.whatif("Ork.range=100")
    assert revision.stopped is None
    assert [answer.value for answer in revision.after.steps[-1].used if answer.sides] == ["80"]
