from collections import Counter

import pytest

from tests.support.games import Game
from tests.wfrp2.duel import duel


def faces(step):
    return [(answer.key, answer.value, answer.source) for answer in step.used]


def test_spare_answers_are_kept_with_the_step():
    step = duel()("Ann attack Bob hit=99 damage=7")
    assert [(answer.key, answer.value) for answer in step.spare] == [("damage", "7")]


def test_a_repeated_key_is_a_queue():
    one, other = duel(bob="w=30"), duel(bob="w=30")
    one("Ann attack Bob hit=1 damage=10,7 fury=1")
    other("Ann attack Bob damage=10 fury=1 damage=7 hit=1")
    assert one["Bob"]["wounds"] == other["Bob"]["wounds"] == 13


def test_an_owned_answer_goes_to_its_owner_first():
    step = duel()("Ann feint Bob Bob.test=11 test=22")
    assert [answer.value for answer in step.used] == ["22", "11"]


def test_each_roll_records_whether_it_was_typed():
    step = duel(options="dice=auto fury=off")("Ann attack Bob hit=10")
    assert [(key, source) for key, _, source in faces(step)] == [
        ("hit", "typed"),
        ("damage", "rolled"),
    ]


def test_the_value_roll_has_the_program_roll_just_that():
    game = duel("ws=100")
    game("Ann attack Bob hit=roll")
    assert (game.last.used[0].source, game.waiting) == ("rolled", ("Ann", "damage"))


def rolled(seed):
    game = Game(f"fight Dice rules=freeform dice=auto {seed}")
    return [faces(game("roll 20d100")) for _ in range(2)]


def test_a_seed_makes_the_programs_dice_repeatable():
    first, second = rolled("seed=7")
    assert [first, second] == rolled("seed=7")
    assert first != second
    assert first not in (rolled("seed=8")[0], rolled("")[0])


def test_the_programs_dice_are_fair():
    game = Game("fight Dice rules=freeform dice=auto seed=1")
    counts = Counter(answer.value for _ in range(3) for answer in game("roll 1000d6").used)
    chi_squared = sum((count - 500) ** 2 / 500 for count in counts.values())
    assert sorted(counts) == list("123456")
    assert chi_squared < 20.5  # the 0.1% point with five degrees of freedom


@pytest.mark.parametrize("tests", ["5", "99,5"])
def test_a_die_that_cannot_matter_may_be_typed_or_left_out(tests):
    game = duel("ws=0")
    game(f"Ann feint Bob test={tests}")
    assert (game.waiting, game.last.used[-1].value) == (None, "5")


@pytest.mark.parametrize("reply", ["99", "99 5"])
def test_so_may_one_among_bare_answers(reply):
    game = duel()
    game("Ann feint Bob")
    assert [answer.value for answer in game.fight.answer(reply).used] == reply.split()
