import pytest

from combat_es import Changes, MovedOn, Refused
from tests.support.games import Game
from tests.wfrp2.duel import duel


@pytest.fixture
def game():
    game = duel(bob="offhand=weapon")
    game("Ann attack Bob hit=10 defence=parry defend=90 damage=4", "Bob attack Ann hit=10 damage=3")
    return game


def test_correcting_an_attack_roll_keeps_the_defenders_parry(game):
    game.fight.amend(game.fight.whatif("4:hit=8"), reason="misread")
    steps = game.log.fight().chronicle.steps
    assert [answer.value for answer in steps[4].used] == ["8", "parry", "90", "4"]
    assert ([step.number for step in steps], game["Bob"]["location"]) == (
        [0, 1, 2, 3, 4, 5],
        "body",
    )


def test_a_die_that_was_set_aside_comes_back_with_its_blow(game):
    game.fight.amend(game.fight.whatif("4:hit=99"))
    assert game["Bob"]["wounds"] == 12
    game.fight.amend(game.fight.whatif("4:hit=10"))
    assert game["Bob"]["wounds"] == 8


def test_one_undo_takes_it_back_and_the_next_goes_further(game):
    before = game.fight.chronicle.steps
    game.fight.amend(game.fight.whatif(Changes(["2:t=50"], insert=[(4, "Ann aim")])))
    game.fight.undo()
    assert game.fight.chronicle.steps == before
    game.fight.undo()
    assert game.fight.chronicle.steps == before[:-1]


@pytest.mark.parametrize(
    ("change", "cause"), [("5:damage=10", "5:fury="), ("4:hit=10", "changes nothing")]
)
def test_a_refused_amendment_leaves_the_digest(game, change, cause):
    digest = game.fight.digest
    with pytest.raises(Refused, match=cause):
        game.fight.amend(game.fight.whatif(change))
    assert game.log.fight().digest == digest


def test_a_preview_cannot_be_stored_once_the_fight_has_moved_on(game):
    revision = game.fight.whatif("4:hit=99")
    game.log.fight().record("Bob pass")
    with pytest.raises(MovedOn):
        game.fight.amend(revision)


def test_amending_a_die_back_takes_away_the_passes_that_it_needed():
    game = Game.fixture("gertrude")
    original = game.fight.chronicle
    game.fight.amend(game.fight.whatif("7:init=1"))
    assert [step.text for step in game.fight.chronicle.steps[8:-1]] == ["Gertrude pass"]
    assert not game.fight.whatif(Changes()).alters_record
    game.fight.amend(game.fight.whatif("7:init=9"))
    assert [step.number for step in game.fight.chronicle.steps] == list(range(9))
    assert game.fight.chronicle.state == original.state


@pytest.mark.parametrize(
    "lines",
    [[], ["note later"], ["set Gertrude wounds=3", "Sergeant aim"], ["Gertrude aim force=hurry"]],
)
def test_a_pass_that_play_has_gone_on_from_stands(lines):
    game = Game.fixture("gertrude")
    game.fight.amend(game.fight.whatif("7:init=1"))
    game.fight.rewind(9)
    for line in lines:
        game(line)
    revision = game.fight.whatif(Changes())
    assert (revision.first_difference, revision.alters_record) == (None, False)


def test_answering_a_waiting_step_leaves_an_earlier_amendment_to_undo():
    game = duel()
    game("set Ann wounds=5", "Ann attack Bob")
    game.fight.amend(game.fight.whatif(Changes(drop=[4])))
    game.fight.answer("99")
    game.fight.undo(2)
    assert (game.state["step"], game["Ann"]["wounds"]) == (4, 5)


@pytest.mark.parametrize(("tail", "secret"), [("", True), (" secret=no", False)])
def test_a_replaced_secret_stays_one_unless_the_line_says_so(tail, secret):
    game = duel()
    game("note poison secret=yes")
    revision = game.fight.whatif(Changes(replace=[(4, f"note venom{tail}")]))
    assert revision.after.steps[-1].line.secret is secret


def test_a_fighters_name_stands_for_the_step_that_added_him():
    game = duel(more="add Rat count=2 initiative=1 w=3")
    game("set Bob name=Robert")
    after = game.fight.whatif(Changes(["rob.w=20", "Rat 2.w=4"])).after.summary()["fighters"]
    assert [sheet["wounds"] for sheet in after.values()] == [12, 20, 3, 4]


@pytest.mark.parametrize("owner", ["Dr. No", '"Dr. No"', "dr. n", "3:Dr. No"])
def test_a_name_may_have_a_full_stop_in_it(owner):
    game = duel(more='add "Dr. No" initiative=1 t=30')
    revision = game.fight.whatif([f"{owner}.damage=sb+3", f"{owner}.t=50", f"{owner}.bow.damage=2"])
    sheet = revision.after.summary()["fighters"]["Dr. No"]
    assert (sheet["damage"], sheet["t"], sheet["bow.damage"]) == ("sb+3", 50, 2)
