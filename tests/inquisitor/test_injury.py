import pytest

from tests.inquisitor.duel import notes, options_read, pressing
from tests.support.games import Game


def struck(ann="", bob="", options="", answers="", blow="attack"):
    """Ann hits Bob, who does not defend and is not knocked back."""
    game = pressing(ann, bob, f"knockback=off {options}")
    game(f"Ann {blow} Bob defence=none {answers} hit=50 location=1")
    return game


def levels(game):
    bob = game["Bob"].items()
    return {k.removeprefix("injury-"): v for k, v in bob if "injury-" in k and v != "none"}


@pytest.mark.parametrize(
    ("location", "lowest", "highest"),
    [
        ("right-leg", 1, 15),
        ("left-leg", 16, 30),
        ("groin", 31, 35),
        ("right-arm", 36, 50),
        ("left-arm", 51, 65),
        ("abdomen", 66, 80),
        ("chest", 81, 95),
        ("head", 96, 100),
    ],
)
def test_the_chart_says_where_a_hit_lands(location, lowest, highest):
    for roll in (lowest, highest):
        game = struck(options="location-bonus=0", answers=f"location={roll} damage=1")
        assert levels(game) == {location: "light"}


@pytest.mark.parametrize(
    ("roll", "location"),
    [(15, "left-leg"), (16, "groin"), (80, "chest"), (81, "head"), (100, "head")],
)
def test_close_combat_adds_fifteen_to_the_location(roll, location):
    assert levels(struck(answers=f"location={roll} damage=1")) == {location: "light"}


@pytest.mark.parametrize(
    ("ann", "bob", "dice", "injury"),
    [
        ("", "", "4", 4),
        ("s=20", "", "4", 4),
        ("s=59", "", "4", 4),
        ("s=60", "", "4", 5),
        ("s=85", "", "4", 7),
        ("damage=2d6+d4-1", "", "3,4,2", 8),
        ("", "armour=3", "4", 1),
        ("", "armour=5", "4", 0),
        ("", "armour-legs=2 armour-head=5", "4", 2),
        ("", "injury=7", "4", 11),
    ],
)
def test_damage_is_the_dice_and_strength_less_armour(ann, bob, dice, injury):
    game = struck(ann, bob, answers=f"damage={dice}")
    assert (game.waiting, game["Bob"]["injury"]) == (None, injury)


def test_a_hit_that_armour_stops_adds_no_level():
    game = struck(bob="armour=4", answers="damage=4")
    assert (levels(game), game.outcomes[-1]) == ({}, "damage.turned")


@pytest.mark.parametrize(
    ("options", "ws", "hit", "injury"),
    [
        ("", 60, 6, 2 * 5 + 1),
        ("", 60, 7, 5 + 1),
        ("", 64, 7, 5 + 1),
        ("", 65, 7, 2 * 5 + 1),
        ("", 20, 4, 5 + 1),
        ("criticals=no", 60, 1, 5 + 1),
    ],
)
def test_a_hit_within_a_tenth_doubles_the_dice_but_not_strength(options, ws, hit, injury):
    game = struck(f"ws={ws} s=60 damage=d6+1", options=options, answers=f"hit={hit} damage=4")
    assert game["Bob"]["injury"] == injury
    assert ("critical.struck" in game.outcomes) == (injury == 11)


def test_a_critical_goes_by_the_modified_target():
    game = pressing(options="knockback=off")
    game("Ann attack Bob defence=dodge defend=30 hit=4 location=1 damage=4")
    assert game["Bob"]["injury"] == 4
    assert "criticals" not in options_read(game)


@pytest.mark.parametrize(
    ("options", "answers", "injury"),
    [
        ("", "damage=7", 5 - 2),
        ("halves=down", "damage=7", 4 - 2),
        ("", "damage=8", 5 - 2),
        ("", "hit=1 damage=7", 8 - 2),
    ],
)
def test_a_punt_is_halved_before_armour(options, answers, injury):
    game = struck("s=70 damage=d10", "armour=2", options, answers, "punt")
    assert game["Bob"]["injury"] == injury


@pytest.mark.parametrize(
    ("bob", "damage", "level"),
    [
        ("", 10, "light"),
        ("", 11, "heavy"),
        ("t=54", 6, "heavy"),
        ("t=55", 6, "light"),
        ("injury-left-leg=heavy", 1, "serious"),
        ("injury-left-leg=3", 1, "acute"),
        ("injury-left-leg=acute", 19, "crippled"),
        ("t=4", 2, "heavy"),
    ],
)
def test_each_base_injury_value_or_part_of_one_is_a_level(bob, damage, level):
    assert levels(struck(f"damage={damage}", bob)) == {"left-leg": level}


@pytest.mark.parametrize(
    ("t", "note"),
    [
        (50, "a tenth of T 50"),
        (54, "a tenth of T 54, rounded down"),
        (55, "a tenth of T 55, rounded up"),
    ],
)
def test_a_fraction_shows_its_rounding(t, note):
    assert notes(struck("damage=1", f"t={t}"))["T/10"] == note


@pytest.mark.parametrize(
    ("bob", "damage", "asked"),
    [
        ("t=50", 9, False),
        ("t=50", 10, True),
        ("t=52", 10, True),
        ("t=53", 10, False),
        ("t=50 armour=1", 10, False),
        ("t=50 injury=9", 1, False),
    ],
)
def test_one_hit_of_a_fifth_of_toughness_calls_for_a_shock_test(bob, damage, asked):
    assert struck(f"damage={damage}", bob).waiting == (("Bob", "shock") if asked else None)


@pytest.mark.parametrize(("roll", "out"), [(55, False), (56, True)])
def test_failing_the_shock_test_puts_him_out(roll, out):
    game = struck("damage=11", "t=55", answers=f"shock={roll}")
    assert game["Bob"]["out"] == out
    assert game.outcomes[-1] == ("system-shock.out" if out else "system-shock.withstood")


@pytest.mark.parametrize(
    ("bob", "out"),
    [
        ("t=50 injury=24", False),
        ("t=50 injury=25", True),
        ("t=51 injury=25", False),
        ("t=51 injury=26", True),
    ],
)
def test_an_injury_total_above_half_of_toughness_puts_him_out(bob, out):
    assert struck("damage=1", bob, "halves=down")["Bob"]["out"] == out


def test_one_who_has_passed_out_takes_no_shock_test():
    game = struck("damage=30", "t=50")
    assert (game.waiting, game["Bob"]["out"]) == (None, True)


@pytest.mark.parametrize(
    ("edit", "out"), [("injury=50", False), ("injury+=51", True), ("injury=51 out=no", False)]
)
def test_injury_that_the_referee_sets_counts_too(edit, out):
    game = pressing()
    game(f"set Bob {edit}")
    assert game["Bob"]["out"] == out


def test_injury_can_be_set_before_toughness_is_known():
    assert not Game("fight F rules=inquisitor\nadd Ann\nset Ann injury=90")["Ann"]["out"]


@pytest.mark.parametrize(
    ("ann", "bob", "blow", "answers", "waiting"),
    [
        ("", "armour=6 s=70", "attack", "", None),
        ("", "armour=5 s=70", "attack", "", ("Ann", "location")),
        ("", "armour=6 s=60", "attack", "", ("Ann", "damage")),
        ("", "armour=6 armour-head=0 s=70", "attack", "", ("Ann", "location")),
        ("", "armour=6 armour-head=0 s=70", "attack", "location=1", None),
        ("", "armour=3 s=130", "punt", "", None),
        ("", "armour=3 s=120", "punt", "", ("Ann", "damage")),
        ("damage=2d4-d6", "armour=7 s=80", "attack", "", None),
        ("damage=2d4-d6", "armour=6 s=80", "attack", "", ("Ann", "location")),
    ],
)
def test_no_die_is_asked_for_when_armour_is_proof_against_it(ann, bob, blow, answers, waiting):
    game = pressing(ann, bob)
    game(f"Ann {blow} Bob defence=none hit=50 {answers}")
    assert game.waiting == waiting


def test_a_punt_that_rolls_nothing_does_nothing():
    game = struck("damage=d6-3", options="halves=down", answers="damage=3", blow="punt")
    assert "punt" not in notes(game)
    assert game["Bob"]["injury"] == 0


@pytest.mark.parametrize(("ignored", "injury"), [("", 4), ("ignore=armour", 7)])
def test_damage_from_no_weapon_meets_armour_unless_it_says(ignored, injury):
    game = pressing(bob="armour=3")
    game(f"hurt Bob 7 {ignored}")
    assert game["Bob"]["injury"] == injury
