import pytest

from combat_es.model.defences import defences_left
from tests.clock.fights import id_of, wfrp

BLOW = "Bob attack Ann force=x hit=10 defence=parry defend=99 damage=6"


@pytest.mark.parametrize(
    ("mod", "hit", "defend", "lost"),
    [
        ("defend.mod=10", 40, 60, 5),
        ("damage.mod=2", 40, 50, 7),
        ("Ann.mod=-10", 40, 40, 5),
        ("Bob.mod=5", 45, 50, 5),
        ("Ann.defend.mod=1 hit.mod=2", 42, 51, 5),
    ],
)
def test_a_one_off_reaches_only_its_own_rolls(mod, hit, defend, lost):
    game = wfrp(f"{BLOW} {mod}")
    assert (game.needed("hit"), game.needed("defend")) == ([hit], [defend])
    assert game["Ann"]["wounds"] == 10 - lost


def test_one_that_changed_nothing_says_so():
    assert wfrp(f"{BLOW} Cat.mod=5").last.warnings == ["Cat.mod= changed no roll in this step."]


def test_one_can_be_tried_afterwards():
    after = wfrp(BLOW).fight.whatif("5:defend.mod=49").after
    assert after.summary()["fighters"]["Ann"]["wounds"] == 10


@pytest.mark.parametrize(
    ("mod", "cause"), [("luck.mod=1", "Unknown roll or fighter"), ("defence.mod=1", "is a choice")]
)
def test_a_bad_one_is_refused(mod, cause):
    wfrp().refuses(f"{BLOW} {mod}", cause)


def test_a_choice_carries_what_each_option_needs():
    game = wfrp("set Ann skills=dodge-blow", "Bob attack Ann force=x hit=10 defend.mod=5")
    needs = game.last.question.needs
    assert {choice: total.total for choice, total in needs.items()} == {"parry": 55, "dodge": 35}


def test_an_offer_to_reroll_carries_what_failed():
    failed = wfrp("set Ann fortune=1", "Ann attack Bob hit=47 fortune=later").last.question.failed
    assert (failed.key, failed.rolls, failed.margin) == ("hit", (47,), 7)


@pytest.mark.parametrize(("agility", "choice"), [(49, "parry"), (51, "dodge")])
def test_an_auto_fighter_takes_the_likeliest_defence_and_the_program_rolls_it(agility, choice):
    game = wfrp(f"set Ann auto=yes skills=dodge-blow ag={agility}")
    step = game("Bob attack Ann force=x hit=10 damage=1")
    given = {answer.key: (answer.value, answer.source) for answer in step.used}
    assert (given["defence"][0], given["defend"][1], game.waiting) == (choice, "rolled", None)


def test_what_is_typed_for_an_auto_fighter_wins_and_others_are_still_asked():
    game = wfrp("set Ann auto=yes", "Bob attack Ann force=x hit=10 defence=none")
    assert game.waiting == ("Bob", "damage")


def test_the_defences_left_follow_use_conditions_and_the_round():
    game = wfrp("set Ann skills=dodge-blow")

    def left():
        fight = game.fight.chronicle
        return defences_left(fight.book, fight.state, id_of(game, "Ann"))

    game("next", "Bob attack Ann hit=10 defence=parry defend=1")
    assert left() == ["dodge"]
    game("next", "next")
    assert left() == ["parry", "dodge"]
    game("condition Ann stunned")
    assert left() == []


def test_going_back_never_rerolls_an_auto_fighters_die():
    game = wfrp("set Ann auto=yes", "Bob attack Ann force=x hit=10 Ann.mod=-49", options="seed=1")
    rolled = [answer for answer in game.last.used if answer.source == "rolled"]
    game.fight.back()
    assert game.waiting == ("Bob", "hit")
    assert [answer for answer in game.last.answers if answer.source == "rolled"] == rolled != []
