import pytest

from tests.wfrp2.duel import duel


@pytest.mark.parametrize(("roll", "wounds"), [(40, 7), (41, 12)])
def test_a_hit_is_at_or_under_weapon_skill(roll, wounds):
    game = duel()
    game(f"Ann attack Bob hit={roll} damage=5")
    assert game["Bob"]["wounds"] == wounds


def test_no_roll_is_automatic():
    game = duel(ann="ws=100", bob="ws=1")
    game("Ann attack Bob hit=00 damage=5", "Bob attack Ann hit=2 damage=5")
    assert (game["Bob"]["wounds"], game["Ann"]["wounds"]) == (7, 12)


def test_a_roll_that_cannot_hit_is_not_asked_for():
    game = duel()
    game("Ann attack Bob mod=-40")
    assert (game.waiting, game.outcomes) == (None, ["to-hit.miss"])


@pytest.mark.parametrize(
    ("line", "bob", "needed"),
    [
        ("attack Bob", "", 40),
        ("charge Bob", "", 50),
        ("all-out-attack Bob", "", 60),
        ("guarded-attack Bob", "", 30),
        ("attack Bob unaware=yes", "", 70),
        ("attack Bob outnumber=2", "", 50),
        ("attack Bob outnumber=3", "", 60),
        ("attack Bob outnumber=5", "", 60),
        ("attack Bob mod=-15", "", 25),
        ("attack Bob", "stunned=yes", 60),
        ("attack Bob", "prone=yes", 50),
        ("attack Bob", "running=yes", 60),
        ("attack Bob", "defensive=yes", 20),
        ("attack Bob", "offhand=shield", 40),
        ("shoot Bob", "", 30),
        ("shoot Bob", "prone=yes", 30),
        ("shoot Bob range=long", "", 10),
        ("shoot Bob into-melee=yes", "", 10),
        ("shoot Bob unaware=yes", "", 60),
        ("shoot Bob", "offhand=shield", 20),
        ("shoot Bob", "running=yes", 10),
        ("shoot Bob", "defensive=yes", 30),
    ],
)
def test_modifiers_to_hit(line, bob, needed):
    game = duel(bob=bob)
    game(f"Ann {line}")
    assert game.needed("hit") == [needed]


@pytest.mark.parametrize(
    ("roll", "location"),
    [
        (10, "head"),
        (51, "head"),
        (61, "right-arm"),
        (53, "right-arm"),
        (63, "left-arm"),
        (55, "left-arm"),
        (65, "body"),
        (8, "body"),
        (18, "right-leg"),
        (9, "right-leg"),
        (19, "left-leg"),
        (100, "left-leg"),
    ],
)
def test_the_swapped_digits_give_the_location(roll, location):
    game = duel(ann="ws=100")
    game(f"Ann attack Bob hit={roll} damage=1")
    assert game["Bob"]["location"] == location


@pytest.mark.parametrize(("then", "needed"), [("attack", 50), ("shoot", 40)])
def test_aim_helps_the_standard_attack_that_follows(then, needed):
    game = duel()
    game("Ann aim", f"Ann {then} Bob")
    assert game.needed("hit") == [needed]


def test_aim_lasts_into_the_next_turn_but_not_past_another_action():
    game = duel()
    game("Ann move", "Ann aim", "Bob pass", "Ann attack Bob hit=99")
    assert game.needed("hit") == [50]
    game("Ann aim", "Bob pass", "Ann move", "Ann attack Bob")
    assert game.needed("hit") == [40]


def test_aim_does_not_help_a_charge():
    game = duel()
    game("Ann aim", "Bob pass", "Ann charge Bob")
    assert game.needed("hit") == [50]


def test_a_helpless_target_is_hit_without_a_roll_for_an_extra_die():
    game = duel(bob="helpless=yes offhand=shield armour-head=1")
    game("Ann attack Bob location=head damage=3,4")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 12 - (3 + 4 - 1))


def test_a_swift_attack_makes_one_blow_for_each_attack():
    game = duel(ann="a=3")
    game("Ann swift-attack Bob hit=10,90,20 damage=2,3")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 7)


def test_a_swift_attack_stops_when_its_target_falls():
    game = duel(ann="a=2", bob="w=1")
    game("Ann swift-attack Bob hit=10 damage=9 critical=1")
    assert (game.waiting, game["Bob"]["out"]) == (None, True)


def test_a_free_attack_is_out_of_turn_and_costs_nothing():
    game = duel()
    game("Ann move", "Bob free-attack Ann hit=10 damage=4")
    assert (game["Ann"]["wounds"], game.state["turn"], game["Ann"]["half-actions"]) == (8, "Ann", 1)


def test_a_helpless_target_is_shot_without_a_roll_for_an_extra_die():
    game = duel(bob="helpless=yes")
    game("Ann shoot Bob damage=3,4 location=head")
    assert (game["Bob"]["wounds"], game["Bob"]["location"]) == (5, "head")


def test_a_free_attack_out_of_turn_neither_gains_by_an_aim_nor_spoils_it():
    game = duel()
    game("Ann reload", "Ann aim", "Ann free-attack Bob hit=99")
    assert game.needed("hit") == [40]
    game("Bob pass", "Ann attack Bob")
    assert game.needed("hit") == [50]


def test_a_table_may_correct_the_bonus_against_the_prone():
    game = duel(bob="prone=yes", options="prone-bonus=20")
    game("Ann attack Bob")
    assert game.needed("hit") == [60]
