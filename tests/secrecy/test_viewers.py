"""What each viewer gets: his own secrets, no unseen fighter, and no refusal that tells."""

import json
import random
from contextlib import suppress

import pytest

from combat_es import PLAYERS, REFEREE, Actor, Changes, Refused
from projections import View
from projections.export.page.chart import chart
from projections.live_view import LiveView
from projections.secrecy import for_players
from projections.testing import memory_log
from projections.testing.observations import reports
from projections.testing.twins import SecretPlay
from tests.support.games import Game

CAVE = """
    fight Cave rules=wfrp2
    add Ann side=party ws=38 s=31 t=33 ag=37 w=12 initiative=50
    add Ogre side=foes ws=57 s=59 t=53 ag=23 w=29 initiative=30 secret=yes
    start
"""
ANN = Actor.player(["Ann"])


def everything(game, viewer=PLAYERS):
    return "\n".join(text for _, text in reports(View(game.fight, viewer), with_slow=True))


def refusal(game, line, actor=ANN):
    with pytest.raises(Refused) as caught:
        View(game.fight, PLAYERS, actor=actor).record(line)
    return str(caught.value)


def test_a_secret_stance_is_like_any_other_secret_action():
    shown = []
    for action in ("parrying-stance", "aim"):
        game = Game(f"{CAVE}\nAnn {action} secret=yes")
        # Both of these are made from the fight's id.
        moment = LiveView(game.fight, PLAYERS).moment
        shown.append(everything(game).replace(str(game.fight.id), "").replace(moment, ""))
        assert "parrying" not in str(View(game.fight, PLAYERS, actor=REFEREE).undo().changes)
    assert shown[0] == shown[1]


def test_a_refusal_does_not_tell_of_a_secret_set():
    game = Game(f"{CAVE}\nset Ann stunned=yes secret=yes")
    assert "stunned" not in refusal(game, "Ann attack Ogre")
    with pytest.raises(Refused, match="stunned"):
        View(game.fight, ANN).record("Ann attack Ogre")


def test_a_failed_check_does_not_give_a_hidden_number():
    game = Game(CAVE)
    assert "29" not in refusal(game, "expect Ogre wounds=1", REFEREE)
    assert "but it is 12" in refusal(game, "expect Ann wounds=1", REFEREE)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Ann attack Ogre hit=101", "no face 101"),
        ("Ann atack Ogre", "Did you mean attack"),
        ("Ann attack Ann", "their own target"),
    ],
)
def test_a_refusal_that_rests_on_no_secret_is_given_in_full(line, said):
    assert said in refusal(Game(CAVE), line)


def test_being_out_of_turn_is_said_though_the_order_is_hidden():
    assert "Ogre is due, not Ann" in refusal(Game(f"{CAVE}\nAnn pass"), "Ann aim")


def test_a_player_names_a_fighter_as_he_knows_him():
    game = Game(f"{CAVE}\nset Ogre name=Prince secret=yes")
    assert "Prince" not in refusal(game, "Ann attack Nobody")
    View(game.fight, ANN).record("Ann attack Ogre hit=90")
    assert "Prince" not in everything(game)


def test_a_player_sees_his_own_secret_fighter_and_what_it_is_asked(combat):
    combat("run -", input=f"{CAVE}\nAnn pass\nOgre attack Ann")
    assert "needing 57 or less" in combat("show --for Ogre")
    assert "29/29" in combat("show --for fighter:og")
    for viewer in ("players", "Ann"):
        shown = json.loads(combat(f"show --json --for {viewer}"))
        assert "ws" not in shown["fighters"]["Ogre"]
    assert "Give referee, players or a fighter" in combat("show --for Nobody", status=2)


def test_discord_never_means_a_fighter(combat):
    combat("run -", input=CAVE.replace("Ogre", "Discordant"))
    assert "only for `export`" in combat("show --for discord", status=2)
    assert "29/29" in combat("show --for fighter:discord")
    assert "Discordant" in combat("export --for discord")


def test_a_player_is_asked_his_part_of_a_secret_exchange():
    game = Game(f"{CAVE}\nset Ann offhand=shield\nAnn pass\nOgre attack Ann hit=10 secret=yes")
    assert View(game.fight, PLAYERS).board().question is None
    assert View(game.fight, ANN).board().question.key == "defence"
    View(game.fight, ANN).answer("parry 5")
    assert game.waiting is None


def test_the_chart_does_not_end_on_a_value_that_has_been_hidden():
    game = Game(f"{CAVE}\nset Ann wounds=1 secret=yes")
    (strip,) = chart(for_players(game.fight.chronicle), []).strips
    assert (strip.first, strip.last) == (12, None)
    assert "12 &rarr; hidden" in View(game.fight, PLAYERS).export("html").text()


LURKING = """
    fight Cave rules=wfrp2
    add Ann side=party ws=38 s=31 t=33 ag=37 w=12
    add Lurker side=foes ws=30 s=30 t=30 ag=50 w=9 unseen=yes
    add Rat side=foes ws=20 s=10 t=10 ag=10 w=2
    start init=5,5,5
    hurt foes 1 ignore=toughness
    condition Lurker hungry
"""


def test_players_do_not_learn_that_an_unseen_fighter_exists():
    game = Game(f"{LURKING}\nLurker pass\nAnn attack Lurker hit=90")
    assert "Lurker" not in everything(game, ANN) + refusal(game, "Ann attack Nobody")
    assert "hungry" not in everything(game, ANN)
    assert 'Unknown fighter "Lurker"' in refusal(game, "Ann attack Lurker")
    assert "d10 5 + Ag 37" in everything(game)


@pytest.mark.parametrize("line", ["Lurker aim", "set Lurker unseen=no"])
def test_an_unseen_fighter_appears_as_he_now_is(line):
    game = Game(f"{LURKING}\n{line}")
    shown = View(game.fight, PLAYERS).board().summary
    assert shown["fighters"]["Lurker"] == game["Lurker"]
    assert (shown["turn"], shown["conditions"]) == ("Lurker", {"Lurker": {"hungry": None}})


@pytest.mark.parametrize(("ongoing", "is_seen"), [(1, True), (10, False)])
def test_an_unseen_fighter_appears_only_if_he_lives_to_act(ongoing, is_seen):
    game = Game("fight Cave rules=freeform book=full out-at=0\nadd Ann hp=9 initiative=1")
    game("add Lurker hp=5 initiative=9 unseen=yes")
    game("start")
    game("condition Lurker burning hurts=d10")
    game("Lurker pounces Ann")
    assert game.waiting == ("Lurker", "ongoing")
    assert "Lurker" not in everything(game)
    game.fight.answer(str(ongoing))
    assert ("Lurker" in everything(game)) == is_seen


@pytest.mark.parametrize("line", ["Lurker attack Ann", "set Lurker unseen=no ws=31"])
def test_the_line_in_which_a_fighter_appears_has_his_name(line):
    game = Game(f"{LURKING.replace('unseen=yes', 'unseen=yes secret=yes')}\n{line}")
    assert View(game.fight, PLAYERS).seen.steps[-1].text == line.partition(" unseen")[0]


@pytest.mark.parametrize(("test", "is_seen"), [(1, True), (99, False)])
def test_an_unseen_fighter_who_cannot_break_free_does_not_appear(test, is_seen):
    game = Game(f"{LURKING}\ncondition Lurker stunned until=t\nLurker aim test={test}")
    assert ("Lurker" in everything(game)) == is_seen


def test_a_fighter_can_slip_from_view_and_come_back():
    game = Game(f"{LURKING}\nset Rat unseen=yes\nset Rat wounds=0")
    assert list(View(game.fight, PLAYERS).board().summary["fighters"]) == ["Ann"]
    game("set Rat unseen=no")
    assert View(game.fight, PLAYERS).board().summary["fighters"]["Rat"] == game["Rat"]


def test_a_fighter_who_slipped_from_view_is_as_far_out_of_reach_as_one_who_left():
    said = []
    for line in ("set Rat unseen=yes", "remove Rat"):
        game = Game(f"{LURKING}\nLurker pass\n{line}\nnote Onward")
        view, asked = View(game.fight, ANN), Changes(insert=[("last", "Rat aim")])
        for call, given in (
            (view.record, "attack Rat"),
            (view.odds, "attack Rat"),
            (view.whatif, asked),
        ):
            with pytest.raises(Refused, match="Rat has been removed") as caught:
                call(given)
            said.append(str(caught.value))
    assert said[:3] == said[3:]


def test_a_secret_condition_and_a_secret_house_rule_are_never_named():
    game = Game(CAVE)
    game("condition Ann hushed rounds=1 hurts=d3 ignore=toughness to-hit-=5 secret=yes")
    game('ruling "Hush hush" to-hit+=7 secret=yes')
    game("Ann attack Ogre")
    assert "hush" not in everything(game).lower()
    game.fight.answer("2 90")
    game("Ann pass")
    assert game["Ann"]["wounds"] == 10
    assert "hush" not in everything(game).lower()
    assert "hushed" in everything(game, ANN)


@pytest.mark.parametrize("seed", range(4))
def test_a_view_that_is_kept_shows_what_a_new_one_would(seed):
    play, chance = SecretPlay(memory_log(), "wfrp2", seed, common=0.2), random.Random(seed)
    fight = play.fight
    kept = View(fight, Actor.player(["Fighter 2"]))
    moves = (
        play.step,
        play.step,
        fight.undo,
        fight.redo,
        lambda: play.record(chance.choice(play.secret_lines())[0]),
        lambda: fight.amend(fight.whatif(f'"Fighter 1".s={chance.randint(20, 60)}')),
    )
    for _ in range(60):
        with suppress(Refused):
            chance.choice(moves[:2] if len(fight.peek().steps) < 9 else moves)()
        if chance.random() < 0.6:
            assert kept.seen == View(fight, kept.viewer).seen


def test_a_refusal_does_not_list_a_secret_ruling():
    game = Game(f'{CAVE}\nruling "Hush hush" secret=yes')
    assert "Hush" not in refusal(game, 'ruling "Other" off', REFEREE)
