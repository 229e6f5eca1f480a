import pytest

from combat_es import PLAYERS, Changes, Refused
from projections import View
from tests.support.games import Game

CAVE = """
    fight Cave rules=wfrp2
    add Kurt side=party ws=45 s=42 t=40 ag=35 w=14 initiative=41
    add Ogre side=foes ws=57 s=61 t=52 ag=23 w=29 initiative=30 secret=yes
    start
    note "A trap" secret=yes
    Kurt charge Ogre hit=31 damage=7
    Ogre charge Kurt hit=17 damage=3
    ruling fury=off secret=yes
"""


def whatif(changes):
    return View(Game(CAVE).fight, PLAYERS).whatif(changes).revision


@pytest.mark.parametrize(
    "changes",
    [
        "2:ws=30",
        "6:damage=9",
        "7:fury=everyone",
        "fury=off",
        "seed=zebra",
        "Ogre.w=6",
        Changes(insert=[(5, "set Ogre t=20")]),
        Changes(insert=[(5, "note Hush secret=yes")]),
        Changes(replace=[(6, "Ogre charge Kurt hit=17 damage=9")]),
    ],
)
def test_a_change_that_would_tell_a_secret_is_refused(changes):
    with pytest.raises(Refused, match="touches a secret"):
        whatif(changes)


@pytest.mark.parametrize("changes", [Changes(drop=[4]), Changes(replace=[(4, "note Open")])])
def test_a_secret_note_is_no_step_to_the_players(changes):
    with pytest.raises(Refused, match="There is no step 4"):
        whatif(changes)


def test_players_may_change_their_own_die():
    revision = whatif("5:hit=99")
    assert revision.first_difference == 5
    assert [step.number for step in revision.before.steps[: revision.keep]] == [0, 1, 2, 3]
    assert revision.after.summary()["fighters"]["Ogre"]["wounds"] is None


def test_players_may_change_their_own_profile_or_insert_an_open_line():
    for changes in ("1:t=50", Changes(insert=[(5, "set Kurt t=50")])):
        assert whatif(changes).after.summary()["fighters"]["Kurt"]["wounds"] == 14 - (3 + 6 - 5)


def test_a_difference_in_hidden_wounds_alone_is_none_to_the_players():
    assert Game(CAVE).fight.whatif("5:damage=8").first_difference == 5
    assert whatif("5:damage=8").first_difference is None


def test_a_stop_names_the_die_but_not_its_target():
    stopped = whatif("1:w=2").stopped
    assert (stopped.step, stopped.question.key, stopped.question.needed) == (6, "critical", None)


@pytest.mark.parametrize(
    "changes",
    [
        'ruling "Guess" to-hit+=90 vs.ws=57',
        Changes(insert=[(5, "condition Ogre poisoned off")]),
        Changes(insert=[(5, "remove Ogre")]),
        Changes(insert=[(7, "ruling fury=everyone")]),
    ],
)
def test_a_change_that_would_confirm_a_guess_is_refused(changes):
    with pytest.raises(Refused, match="touches a secret"):
        View(Game(f"{CAVE}\nnote Later").fight, PLAYERS).whatif(changes)


def test_players_may_try_a_house_rule_that_tests_no_field():
    revision = whatif('ruling "Clumsy" to-hit-=30 on=attack')
    assert revision.stopped is None


def test_players_may_try_a_face_for_the_die_that_is_awaited():
    game = Game(f"{CAVE}\nKurt attack Ogre")
    assert not View(game.fight, PLAYERS).whatif("last:hit=99").revision.after.question


@pytest.mark.parametrize("changes", ["last:hit=r", Changes(insert=[(4, "roll Kurt d100 faces=r")])])
def test_a_whatif_does_not_foretell_a_seeded_die(changes):
    fighters = CAVE[: CAVE.index("note")].replace("secret=yes", "")
    game = Game(fighters.replace("wfrp2", "wfrp2 seed=zebra") + "Kurt attack Ogre")
    with pytest.raises(Refused, match="foretell"):
        View(game.fight, PLAYERS).whatif(changes)
    assert View(game.fight).whatif(changes)


@pytest.mark.parametrize("name", ["Ogre", "Nobody"])
def test_a_reply_to_a_pass_names_nobody(name):
    with pytest.raises(Refused, match="may name no fighter"):
        whatif(Changes([f"8:{name}.ongoing=3"], drop=[5]))
