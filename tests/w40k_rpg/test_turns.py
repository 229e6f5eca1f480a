import pytest

from tests.support.games import Game
from tests.w40k_rpg.skirmish import add, melee, skirmish


def test_initiative_is_a_d10_plus_the_agility_bonus_and_ties_go_by_agility():
    game = Game("fight Test rules=w40k-rpg")
    game(add("Ana", "ag=39"), add("Ork", "ag=41"), "start init=6,5")
    assert (game["Ana"]["initiative"], game["Ork"]["initiative"]) == (9, 9)
    assert game.state["turn"] == "Ork"


def test_a_late_arrival_rolls_at_once_and_slots_in():
    game = skirmish(Ork="initiative=2")
    game("Ana pass", add("Grot", "init=3"))
    assert (game["Grot"]["initiative"], game.state["turn"]) == (8, "Grot")


def test_the_surprised_lose_their_first_turn_and_are_easy_to_hit_until_then():
    game = melee(Ork="surprised=yes")
    game("Ana attack Ork hit=5 damage=1")
    assert (game.needed("hit"), game.waiting) == ([70], None)
    game("Ana pass", "Ana attack Ork hit=80")
    assert (game.state["round"], game.needed("hit")) == (2, [40])


@pytest.mark.parametrize(("book", "asked"), [("core", None), ("full", ("Ork", "pinning"))])
def test_a_turn_lost_to_surprise_has_a_test_against_pinning_only_by_the_full_book(book, asked):
    game = skirmish(Ork="surprised=yes pinned=yes")
    game(f"ruling book={book}", "Ana pass")
    assert (game.waiting, game["Ork"]["pinned"]) == (asked, True)


@pytest.mark.parametrize("second", ["attack Ork", "shoot Ork"])
@pytest.mark.parametrize("first", ["attack Ork", "shoot Ork"])
def test_a_turn_has_one_attack(first, second):
    game = melee()
    game(f"Ana {first} hit=80")
    game.refuses(f"Ana {second}", "already struck or shot")


@pytest.mark.parametrize(
    ("edition", "line", "left"),
    [
        ("first", "shoot Ork hit=80", 1),
        ("first", "shoot Ork mode=semi hit=80", 0),
        ("first", "shoot Ork mode=full hit=80", 0),
        ("only-war", "shoot Ork mode=semi hit=80", 1),
        ("only-war", "shoot Ork mode=full hit=80", 1),
        ("only-war", "suppress Ork pinning=1 hit=80", 0),
        ("first", "overwatch", 0),
        ("first", "aim", 1),
        ("first", "take-cover ap=2", 1),
        ("first", "aid Ork", 1),
        ("first", 'touch Ork "a slap"', 1),
        ("first", 'other "reloads"', 1),
        ("first", 'other "reloads" cost=full', 0),
    ],
)
def test_each_action_has_its_cost(edition, line, left):
    game = skirmish(f"edition={edition} apart=nearby")
    game(f"Ana {line}")
    assert (game["Ana"]["half-actions"], game.waiting) == (left, None)


def test_force_lets_a_line_through_out_of_turn_and_does_not_move_the_turn():
    game = skirmish()
    game.refuses("Ork close-on Ana", "Ana is due")
    game('Ork close-on Ana force="a trap"')
    assert (game["Ork"]["ranges.Ana"], game.state["turn"]) == ("nearby", "Ana")


@pytest.mark.parametrize("line", ["pass", "aim", "back-off"])
def test_mod_is_refused_where_there_is_no_test(line):
    skirmish().refuses(f"Ana {line} mod=10", "no test for mod=")
