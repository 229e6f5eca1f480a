"""Break tests and rallying. The mob is seven Boyz at Ld 7, and a Nob at Ld 8."""

import pytest

from tests.support.games import Game


def mob(options=""):
    return Game(f"""
        fight Mob rules=w40k2 {options}
        add Boy count=7 side=orks squad=mob t=4 ld=7
        add Nob side=orks squad=mob t=4 ld=8
        add Grot count=2 side=orks squad=runts t=3 ld=5
        add Ann side=blue bs=4 ld=9 gear=boltgun
    """)


def broken(game):
    return sum(each["broken"] for each in game.state["fighters"].values())


@pytest.mark.parametrize(("dice", "count"), [("4,4", 0), ("4,5", 8), ("4,5 mod=1", 0)])
def test_a_squad_tests_once_on_its_highest_leadership(dice, count):
    game = mob()
    game(f"test mob ld test={dice}")
    assert (game.waiting, broken(game), game["Boy 3"]["succeeded"]) == (None, count, not count)


def test_a_dead_leader_does_not_count():
    game = mob()
    game("hurt Nob 1", "test mob ld test=4,4")
    assert broken(game) == 7


def test_a_side_tests_squad_by_squad():
    game = mob()
    game("test orks ld test=3,3,3,3")
    assert (game.needed("test"), broken(game)) == ([8, 5], 2)


def test_with_a_condition_it_is_no_break_test():
    game = mob()
    game("test runts ld fail=afraid test=6,6")
    assert (broken(game), game.state["conditions"]["Grot 2"]) == (0, {"afraid": None})


@pytest.mark.parametrize(("options", "due_at"), [("", 2), ("break-at=over-quarter", 3)])
def test_the_loss_that_calls_for_a_test_says_so(options, due_at):
    game = mob(options)
    for number in range(1, 5):
        game(f'Ann shoot "Boy {number}" hit=6 wound=6 force=x')
        assert ("break-test.due" in game.outcomes) is (number == due_at)


def test_losses_are_counted_round_by_round():
    game = mob()
    game('hurt "Boy 1" 1', "round", 'hurt "Boy 2" 1')
    assert "break-test.due" not in game.outcomes
    game('hurt "Boy 3" 1')
    assert "break-test.due" in game.outcomes


def test_a_broken_squad_flees_and_may_rally_next_round():
    game = mob()
    game("test mob ld test=6,6", "mob fall-back distance=3,4", "test mob ld test=1,1")
    assert (game["Nob"]["moved"], broken(game)) == (7, 8)
    game("round", "test mob ld test=4,4")
    assert broken(game) == 0


@pytest.mark.parametrize(("killed", "is_broken"), [(6, False), (7, True)])
def test_too_few_cannot_rally(killed, is_broken):
    game = mob()
    game("set mob broken=yes", *(f'hurt "Boy {n + 1}" 1' for n in range(killed)))
    game("test mob ld test=1,1")
    assert game["Nob"]["broken"] is is_broken


@pytest.mark.parametrize(
    ("t", "roll", "passed"), [(3, 3, True), (3, 4, False), (7, 5, True), (7, 6, False)]
)
def test_any_other_test_is_on_a_d6_and_a_6_fails(t, roll, passed):
    game = mob()
    game(f"set Nob t={t}", f"test Nob t test={roll}")
    assert (game["Nob"]["succeeded"], broken(game)) == (passed, 0)


def test_a_failed_test_rallies_nobody():
    game = mob()
    game("set mob broken=yes", "test mob ld test=4,5")
    assert broken(game) == 8


def test_a_quarter_is_rounded_up():
    game = Game("fight Five rules=w40k2\nadd Boy count=5 squad=mob t=4 ld=7")
    for number, is_due in ((1, False), (2, True)):
        game(f'hurt "Boy {number}" 1')
        assert ("break-test.due" in game.outcomes) is is_due


def test_a_broken_squad_is_due_no_break_test():
    game = mob()
    game("set mob broken=yes", 'hurt "Boy 1" 1', 'hurt "Boy 2" 1')
    assert "break-test.due" not in game.outcomes


@pytest.mark.parametrize("field", ["ld", "t"])
def test_tests_are_on_six_sided_dice(field):
    game = mob()
    game(f"test Nob {field}")
    assert game.last.question.sides == 6


def test_a_wound_that_does_not_kill_is_no_loss():
    game = mob()
    game("hurt Boy 1,Boy 2 1", "test mob ld test=1,1", "set Nob wounds=2")
    assert "break-test.due" not in game.outcomes


@pytest.mark.parametrize(
    ("fields", "is_due"), [("squad=mob ld=7", True), ("squad=mob", False), ("ld=7", False)]
)
def test_a_break_test_is_due_only_with_a_squad_and_leadership(fields, is_due):
    game = Game(f"fight Two rules=w40k2\nadd Boy count=2 side=orks {fields}\nhurt Boy 1 1")
    assert ("break-test.due" in game.outcomes) is is_due


@pytest.mark.parametrize(("who", "name"), [("runts", "runts"), ("Grot 1", "Grot 1")])
def test_the_result_names_the_squad_or_the_one_model_that_tested(who, name):
    game = mob()
    game(f"test {who} ld test=6,6")
    assert f"{name} is broken" in game.told


def test_a_squad_that_is_wiped_out_is_let_off_its_test():
    game = Game("fight Two rules=w40k2\nadd Boy count=2 side=orks squad=mob ld=7\nhurt mob 1")
    assert [each for each in game.outcomes if each.startswith("break-test.")] == [
        *("break-test.due", "break-test.nobody-left")
    ]
