"""A player acts and answers only for his own fighters, however the answers are packed."""

import pytest

from combat_es import PLAYERS, Actor, Forbidden, Move, Refused
from projections import LogView, View
from tests.support.games import Game

DUEL = """
    fight Duel rules=wfrp2
    add Ann side=party ws=40 s=30 t=30 ag=40 w=12 initiative=50
    add Orc side=foes ws=35 s=40 t=40 ag=30 w=12 offhand=shield initiative=30
    start
"""
JO = Actor.player(["Ann"], "Jo")
MAX = Actor.player(["orc"], "Max")


@pytest.fixture
def game():
    return Game(DUEL)


def forbidden(game, write):
    digest = game.fight.digest
    with pytest.raises(Forbidden) as refusal:
        write()
    assert game.fight.digest == digest
    assert refusal.value.code == "forbidden"
    return str(refusal.value)


@pytest.mark.parametrize(
    "line",
    [
        "Orc pass",
        "add Bo",
        "set Ann wounds=12",
        "remove Orc",
        "ruling fury=off",
        'ruling "Mine" to-hit+=50',
        "expect Orc wounds=1",
        "fight Other rules=wfrp2",
        "start",
        "hurt Orc 5",
        "heal Ann 5",
        "condition Ann blessed",
        "test Orc ag",
        "test Ann,Orc ag",
        "test Ann ag mod=30",
        "roll Orc d6",
        "roll d6",
        "note Hush secret=yes",
        "Ann attack Orc secret=yes",
        "Ann attack Orc quiet=yes",
        'Ann attack Orc force="I say so"',
        "Ann attack Orc mod=10",
        "Ann attack Orc mod=0",
        "note Hush secret=no",
        "Ann attack Orc damage.mod=2",
        "Ann attack Orc Orc.mod=-10",
        "Ann attack Orc unaware=yes",
        "Ann attack Orc outnumber=3",
        "Ann attack Orc location=head",
        "Ann attack Orc hit=10 defence=none",
        "Ann attack Orc hit=90 Orc.defend=99",
        "Ann attack Orc hit=90 foes.defend=99",
        "hurt Nobody 5",
        "heal Ann",
        "hur Nobody 5",
        "condition Nobody blessed",
        "test Nobody ag",
        "test Orc nothing",
        "roll Nobody d6",
        "start Nobody.init=3",
        "Nobody attack Orc",
        "Orc attack Nobody",
        "Orc atack Ann",
        "undo",
    ],
)
def test_a_line_that_is_not_the_players_is_forbidden(game, line):
    forbidden(game, lambda: View(game.fight, JO).record(line))


@pytest.mark.parametrize(
    "line",
    [
        "Ann attack Orc hit=90",
        "aim",
        "next",
        "roll Ann d6 faces=3",
        "test Ann ag test=5",
        "note Ha",
    ],
)
def test_a_player_may_act_for_his_own_fighter_under_his_own_name(game, line):
    assert View(game.fight, JO).record(line).step.step.by == "Jo"
    assert game("note Later").by == "referee"


@pytest.mark.parametrize(
    "line",
    [
        "Ann attack Nobody",
        "attack Nobody",
        "an atack Orc",
        "test party nothing",
        "roll Ann",
        "note",
    ],
)
def test_a_slip_in_a_players_own_line_is_no_matter_of_permission(game, line):
    with pytest.raises(Refused) as refusal:
        View(game.fight, JO).record(line)
    assert refusal.value.code == "refused"


def test_next_is_only_for_whoever_is_due(game):
    forbidden(game, lambda: View(game.fight, MAX).record("next"))


def test_a_watcher_may_write_nothing(game):
    forbidden(game, lambda: View(game.fight, PLAYERS).record("note Hello"))


def test_each_player_answers_his_own_questions(game):
    jo, max = View(game.fight, JO), View(game.fight, MAX)
    jo.record(Move("Ann", "attack", ["Orc"], {"hit": 10}))
    forbidden(game, lambda: jo.answer("none"))
    forbidden(game, lambda: max.answer("parry 99 1"))
    forbidden(game, lambda: max.answer("defence=none damage=1"))
    forbidden(game, lambda: max.answer("none r"))
    max.answer({"defence": "parry", "defend": 99})
    forbidden(game, jo.back)
    forbidden(game, lambda: jo.answer("7 damage.mod=5"))
    jo.answer("7")
    assert game["Orc"]["wounds"] == 12 - (7 + 3 - 4)


def test_a_spare_answer_never_reaches_another_fighter(game):
    View(game.fight, JO).record("Ann attack Orc hit=10 defend=99 damage=7")
    View(game.fight, MAX).answer("parry")
    assert game.waiting == ("Orc", "defend")
    View(game.fight, MAX).answer("98")
    assert game["Orc"]["wounds"] == 6


def test_an_answer_that_the_referee_left_is_not_held_against_the_player(game):
    game("Ann attack Orc defence=none")
    View(game.fight, JO).answer("10 7")
    assert game["Orc"]["wounds"] == 6


def test_a_player_may_take_back_his_own_answer(game):
    jo = View(game.fight, JO)
    jo.record("Ann attack Orc hit=10")
    jo.back()
    assert game.waiting == ("Ann", "hit")


def test_only_the_referee_changes_the_past_or_the_log(game):
    game("Ann attack Orc hit=90")
    view, log = View(game.fight, JO), LogView(game.log, JO)
    preview = View(game.fight).whatif("4:hit=91")
    for write in (
        view.undo,
        view.redo,
        lambda: view.rewind(2),
        lambda: view.amend(preview),
        lambda: game.fight.amend(preview.revision, actor=JO),
        lambda: view.add_roster("name\nBo\n"),
        lambda: log.start("fight Mine rules=wfrp2"),
        lambda: log.run("note Mine"),
        lambda: log.import_fights("any.jsonl"),
        lambda: game.log.relist(game.fight.id, archived=True, actor=JO),
    ):
        forbidden(game, write)


def test_a_move_needs_no_quoting():
    game = Game('fight F rules=freeform\nadd "set"\nadd "O\'Neil \\"Red\\", Jr."')
    step = game.fight.record(Move("set", "hugs", ['O\'Neil "Red", Jr.'], {"how": "very hard"}))
    assert (step.line.who, step.line.targets) == ("#1", ("#2",))
    assert step.line.arguments == {"how": "very hard"}


def test_a_step_that_waits_in_secret_looks_like_none(game):
    def refusal():
        with pytest.raises(Refused) as caught:
            View(game.fight, MAX).answer("5")
        return caught.value.code, str(caught.value)

    before = refusal()
    game("Ann attack Orc secret=yes")
    assert refusal() == before
