"""A secret condition, name or side gives the players the same bytes, whichever it is."""

import pytest

from combat_es import PLAYERS, Forbidden, Runs, installed
from projections import View
from projections.testing import RandomPlay, memory_log
from projections.testing.observations import reports
from tests.secrecy.support import sheet
from tests.support.games import Game
from tests.support.random_play import rule_systems

ROAD = """
    fight Road rules=wfrp2 book=full
    add Ann like=sellsword side=party initiative=50
    add Orc like=brute side=foes initiative=40
    add Gob like=sneak side=foes initiative=30
    start
"""


def everything(fight):
    shown = "\n".join(text for _, text in reports(View(fight, PLAYERS), with_slow=False))
    return shown.replace(str(fight.id), "")


@pytest.mark.parametrize("rules", [r for r in rule_systems() if installed.system(r).conditions])
def test_no_blank_names_a_secret_condition_of_the_systems_own(rules):
    play, boards = RandomPlay(memory_log(), rules, 0, fighters=2), []
    view = View(play.fight, PLAYERS)
    for name in play.system.conditions:
        play.record(f'condition "Fighter 1" {name} secret=yes')
        boards.append(view.board().summary["fighters"])
        play.fight.undo()
    assert all(board == boards[0] for board in boards)


@pytest.mark.parametrize(
    ("one", "other", "then"),
    [
        ("condition Orc stunned", "condition Orc lame", ""),
        ("set Orc prone=yes", "set Orc bleeding=yes", ""),
        ("test Orc t fail=prone test=1", "test Orc t fail=prone test=99", ""),
        ("condition Orc limping rounds=1", "condition Orc dazed rounds=1", "next\n" * 5),
        ("set Orc stunned=yes", "set Orc helpless=yes", "Ann pass\nGob pass"),
    ],
)
def test_twins_look_alike(one, other, then):
    first, second = (Game(f"{ROAD}\n{line} secret=yes\n{then}").fight for line in (one, other))
    assert everything(first) == everything(second)


def test_open_conditions_show_beside_a_secret_one():
    game = Game(f"{ROAD}\ncondition Orc prone\ncondition Orc dazed secret=yes\nset Orc lame=yes")
    orc = sheet(game, "Orc")
    assert [orc[name] for name in ("prone", "lame", "dazed", "stunned")] == [True, True, None, None]
    game("condition Orc dazed")
    assert sheet(game, "Orc")["dazed"] is True


def test_the_blanks_are_filled_when_he_acts_with_no_secret_condition_left():
    game = Game(f"{ROAD}\ncondition Orc dazed rounds=1 secret=yes")
    game("Ann pass", "Orc pass", "Gob pass", "Ann pass", "Orc pass")
    assert [sheet(game, "Orc")[name] for name in ("dazed", "stunned")] == [False, False]


def test_a_hidden_fighter_takes_only_his_open_conditions_to_the_next_fight_in_the_open():
    game = Game(f"{ROAD}\ncondition Orc hampered\nset Orc lame=yes secret=yes")
    game.fight = game.log.start("fight Next keep=party,foes")
    orc = sheet(game, "Orc")
    assert [orc[name] for name in ("hampered", "lame", "bleeding")] == [True, None, None]


@pytest.mark.parametrize("disguise", ["name=Grimgor", "side=party", "name=Grimgor out=yes"])
def test_a_simulation_does_not_give_a_secret_name_or_side(disguise):
    view = View(Game(f"{ROAD}\nset Orc {disguise} secret=yes").fight, PLAYERS)
    with pytest.raises(Forbidden):
        view.simulate(runs=Runs(2, jobs=1))
    with pytest.raises(Forbidden):
        view.play_out(["Ann.ws=60"], runs=Runs(2, jobs=1))


@pytest.mark.parametrize(
    ("line", "field"), [("hurt Orc 9", "wounds"), ("condition Orc lame", "lame")]
)
def test_what_a_secret_line_did_stays_hidden_in_the_next_fight(line, field):
    game = Game(f"{ROAD}\n{line} secret=yes")
    game.fight = game.log.start("fight Next keep=party,foes")
    assert sheet(game, "Orc")[field] is None
