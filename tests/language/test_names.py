import pytest

from tests.support.games import Game

NAMES = ["Dan", "Daniel", "Ork 1", "Ork 10", "Kal'thas", "Zoë", "Old Tom", "set"]


@pytest.fixture
def game():
    return Game("\n".join(["fight Names rules=freeform", *(f'add "{name}"' for name in NAMES)]))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("dan", "Dan"),
        ("DANI", "Daniel"),
        ('"Ork 1"', "Ork 1"),
        ("ork 10", "Ork 10"),
        ("ork1", "Ork 1"),
        ("Kal’thas", "Kal'thas"),
        ("Zoe\u0308", "Zoë"),
        ("old  tom", "Old Tom"),
        ('"set"', "set"),
    ],
)
def test_an_exact_name_wins_and_then_a_unique_prefix(game, typed, name):
    line = game(f"{typed} waves {typed}").line
    assert [game.fight.chronicle.state.name(who) for who in (line.who, *line.targets)] == [name] * 2


def test_an_ambiguous_name_lists_the_candidates(game):
    game.refuses("Ork waves", "Ork 1 or Ork 10")


def test_an_unknown_name_suggests_the_nearest(game):
    game.refuses("Dan waves Danyel", "Did you mean Daniel")


def test_two_fighters_cannot_share_a_name(game):
    game.refuses("add DAN", "already a fighter")
    game.refuses("set Daniel name=dan", "already a fighter")


def test_a_renamed_fighter_keeps_his_steps(game):
    game("set Dan hp=5", "set Dan name=Danny")
    assert game.fight.whatif("9:hp=4").after.summary()["fighters"]["Danny"]["hp"] == 4


def test_a_removed_fighters_name_never_means_someone_else(game):
    game('remove "Ork 1"', "remove Dan", "expect Dan out=yes")
    game.refuses('Daniel waves "Ork 1"', "Ork 1 has been removed")
    game.refuses("remove Dan", "Dan has been removed")
    game("add Dan hp=2", "expect Dan hp=2")


def test_a_number_is_never_the_start_of_a_longer_one(game):
    game('set "Ork 1" name=Snik')
    game.refuses('remove "Ork 1"', "Unknown fighter")


def test_any_whole_word_of_a_name_will_do(game):
    assert game("tom waves").line.who == game("Old Tom waves").line.who
