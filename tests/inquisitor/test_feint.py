import pytest

from tests.inquisitor.duel import ANN_WINS, MISS, notes, options_read, pressing

FEINT = "Ann feint Bob defence=none hit=1"


def feinted(bob="", options=""):
    game = pressing("skills=feint,stances", bob, options)
    game("set Ann actions=9", FEINT)
    return game


def test_a_feint_needs_the_skill():
    game = pressing("skills=stances")
    game.refuses("Ann feint Bob", "lacks the feint skill")
    game(f'Ann feint Bob force="inspired" {MISS}')
    assert game.outcomes[-1] == "to-hit.miss"


def test_a_feint_that_hits_does_no_harm():
    game = feinted()
    assert (game.waiting, game["Bob"]["injury"], game["Ann"]["feinted"]) == (None, 0, "Bob")


@pytest.mark.parametrize("answers", [MISS, "defence=block hit=60 defend=60"])
def test_a_feint_that_misses_or_is_stopped_opens_nothing(answers):
    game = pressing("skills=feint")
    game(f"Ann feint Bob {answers}", "Ann attack Bob defence=dodge")
    assert game.needed("defend") == [60]


@pytest.mark.parametrize("blow", ["attack", "disarm", "punt", "feint"])
@pytest.mark.parametrize("defence", ["block", "parry", "sidestep", "dodge"])
def test_the_next_blow_is_met_on_half_ws(blow, defence):
    game = feinted()
    game(f"Ann {blow} Bob defence={defence} hit=60")
    assert game.needed("defend") == [30]


@pytest.mark.parametrize(
    ("options", "bob", "needed"),
    [
        ("", "ws=61", 31 - 5),
        ("halves=down", "ws=61", 30 - 5),
        ("", "parry-penalty=10 high-ground=yes stance=defensive", 30 - 10 + 10 + 20 - 5),
        ("feint-halves=total", "parry-penalty=15", 20),
        ("feint-halves=total", "parry-penalty=10", 23),
        ("feint-halves=total", "parry-penalty=75", -20),
        ("feint-halves=total halves=down", "parry-penalty=75", -20),
    ],
)
def test_ws_is_halved_before_or_after_its_modifiers(options, bob, needed):
    game = feinted(bob, options)
    game("Ann attack Bob defence=parry hit=50")
    assert game.needed("defend") == [needed]


def test_the_halving_is_shown():
    game = feinted("ws=61")
    game("Ann attack Bob defence=dodge defend=90 hit=90")
    assert notes(game)["feint"] == "leaves half of 61, rounded up"
    assert "feint-halves" not in options_read(game)


@pytest.mark.parametrize(
    "between",
    [
        "Ann move",
        "Ann stance kind=soft combined=yes force=quick",
        f"Ann attack Bob {MISS}",
        f"Ann attack Cat {MISS}",
        f"{ANN_WINS} action=hold",
        "Cat attack Ann force=ambush defence=block hit=90",
    ],
)
def test_the_opening_closes_with_the_feinters_next_action(between):
    game = feinted()
    game(between, "Ann attack Bob defence=dodge")
    assert game.needed("defend") == [60]


def test_the_opening_closes_with_the_feinters_next_turn():
    game = feinted()
    game("Ann turn aside=5", "Ann attack Bob force=eager defence=dodge")
    assert game.needed("defend") == [60]


def test_the_opening_outlasts_a_blow_that_the_feinter_ignores():
    game = feinted()
    game(f"Cat attack Ann force=ambush {MISS}", "Ann attack Bob defence=dodge")
    assert game.needed("defend") == [30]


@pytest.mark.parametrize("line", ["Ann attack Cat", "Cat attack Bob force=ambush"])
def test_the_opening_is_between_those_two_alone(line):
    game = feinted()
    game(f"{line} defence=dodge")
    assert game.needed("defend") == [60]
