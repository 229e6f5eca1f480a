import pytest

from combat_es import Refused
from combat_es.model.events import Declared, Rolled
from projections.export.script import script
from tests.support.games import Game
from tests.wfrp2.duel import duel


def test_an_exchange_is_stored_as_far_as_it_goes():
    game = duel(bob="offhand=shield")
    game("Ann attack Bob hit=10")
    assert game.log.fight().state["waiting"] == {"who": "Bob", "key": "defence"}


def test_answers_go_on_in_the_order_asked_or_by_key():
    game = duel(bob="offhand=shield")
    game("Ann attack Bob")
    game.fight.answer("damage=6")
    game.fight.answer("10 p")
    game.fight.answer("99")
    assert (game.waiting, game["Bob"]["wounds"], game.state["step"]) == (None, 6, 4)


def test_going_on_appends_only_the_new_events():
    game = duel()
    game("Ann attack Bob hit=10")
    stored = len(list(game.fight.events()))
    game.fight.answer("6")
    news = [entry.event for entry in game.fight.events()][stored:]
    assert [event.key for event in news if isinstance(event, Rolled)] == ["damage"]
    assert not any(isinstance(event, Declared) for event in news)


def test_half_a_pool_waits_for_the_rest():
    game = duel("qualities=impact")
    game("Ann attack Bob hit=10 damage=7")
    assert game.last.question.count == 1
    game.fight.answer("2")
    assert game["Bob"]["wounds"] == 5


@pytest.mark.parametrize(
    ("reply", "cause"), [("11", "no face 11"), ("5 5", "Nothing asks"), ("", "waiting")]
)
def test_a_bad_answer_leaves_it_waiting(reply, cause):
    game = duel()
    game("Ann attack Bob hit=10")
    digest = game.fight.digest
    with pytest.raises(Refused, match=cause):
        game.fight.answer(reply)
    assert (game.fight.digest, game.waiting) == (digest, ("Ann", "damage"))


def test_back_takes_back_one_answer_at_a_time():
    game = duel(bob="offhand=shield")
    game("Ann attack Bob hit=10 defence=parry defend=99")
    asked = [game.fight.back().question.key for _ in range(3)]
    assert asked == ["defend", "defence", "hit"]
    with pytest.raises(Refused, match="No answer has been given"):
        game.fight.back()


def test_back_is_no_way_to_reroll_the_programs_dice():
    game = duel("a=2 ws=100", "offhand=shield w=99", "dice=auto fury=off")
    game("Ann swift-attack Bob defence=none")
    first = [answer for answer in game.last.used if answer.source == "rolled"]
    game.fight.back()
    game.fight.answer("none")
    assert [answer for answer in game.last.used if answer.source == "rolled"] == first


def test_another_action_is_refused_meanwhile():
    game = duel()
    game("Ann attack Bob hit=10")
    game.refuses("Ann aim", "waiting for Ann's damage")


def test_any_other_line_goes_before_and_it_is_decided_again():
    game = duel()
    game("Ann attack Bob hit=35", "set Ann ws=30")
    assert [step.number for step in game.fight.chronicle.steps][-2:] == [5, 4]
    assert (game.waiting, game.outcomes, game.state["step"]) == (None, ["to-hit.miss"], 4)
    game.fight.undo()
    assert (game.waiting, game["Ann"]["ws"]) == (("Ann", "damage"), 40)


def test_a_ruling_in_the_middle_of_a_roll_applies_to_it():
    game = duel()
    game("Ann attack Bob hit=10 damage=10", "ruling fury=off")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 2)


def test_a_choice_that_has_become_illegal_is_asked_again():
    game = duel(bob="offhand=shield skills=dodge-blow")
    game("Ann attack Bob hit=10 defence=parry", "set Bob offhand=none")
    assert game.last.question.choices == ("dodge", "none")


def test_a_line_that_would_make_it_illegal_is_refused():
    game = duel()
    game("Ann attack Bob hit=10")
    game.refuses("remove Bob", "waiting step 4 illegal")


def test_a_missing_field_refuses_an_exchange_or_makes_it_wait():
    game = Game("fight Sparse rules=wfrp2\nadd Ann initiative=2\nadd Bob initiative=1 t=30\nstart")
    game.refuses("Ann attack Bob hit=10", r"set Ann ws=")
    game("set Ann ws=40 s=30", "Ann attack Bob hit=10 damage=4")
    assert game.waiting == ("Bob", "w")
    game("set Bob w=10")
    assert (game.waiting, game["Bob"]["wounds"]) == (None, 6)


def test_only_a_scripts_last_line_may_wait():
    game = duel()
    digest = game.fight.digest
    with pytest.raises(Refused, match=r"x\.fight, line 2: It needs Ann's damage"):
        game.log.run("Ann aim\nAnn attack Bob hit=10\n\nBob pass", source="x.fight")
    assert game.log.fight().digest == digest
    game.log.run("Ann attack Bob hit=10\nexpect Bob wounds=12\n# the end")
    assert game.log.fight().question.key == "damage"


def test_a_newcomer_who_lacks_a_field_is_told_to_put_it_on_his_line():
    duel().refuses("add Cat init=5", "Give ag= on the `add` line")


def test_a_newcomer_cannot_be_changed_until_he_has_arrived():
    game = duel()
    game("add Cat ag=30")
    game.refuses("set Cat ws=40", "waiting for Cat's init")
    game.refuses("set Dog ws=40", "Unknown fighter")


@pytest.mark.parametrize("line", ["hit=99", "hit=10 damage=7"])
def test_a_script_export_waits_at_the_same_question(line):
    game = duel("fortune=1 qualities=impact")
    game.fight.record(f"Ann attack Bob {line}", ask=True)
    assert Game(script([game.fight.chronicle])).last.question == game.last.question


def test_an_illegal_answer_that_was_held_in_advance_is_asked_again():
    game = duel(bob="offhand=shield")
    game("Ann attack Bob defence=dodge")
    assert game.fight.answer("10").question.key == "defence"


def test_back_takes_back_an_answer_held_in_advance():
    game = duel()
    game("Ann attack Bob damage=3")
    assert game.fight.back().spare == ()


def test_at_a_terminal_the_next_die_takes_a_default():
    game = duel(bob="offhand=weapon fortune=1")
    game.fight.record("Ann attack Bob hit=10 defence=parry defend=99", ask=True)
    game.fight.answer("9", ask=True)
    assert (game["Bob"]["wounds"], game["Bob"]["fortune"]) == (3, 1)


def test_a_bare_word_skips_the_dice_that_the_program_rolls():
    game = duel("a=2 ws=100", "offhand=shield w=99", "dice=auto fury=off")
    game("Ann swift-attack Bob")
    assert game.fight.answer("none none").question is None
