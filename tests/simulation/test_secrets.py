"""Players get no simulation that rests on a secret, and no sign of a fighter who is unseen."""

import pytest

from combat_es import PLAYERS, Actor, Forbidden, Refused, Runs
from projections import View
from tests.simulation.fights import DUEL
from tests.support.games import Game

RUNS = Runs(50, jobs=1)
LURKER = "add Lurker side=cult ws=90 s=90 t=90 ag=90 w=50 initiative=30 unseen=yes"


def after(*lines):
    game = Game(DUEL)
    for line in lines:
        game(line)
    return game.fight


@pytest.mark.parametrize(
    "secret",
    [
        "add Ogre side=herd ws=30 s=50 t=50 ag=10 w=20 initiative=1",
        "set Gor ws=60",
        "set Gor tactics=all-out-attack",
        "ruling kills-at=9",
        'ruling "Dark" to-hit-=20',
        "condition Gor cursed to-hit-=20",
    ],
)
def test_it_is_forbidden_when_it_rests_on_a_secret(secret):
    view = View(after(f"{secret} secret=yes"), PLAYERS)
    with pytest.raises(Forbidden):
        view.simulate(runs=RUNS)
    with pytest.raises(Forbidden):
        view.play_out(["Ann.ws=60"], runs=RUNS)


def test_a_players_own_secret_is_no_bar_and_nor_is_a_secret_note():
    fight = after("set Ann ws=60 secret=yes", 'note "A trap" secret=yes')
    found = View(fight, Actor.player(["Ann"])).simulate(runs=RUNS)
    assert found.cases == View(fight).simulate(runs=RUNS).cases


def test_one_who_is_unseen_is_left_out_as_if_never_added():
    lurking, plain = View(after(LURKER), PLAYERS), View(after(), PLAYERS)
    assert lurking.simulate(runs=RUNS).cases == plain.simulate(runs=RUNS).cases
    cases = [view.play_out(["Ann.ws=60"], runs=RUNS).case for view in (lurking, plain)]
    assert cases[0] == cases[1]


def test_naming_one_who_is_unseen_is_refused_as_for_nobody():
    refusals = []
    for fight in (after(LURKER), after()):
        with pytest.raises(Refused) as refusal:
            View(fight, PLAYERS).simulate(variants=["Lurker.ws=1"], runs=RUNS)
        refusals.append(str(refusal.value))
    assert refusals[0] == refusals[1]
