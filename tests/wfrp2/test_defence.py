import pytest

from tests.wfrp2.duel import duel


def offered(game):
    return game.last.question.choices if game.waiting == ("Bob", "defence") else ()


@pytest.mark.parametrize(
    ("bob", "line", "choices"),
    [
        ("", "attack Bob", ()),
        ("offhand=weapon", "attack Bob", ("parry", "none")),
        ("parrying=yes", "attack Bob", ("parry", "none")),
        ("skills=dodge-blow", "attack Bob", ("dodge", "none")),
        ("skills=dodge-blow offhand=shield", "attack Bob", ("parry", "dodge", "none")),
        ("skills=dodge-blow offhand=shield", "shoot Bob", ()),
        ("skills=dodge-blow offhand=shield", "attack Bob unaware=yes", ()),
        ("skills=dodge-blow offhand=shield stunned=yes", "attack Bob", ()),
    ],
)
def test_only_the_defences_that_he_has_are_offered(bob, line, choices):
    game = duel(bob=bob)
    game(f"Ann {line} hit=10")
    assert offered(game) == choices


def test_nothing_is_asked_after_a_miss():
    game = duel(bob="offhand=shield")
    game("Ann attack Bob hit=90")
    assert game.waiting is None


@pytest.mark.parametrize(
    ("ann", "bob", "options", "defence", "needed"),
    [
        ("", "offhand=weapon", "", "parry", 40),
        ("", "offhand=shield", "", "parry", 50),
        ("", "offhand=weapon qualities=defensive", "", "parry", 50),
        ("", "offhand=weapon guarded=yes", "", "parry", 50),
        ("", "offhand=weapon", "offhand-parry=-20", "parry", 20),
        ("", "offhand=weapon parrying=yes", "offhand-parry=-20", "parry", 40),
        ("qualities=fast", "offhand=weapon", "", "parry", 30),
        ("qualities=slow", "offhand=weapon", "", "parry", 50),
        ("", "skills=dodge-blow offhand=shield", "", "dodge", 30),
        ("", "skills=dodge-blow guarded=yes", "", "dodge", 40),
        ("qualities=fast", "skills=dodge-blow", "", "dodge", 20),
    ],
)
def test_the_number_needed_to_defend(ann, bob, options, defence, needed):
    game = duel(ann, bob, options)
    game(f"Ann attack Bob hit=10 defence={defence}")
    assert game.needed("defend") == [needed]


@pytest.mark.parametrize(("roll", "wounds"), [(40, 12), (41, 7)])
def test_a_parry_stops_the_blow_and_a_failed_one_allows_no_dodge(roll, wounds):
    game = duel(bob="offhand=weapon skills=dodge-blow")
    game(f"Ann attack Bob hit=10 defence=parry defend={roll} damage=5")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, wounds)


def test_there_is_one_parry_and_one_dodge_a_round():
    game = duel(ann="a=3", bob="offhand=weapon parrying=yes skills=dodge-blow")
    game("Ann swift-attack Bob hit=10,10 defence=parry defend=1")
    assert offered(game) == ("dodge", "none")
    game.fight.answer("defence=dodge defend=1 hit=10")
    assert game.waiting == ("Ann", "damage")
    game.fight.answer("1")
    game("Bob pass", "Ann attack Bob hit=10")
    assert offered(game) == ("parry", "dodge", "none")


def test_declining_to_defend_keeps_the_parry():
    game = duel(ann="a=2", bob="parrying=yes")
    game("Ann swift-attack Bob hit=10,10 defence=none damage=1")
    assert offered(game) == ("parry", "none")


def test_a_defence_that_he_lacks_is_refused():
    duel(bob="offhand=shield").refuses("Ann attack Bob hit=10 defence=dodge", "parry or none")


def test_one_who_attacked_all_out_has_no_defence_until_his_next_turn():
    game = duel(bob="offhand=shield")
    game("Ann pass", "Bob all-out-attack Ann hit=99", "Ann attack Bob hit=10 damage=1")
    assert game["Bob"]["wounds"] == 11
    game("Bob pass", "Ann attack Bob hit=10")
    assert offered(game) == ("parry", "none")


@pytest.mark.parametrize(
    ("action", "field"),
    [
        ("parrying-stance", "parrying"),
        ("defensive-stance", "defensive"),
        ("guarded-attack Bob hit=99", "guarded"),
        ("run", "running"),
    ],
)
def test_a_stance_holds_until_the_next_turn_begins(action, field):
    game = duel()
    game(f"Ann {action}", "Bob pass")
    assert (game.state["turn"], game["Ann"][field]) == ("Ann", True)
    game("Ann pass")
    assert game["Ann"][field] is False


def test_a_blow_that_is_not_met_lands():
    game = duel(bob="offhand=shield")
    game("Ann attack Bob hit=10 defence=none damage=5")
    assert game["Bob"]["wounds"] == 7


def test_a_blow_lands_on_one_too_stunned_to_parry():
    game = duel(bob="offhand=shield stunned=yes")
    game("Ann attack Bob hit=10 damage=5")
    assert game["Bob"]["wounds"] == 7


@pytest.mark.parametrize("quality", ["fast", "slow"])
def test_bare_hands_have_none_of_the_carried_weapons_speed(quality):
    game = duel(f"weapon=spear qualities={quality}", "offhand=weapon")
    game("Ann attack Bob with=unarmed hit=20 defence=parry")
    assert game.needed("defend") == [40]


def test_bare_hands_are_no_defensive_weapon():
    game = duel(bob="weapon=unarmed qualities=defensive offhand=weapon")
    game("Ann attack Bob hit=20 defence=parry")
    assert game.needed("defend") == [40]
