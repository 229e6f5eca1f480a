import pytest

from tests.inquisitor.duel import options_read, pressing

TAKEN = "Ann disarm Bob defence=none hit=40 strength=90"
DROPPED = "Ann disarm Bob defence=none hit=40 strength=35"


def test_the_strength_test_loses_the_margin_of_the_hit():
    game = pressing("high-ground=yes", "s=65")
    game("Ann disarm Bob defence=none hit=45")
    assert game.needed("strength") == [65 - 25]


@pytest.mark.parametrize(
    ("take", "hit", "strength", "outcome"),
    [
        ("after-drop", 40, 30, "held"),
        ("after-drop", 40, 31, "dropped"),
        ("after-drop", 40, 40, "dropped"),
        ("after-drop", 40, 41, "taken"),
        ("always", 40, 30, "held"),
        ("always", 40, 40, "dropped"),
        ("always", 40, 41, "taken"),
    ],
)
def test_a_failure_drops_the_weapon_and_a_lower_hit_takes_it(take, hit, strength, outcome):
    game = pressing(options=f"disarm-take={take}")
    game(f"Ann disarm Bob defence=none hit={hit} strength={strength}")
    bob = game["Bob"]
    assert f"grip.{outcome}" in game.outcomes
    assert (bob["armed"], bob["injury"]) == (outcome == "held", 0)
    assert bob.get("weapon-taken-by") == ("Ann" if outcome == "taken" else None)
    assert "disarm-take" not in options_read(game)


@pytest.mark.parametrize(("take", "armed"), [("after-drop", True), ("always", False)])
def test_whether_a_passed_test_can_lose_the_weapon_goes_by_the_option(take, armed):
    game = pressing(bob="s=80", options=f"disarm-take={take}")
    game("Ann disarm Bob defence=none hit=40 strength=50")
    assert game["Bob"]["armed"] == armed


def test_a_disarm_that_is_stopped_needs_no_strength_test():
    game = pressing()
    game("Ann disarm Bob defence=block hit=50 defend=50")
    assert (game.waiting, game["Bob"]["armed"]) == (None, True)


def test_the_unarmed_cannot_be_disarmed():
    pressing(bob="armed=no").refuses("Ann disarm Bob", "no weapon to lose")


def test_the_unarmed_do_unarmed_damage():
    game = pressing("armed=no damage=2d10")
    question = game("Ann attack Bob defence=none hit=50 location=1").question
    assert (question.key, question.count, question.sides) == ("damage", 1, 6)


def test_a_dropped_weapon_can_be_picked_up():
    game = pressing(bob="actions=1 weapon=Sword")
    game(DROPPED, "Bob pick-up")
    assert (game["Bob"]["armed"], game["Bob"]["weapon"]) == (True, "Sword")


def test_a_weapon_in_the_opponents_hands_cannot():
    game = pressing(bob="actions=1")
    game(TAKEN)
    game.refuses("Bob pick-up", "Ann is holding Bob's weapon")


@pytest.mark.parametrize(
    "lines",
    [
        ["set Ann out=yes", "Bob pick-up"],
        ['Bob pick-up force="she tossed it aside"'],
        ["set Bob armed=yes"],
    ],
)
def test_he_has_it_back_once_she_no_longer_holds_it(lines):
    game = pressing(bob="actions=1")
    game(TAKEN, *lines)
    assert (game["Bob"]["armed"], game["Bob"].get("weapon-taken-by")) == (True, None)


def test_he_may_draw_another_weapon_instead():
    game = pressing(bob="actions=1 weapon=sword knife.reach=1")
    game(TAKEN, "Bob pick-up with=knife")
    assert (game["Bob"]["armed"], game["Bob"]["weapon"]) == (True, "knife")


AXE = "weapon=axe damage=2d10 reach=3 parry-penalty=20 hands=2"


def dice(step):
    return step.question.count, step.question.sides


def test_an_unarmed_taker_has_the_weapon_in_hand():
    game = pressing("armed=no", AXE)
    game(TAKEN)
    ann = game["Ann"]
    assert (ann["armed"], ann["weapon"]) == (True, "axe")
    assert (ann["axe.parry-penalty"], ann["axe.hands"]) == (20, 2)
    assert dice(game("Ann attack Bob defence=none hit=50 location=1")) == (2, 10)
    assert game.needed("hit") == [60 + 10]


@pytest.mark.parametrize(
    ("ann", "bob", "name"),
    [
        ("weapon=sword", AXE, "axe"),
        ("weapon=axe", AXE, "taken-axe"),
        ("", "damage=2d10", "taken-weapon"),
    ],
)
def test_an_armed_taker_keeps_her_own_in_hand_and_may_use_the_other(ann, bob, name):
    game = pressing(f"damage=d4 {ann}", bob)
    game(TAKEN)
    assert dice(game("Ann attack Bob defence=none hit=50 location=1")) == (1, 4)
    game.fight.undo()
    assert dice(game(f"Ann attack Bob with={name} defence=none hit=50 location=1")) == (2, 10)


def test_a_dropped_weapon_arms_nobody():
    game = pressing("armed=no")
    game("Ann disarm Bob defence=none hit=40 strength=35")
    assert (game["Ann"]["armed"], game["Bob"]["armed"]) == (False, False)


@pytest.mark.parametrize("line", ["Ann attack Bob", "Ann initiate Bob"])
def test_the_disarmed_must_draw_a_weapon_before_striking_with_it(line):
    game = pressing("weapon=axe knife.damage=d6+4 armed=no")
    game.refuses(f"{line} with=knife", "no weapon in hand(.|\n)*pick-up with=knife")


def test_setting_a_weapon_puts_it_in_hand():
    game = pressing("weapon=axe knife.damage=d6+2 armed=no")
    game("set Ann weapon=knife", "Ann attack Bob defence=none hit=50 location=20 damage=2")
    assert (game["Ann"]["armed"], game["Bob"]["injury"]) == (True, 4)


def test_the_odds_have_a_disarm_land_on_its_target():
    (case,) = pressing().fight.odds("Ann disarm Bob defence=none").cases
    assert {name: float(each.hit) for name, each in case.prospects.items()} == {"Bob": 0.6}


@pytest.mark.parametrize(("edit", "is_taken"), [("weapon=knife", False), ("ws=50", True)])
def test_a_new_weapon_ends_the_note_of_who_took_the_old(edit, is_taken):
    game = pressing()
    game(TAKEN, f"set Bob {edit}")
    assert bool(game["Bob"].get("weapon-taken-by")) == is_taken
