import pytest

from tests.inquisitor.duel import notes, offered, options_read, points, pressing


@pytest.mark.parametrize(
    ("bob", "choices"),
    [
        ("", ("block", "parry", "sidestep", "dodge", "none")),
        ("aside=0 actions=1", ("block", "parry", "sidestep", "dodge", "none")),
        ("aside=0", ("block", "sidestep", "none")),
        ("armed=no", ("sidestep", "dodge", "none")),
        ("armed=no aside=0", ("sidestep", "none")),
    ],
)
def test_only_the_defences_that_he_can_make_are_offered(bob, choices):
    game = pressing(bob=bob)
    game("Ann attack Bob")
    assert offered(game) == choices


def test_a_defence_that_cannot_be_paid_for_is_refused():
    pressing(bob="aside=0").refuses("Ann attack Bob defence=parry", "cannot choose defence=parry")


@pytest.mark.parametrize(
    ("defence", "aside", "first_die"),
    [
        ("block", 2, ("Ann", "hit")),
        ("parry", 1, ("Ann", "hit")),
        ("sidestep", 2, ("Bob", "defend")),
        ("dodge", 1, ("Bob", "defend")),
        ("none", 2, ("Ann", "hit")),
    ],
)
def test_a_defence_is_paid_for_before_any_die(defence, aside, first_die):
    game = pressing()
    game(f"Ann attack Bob defence={defence}")
    assert (points(game, "Bob"), game.waiting) == ((0, aside), first_die)
    assert game.outcomes == ["defences.none" if defence == "none" else "defences.chosen"]


@pytest.mark.parametrize("defence", ["block", "parry"])
def test_a_miss_needs_no_block_or_parry(defence):
    game = pressing()
    game(f"Ann attack Bob defence={defence} hit=61")
    assert game.waiting is None


@pytest.mark.parametrize(
    ("options", "defence", "penalty", "hit", "needed"),
    [
        ("", "block", "10", 39, 60 - 20 - 21),
        ("", "block", "-10", 60, 60 - 20),
        ("", "parry", "15", 39, 60 - 15 - 11),
        ("", "parry", "-15", 40, 60 - 15 - 10),
        ("halves=down", "parry", "15", 39, 60 - 15 - 10),
    ],
)
def test_a_block_and_a_parry_lose_the_penalty_and_margin(options, defence, penalty, hit, needed):
    game = pressing(bob=f"parry-penalty={penalty}", options=options)
    game(f"Ann attack Bob defence={defence} hit={hit}")
    assert game.needed("defend") == [needed]


def test_an_automatic_hit_has_no_margin():
    game = pressing("ws=0")
    game("Ann attack Bob defence=block hit=4")
    assert game.needed("defend") == [60]


@pytest.mark.parametrize("defence", ["block", "parry"])
@pytest.mark.parametrize(
    ("roll", "outcome", "waiting"), [(60, "made", None), (61, "failed", ("Ann", "location"))]
)
def test_a_block_or_parry_that_passes_stops_the_hit(defence, roll, outcome, waiting):
    game = pressing()
    game(f"Ann attack Bob defence={defence} hit=60 defend={roll}")
    assert f"{defence}.{outcome}" in game.outcomes
    assert game.waiting == waiting


@pytest.mark.parametrize(
    ("options", "bob", "defence", "roll", "to_hit", "outcome"),
    [
        ("", "", "sidestep", 40, 50, "made"),
        ("", "", "sidestep", 39, 49, "made"),
        ("halves=down", "", "sidestep", 39, 50, "made"),
        ("", "", "sidestep", 59, 59, "made"),
        ("", "", "sidestep", 60, 60, "level"),
        ("", "", "sidestep", 61, 61, "failed"),
        ("", "", "sidestep", 85, 85, "failed"),
        ("", "ws=110", "sidestep", 97, 60, "level"),
        ("", "ws=0", "sidestep", 3, 60, "level"),
        ("", "parry-penalty=30", "sidestep", 40, 50, "made"),
        ("", "", "dodge", 39, 39, "made"),
        ("", "", "dodge", 85, 60, "failed"),
        ("", "ws=110", "dodge", 97, 60, "failed"),
        ("", "parry-penalty=30", "dodge", 39, 39, "made"),
    ],
)
def test_a_sidestep_or_a_dodge_changes_the_attack(options, bob, defence, roll, to_hit, outcome):
    game = pressing(bob=bob, options=options)
    game(f"Ann attack Bob defence={defence} defend={roll}")
    assert game.needed("hit") == [to_hit]
    assert game.outcomes[-1] == f"{defence}.{outcome}"


def test_a_dodge_that_can_gain_nothing_is_not_rolled():
    game = pressing(bob="ws=0")
    game("Ann attack Bob defence=dodge")
    assert game.waiting == ("Ann", "hit")


@pytest.mark.parametrize(
    ("defence", "needed"), [("sidestep", 70), ("dodge", 70), ("block", 60), ("parry", 60)]
)
def test_swift_footwork_helps_only_to_get_out_of_the_way(defence, needed):
    game = pressing(bob="skills=swift-footwork")
    game(f"Ann attack Bob defence={defence} hit=60")
    assert game.needed("defend") == [needed]


@pytest.mark.parametrize(
    ("hit", "note", "reads_halves"),
    [(39, "half of 21, rounded up", True), (40, "half of 20", False)],
)
def test_a_halving_shows_its_rounding(hit, note, reads_halves):
    game = pressing()
    game(f"Ann attack Bob defence=parry hit={hit} defend=45")
    assert notes(game)["half margin"] == note
    assert ("halves" in options_read(game)) == reads_halves


def test_a_sidestep_whose_half_margin_rounds_to_nothing_is_level():
    game = pressing(options="halves=down")
    game("Ann attack Bob defence=sidestep defend=59")
    assert (game.outcomes[-1], game.needed("hit")) == ("sidestep.level", [60])


def test_a_modifier_to_every_test_counts_for_a_defence():
    game = pressing()
    game("condition Bob dazed tests-=10", "Ann attack Bob defence=dodge")
    assert game.needed("defend") == [50]
