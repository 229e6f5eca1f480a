import pytest

from tests.inquisitor.duel import notes, pressing


def struck(ann="damage=5", bob="", options="", answers="", blow="attack"):
    game = pressing(ann, bob, options)
    game(f"Ann {blow} Bob defence=none hit=50 location=1 {answers}")
    return game


@pytest.mark.parametrize(
    ("ann", "bob", "blow", "pushed"),
    [
        ("damage=4", "", "attack", False),
        ("damage=5", "", "attack", True),
        ("damage=5", "s=54", "attack", True),
        ("damage=5", "s=55", "attack", False),
        ("damage=4 s=60", "", "attack", True),
        ("damage=5", "armour=3", "attack", True),
        ("damage=5", "armour=9", "attack", True),
        ("damage=2", "", "punt", False),
        ("damage=3", "s=60", "punt", True),
        ("damage=3", "s=70", "punt", False),
        ("damage=0", "s=0", "attack", False),
        ("damage=1", "s=0", "attack", True),
    ],
)
def test_damage_before_armour_that_reaches_a_tenth_of_strength_pushes(ann, bob, blow, pushed):
    assert struck(ann, bob, blow=blow).waiting == (("Ann", "knockback") if pushed else None)


def test_a_punt_shows_its_doubling():
    game = struck("damage=4", blow="punt", answers="knockback=1 footing=1")
    assert notes(game)["punt"] == "doubles 4"
    assert "for knockback 8" in game.told


@pytest.mark.parametrize(("roll", "outcome"), [(45, "stands"), (46, "falls")])
def test_he_tests_strength_or_falls(roll, outcome):
    game = struck(bob="s=45", answers=f"knockback=2 footing={roll}")
    assert (game["Bob"]["knockback"], game["Bob"]["prone"]) == (2, outcome == "falls")
    assert game.outcomes[-1] == f"footing.{outcome}"


@pytest.mark.parametrize("bob", ["prone=yes", "injury=50"])
def test_one_who_is_already_down_is_pushed_but_has_no_footing_to_keep(bob):
    game = struck(bob=bob, answers="knockback=3")
    assert (game.waiting, game["Bob"]["knockback"]) == (None, 3)


@pytest.mark.parametrize(("options", "sides"), [("", 3), ("knockback=d6", 6)])
def test_the_die_goes_by_the_option(options, sides):
    assert struck(options=options).last.question.sides == sides


def test_nobody_is_pushed_a_negative_distance():
    assert struck(options="knockback=d3-2", answers="knockback=1")["Bob"]["knockback"] == 0


def test_it_can_be_turned_off():
    game = struck(options="knockback=OFF")
    assert (game.waiting, game["Bob"]["knockback"]) == (None, 0)


@pytest.mark.parametrize("bob", ["knockback=3", "knockback=3 armour=9"])
def test_a_hit_that_does_not_push_sets_the_distance_back_to_nothing(bob):
    assert struck("damage=1", bob)["Bob"]["knockback"] == 0


def test_with_knockback_off_the_victim_needs_no_strength():
    game = pressing(options="knockback=off")
    game("add Dan ws=50 t=100", "Ann attack Dan defence=none hit=40 location=20 damage=3")
    assert (game.waiting, game["Dan"]["injury"]) == (None, 3)


def test_one_who_is_not_moved_has_no_footing_to_lose():
    game = pressing(bob="stance=rooted", options="halves=down")
    game("Ann attack Bob defence=none hit=50 location=20 damage=6 knockback=1")
    assert (game.waiting, game.outcomes[-1]) == (None, "knockback.unmoved")
