"""Under the old rules, a line may give faces for every bout, or only for those that are fought."""

import random

import pytest

from projections.export.script import script
from tests.deathzap.units import melee, standing
from tests.support.games import Game

ATTACK = "Templars attack Mutants bouts=3 targets=1,1,2"


@pytest.mark.parametrize(
    "faces",
    [
        "ma=9,5,4 df=1,1,3",
        "ma=9,4 df=1,3",
        "ma=9,5,4 df=1,3",
        "ma=9,2,5,4 df=1,2,1,3",
        "ma=9,2,4 df=1,2,3",
        "Templars.ma=9,5,4 Mutants.df=1,1,3",
    ],
)
def test_the_third_bout_is_fought_with_its_own_faces(faces):
    game = melee("melee=figure")
    game(f"{ATTACK} {faces}")
    assert standing(game, "Mutants") == (4, 1, 1)


@pytest.mark.parametrize("faces", ["", "ma=9,5,4"])
def test_answers_given_one_at_a_time_go_to_the_bout_that_asks(faces):
    game = melee("melee=figure")
    game(f"{ATTACK} {faces}")
    for answer in ("df=1", "df=3") if faces else ("ma=9", "df=1", "ma=4", "df=3"):
        game.fight.answer(answer)
    assert standing(game, "Mutants") == (4, 1, 1)


def test_the_unused_faces_serve_a_what_if_under_the_new_rules():
    game = melee("melee=figure")
    game(f"{ATTACK} ma=9,5,4 df=1,3,3")
    mutants = game.fight.whatif("melee=unit").after.summary()["fighters"]["Mutants"]
    assert (mutants["figures"], mutants["lost"]) == (2, 2)


def test_a_face_that_the_die_lacks_is_refused_even_in_an_unfought_bout():
    melee("melee=figure").refuses(f"{ATTACK} ma=9,11,4 df=1,3,3", "no face 11")


def five_bouts(rng):
    targets = ",".join(str(rng.randint(1, 3)) for _ in range(5))
    return f"Templars attack Mutants bouts=5 targets={targets}"


def test_a_line_with_a_face_for_every_bout_agrees_with_the_what_if():
    rng, compared = random.Random(1), 0
    for _ in range(80):
        pairs = [rng.sample(range(1, 7), 2) for _ in range(5)]
        ma, df = (",".join(map(str, faces)) for faces in zip(*pairs, strict=True))
        line = f"{five_bouts(rng)} ma={ma} df={df}"
        new, old = melee(), melee("melee=figure")
        new(line)
        if not (revision := new.fight.whatif("melee=figure")).stopped:
            old(line)
            assert old.state["fighters"] == revision.after.summary()["fighters"], line
            compared += 1
    assert compared > 40


def test_an_exported_script_fights_the_same_bouts_whatever_the_ties():
    rng = random.Random(2)
    for seed in range(60):
        game = melee(f"melee=figure dice=auto seed={seed}")
        game("set Templars ma=d3", "set Mutants df=d3", five_bouts(rng))
        assert Game(script([game.fight.chronicle])).outcomes == game.outcomes


TWO_WAYS = "Templars attack Mutants bouts=4 targets=1,1,2,3 contacts=0,0,0,1 ma=5,1,4,6 df=4,6,3,2"


@pytest.mark.parametrize(
    ("said", "templars"),
    [
        # With a face a bout they win all three. Otherwise 1 against 6 kills one, and 4 ties 3 + 1.
        ("", 5),
        ("faces=every-bout", 5),
        ("faces=fought", 4),
    ],
)
def test_a_line_that_reads_both_ways_has_a_face_for_every_bout_unless_it_says(said, templars):
    game = melee("melee=figure")
    game(f"{TWO_WAYS} {said}")
    assert game["Templars"]["figures"] == templars
    assert Game(script([game.fight.chronicle])).state["fighters"] == game.state["fighters"]
