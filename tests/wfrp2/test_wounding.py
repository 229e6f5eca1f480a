import pytest

from tests.wfrp2.duel import duel


@pytest.mark.parametrize(
    ("ann", "bob", "dice", "lost"),
    [
        ("", "", "6", 6),
        ("s=49", "", "6", 7),
        ("", "t=50", "6", 4),
        ("damage=sb-3", "", "6", 3),
        ("damage=SB+1", "", "6", 7),
        ("damage=4 s=90", "", "6", 7),
        ("", "armour=2", "6", 4),
        ("", "armour-head=2", "6", 4),
        ("", "armour-body=2", "6", 6),
        ("", "armour=9", "6", 0),
        ("weapon=unarmed", "", "9", 5),
        ("weapon=unarmed", "armour=2", "9", 1),
        ("qualities=armour-piercing", "armour=2", "6", 5),
        ("qualities=armour-piercing", "", "6", 6),
        ("qualities=impact", "", "2,7", 7),
    ],
)
def test_wounds_lost_to_a_hit_on_the_head(ann, bob, dice, lost):
    game = duel(ann, bob)
    game(f"Ann attack Bob hit=10 damage={dice}")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 12 - lost)


@pytest.mark.parametrize(
    ("options", "dice", "lost"),
    [
        ("", "damage=10 fury=41", 10),
        ("", "damage=10,3 fury=40", 13),
        ("", "damage=0,10,10,1 fury=40", 31),
        ("fury=off", "damage=10", 10),
    ],
)
def test_fury_is_tested_once_and_goes_on_with_each_ten(options, dice, lost):
    game = duel(bob="w=40", options=options)
    game(f"Ann attack Bob hit=10 {dice}")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 40 - lost)


def test_fury_is_tested_with_the_attacks_modifiers():
    game = duel()
    game("Ann charge Bob hit=10 damage=10")
    assert game.needed("fury") == [50]


def test_losing_exactly_the_last_wound_is_no_critical():
    game = duel(bob="w=5")
    game("Ann attack Bob hit=10 damage=5")
    assert (game.waiting, game["Bob"]["wounds"], game["Bob"]["critical"]) == (None, 0, 0)


CHART = """
    5  7  9 10 10 10 10 10 10 10 / 5  6  8  9 10 10 10 10 10 10 / 4  6  8  9  9 10 10 10 10 10 /
    4  5  7  8  9  9 10 10 10 10 / 3  5  7  8  8  9  9 10 10 10 / 3  4  6  7  8  8  9  9 10 10 /
    2  4  6  7  7  8  8  9  9 10 / 2  3  5  6  7  7  8  8  9  9 / 1  3  5  6  6  7  7  8  8  9 /
    1  2  4  5  6  6  7  7  8  8
"""


@pytest.mark.parametrize(("row", "effects"), list(enumerate(CHART.split("/"))))
def test_the_critical_chart(row, effects):
    game = duel(bob="wounds=0", options="fury=off")
    for value, effect in enumerate(map(int, effects.split()), 1):
        for roll in (row * 10 + 1, row * 10 + 10):
            game(f"Ann attack Bob hit=10 damage={value} critical={roll}")
            assert (game["Bob"]["critical"], game["Bob"]["out"]) == (effect, effect >= 9)
            game.fight.undo()


@pytest.mark.parametrize(("ann", "damage", "effect"), [("qualities=precise", 1, 2), ("s=99", 9, 8)])
def test_precise_adds_one_and_the_value_stops_at_ten(ann, damage, effect):
    game = duel(ann, "wounds=0")
    game(f"Ann attack Bob hit=10 damage={damage} critical=100")
    assert game["Bob"]["critical"] == effect


@pytest.mark.parametrize(("kills_at", "out"), [(5, True), (6, False)])
def test_sudden_death_kills_at_a_lower_effect(kills_at, out):
    game = duel(bob="wounds=0", options=f"kills-at={kills_at}")
    game("Ann attack Bob hit=10 damage=1 critical=1")
    assert game["Bob"]["out"] is out


def test_fate_leaves_him_out_but_alive():
    game = duel(bob="wounds=0 fate=2")
    game("Ann attack Bob hit=10 damage=9 critical=1")
    assert (game["Bob"]["fate"], game["Bob"]["out"]) == (1, True)
    assert game.outcomes[-2:] == ["critical.deadly", "fate.spent"]


def test_the_critical_value_is_the_damage_beyond_the_wounds_left():
    game = duel(bob="wounds=3")
    game("Ann attack Bob hit=10 damage=5 critical=45")
    assert (game["Bob"]["critical"], game["Bob"]["wounds"]) == (5, 0)
    assert "Bob loses 3 wounds" in game.told


def test_a_weapons_qualities_do_not_help_a_fist():
    game = duel("qualities=impact,precise,armour-piercing", "wounds=0 armour=1")
    game("Ann attack Bob with=unarmed hit=10 damage=7 critical=100")
    assert (game.waiting, game["Bob"]["critical"]) == (None, 1)


@pytest.mark.parametrize(
    ("bob", "fury", "is_asked"),
    [
        ("armour=10", "off", False),
        ("armour=9", "off", True),
        ("armour=10", "everyone", True),
        ("armour=19 helpless=yes", "off", True),
        ("armour=20 helpless=yes", "off", False),
    ],
)
def test_damage_is_asked_for_only_if_it_could_hurt(bob, fury, is_asked):
    game = duel(bob=bob, options=f"fury={fury}")
    game("Ann attack Bob hit=1")
    assert (game.waiting is not None) == is_asked


def test_the_die_typed_for_a_harmless_blow_does_not_go_to_the_next():
    game = duel("a=2", "armour-head=10", "fury=off")
    game("Ann swift-attack Bob hit=1,6 damage=9,2")
    assert game["Bob"]["wounds"] == 10


def test_the_fury_die_is_asked_for_as_such():
    question = duel()("Ann attack Bob hit=1 damage=10 fury=15").question
    assert (question.key, question.scope) == ("damage", "Ulric's Fury")


def test_the_working_says_why_fewer_wounds_were_lost_than_the_damage():
    game = duel(bob="wounds=2")
    game("Ann attack Bob hit=1 damage=5")
    assert "wounds lost 2 = damage 5 - beyond the wounds left 3" in game.told


@pytest.mark.parametrize(
    ("armour", "options", "asked"),
    [(9, "fury=off", True), (10, "fury=off", False), (10, "", True)],
)
def test_damage_is_asked_for_while_any_roll_could_hurt(armour, options, asked):
    game = duel(bob=f"armour={armour}", options=options)
    game("Ann attack Bob hit=10")
    assert game.waiting == (("Ann", "damage") if asked else None)


def test_the_wounds_that_are_said_to_be_lost_are_those_lost():
    game = duel()
    game("Ann attack Bob hit=10 damage=5")
    assert "Bob loses 5 wounds" in game.told


def test_a_table_may_correct_what_precise_adds():
    game = duel("qualities=precise", "wounds=0", "precise-bonus=2")
    game("Ann attack Bob hit=10 damage=1 critical=95")
    assert game["Bob"]["critical"] == 4
