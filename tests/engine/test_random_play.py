"""What holds of any legal play, in every system."""

import random
from contextlib import suppress

import pytest

from combat_es import Changes, Refused
from combat_es.model.events import Declared, Rolled
from combat_es.model.state import State
from projections import View
from projections.export.script import script
from projections.json import step as step_json
from projections.terminal import board, history, why
from projections.text import render
from tests.support.games import MemoryDatabase, memory_log
from tests.support.random_play import RandomPlay, rule_systems

STEPS = 40


@pytest.fixture(params=[(rules, seed) for rules in rule_systems() for seed in range(3)], ids=str)
def play(request):
    return RandomPlay(
        memory_log(MemoryDatabase()), *request.param, common=0.25 * bool(request.param[1])
    )


def standing(fight):
    """The state, less what differs between two logs of the same fight."""
    return {key: value for key, value in fight.state.items() if key not in ("id", "digest", "step")}


def course(step):
    dice = [answer.value for answer in step.used if answer.sides]
    return dice, [(resolved.rule, resolved.outcome) for resolved in step.resolutions]


def rerun(fight):
    return memory_log().run(script([fight.chronicle]))[0].fight


def test_the_state_rebuilt_from_the_store_is_the_live_state(play):
    fight = play.play(STEPS)
    rebuilt = fight.log.fight().chronicle
    assert rebuilt.steps == fight.chronicle.steps
    assert rebuilt.state == fight.chronicle.state == State(rebuilt.steps)


def test_each_undo_gives_exactly_the_earlier_state_and_redo_restores_it(play):
    fight, states = play.fight, []
    for _ in range(STEPS):
        states.append(fight.chronicle.state)
        play.step()
    end = fight.chronicle.state
    for earlier in reversed(states):
        fight.undo()
        assert fight.chronicle.state == earlier
    fight.redo(STEPS)
    assert fight.chronicle.state == end


def test_whole_lines_give_the_same_fight_as_one_answer_at_a_time(play):
    fight = play.play(STEPS)
    again = rerun(fight)
    assert standing(again) == standing(fight)
    assert list(map(course, again.chronicle.steps)) == list(map(course, fight.chronicle.steps))


def test_no_stored_event_ever_changes(play):
    fight, stored = play.fight, []
    for turn in range(STEPS // 2):
        play.step()
        if turn % 3 == 0:
            fight.undo()
        now = list(fight.log.unit_of_work.database.read(fight.id, 0))
        assert now[: len(stored)] == stored
        stored = now
    declared = [entry.event for entry in fight.events() if isinstance(entry.event, Declared)]
    assert len(declared) > len(fight.chronicle.steps)


def test_a_what_if_with_no_real_change_differs_nowhere(play):
    fight = play.play(STEPS)
    revision = fight.whatif(Changes())
    assert (revision.first_difference, revision.stopped, revision.alters_record) == (
        None,
        None,
        False,
    )
    assert fight.verify().ok


def test_an_amended_fight_equals_one_recorded_so_from_the_start(play):
    fight = play.play(STEPS)
    original = fight.chronicle
    rolls = [
        (step, event)
        for step in original.steps
        for event in step.happenings
        if isinstance(event, Rolled)
        and [each.key for each in step.used].count(event.key) == len(event.faces)
    ]
    play.random.shuffle(rolls)
    amended = 0
    for step, roll in rolls:
        if amended == 3:
            break
        faces = ",".join(str(face % roll.sides + 1) for face in roll.faces)
        changes = Changes([f"{step.number}:{roll.key}={faces}"], drop_illegal=True)
        if (revision := fight.whatif(changes)).stopped or not revision.alters_record:
            continue
        fight.amend(revision)
        amended += 1
        assert standing(fight) == standing(rerun(fight)) == standing(fight.log.fight())
        assert fight.verify().ok
        fight.undo()
        assert (fight.chronicle.steps, fight.chronicle.state) == (original.steps, original.state)
    assert amended


def test_every_step_can_be_told_and_explained_in_full(play):
    view = View(play.play(STEPS))
    fight, timeline = view.seen, view.history()
    lines = [*board.lines(view.board()), *history.lines(timeline), *history.audit(view.audit())]
    lines += history.replay(timeline)
    for shown in timeline.steps:
        step = shown.step
        lines += why.lines(view.why(step.number))
        assert step_json.data(shown)["step"] == step.number
        for resolved in step.resolutions:
            sums = (*resolved.sums, *(check.needed for check in resolved.checks))
            cited = {resolved.rule, *(term.rule for total in sums for term in total.terms)}
            assert cited <= fight.book.rules.keys()
            assert (
                not resolved.outcome or f"{resolved.rule}.{resolved.outcome}" in fight.book.phrases
            )
    text = "\n".join(map(render, lines))
    assert [mark for mark in ("{", "#", "(hidden)") if mark in text] == []


def test_the_names_that_are_kept_up_to_date_are_those_of_a_fresh_state():
    chance, fight = random.Random(0), memory_log().start("fight Names rules=freeform")
    for _ in range(300):
        one, other = chance.choices(("Ann", "ann", "Bo", "Cy"), k=2)
        with suppress(Refused):
            line = chance.choice((f"add {one}", f"remove {one}", f"set {one} name={other}", ""))
            fight.record(line) if line else fight.undo()
        kept, fresh = fight.peek().state, fight.chronicle.state
        assert list(kept.names.items()) == list(fresh.names.items())
        assert {n.lower() for n in kept.nameable.values()} == {
            n.lower() for n in fresh.nameable.values()
        }


@pytest.mark.parametrize("book", ["core", "full"])
def test_a_fight_of_defaults_and_rolled_dice_replays_as_it_was_stored(play, book):
    fight = play.fight
    fight.record(f"ruling dice=auto seed=1 book={book}")
    for _ in range(2 * STEPS):
        with suppress(Refused):
            fight.record(play.line() or play.add_line())
            while fight.question:
                fight.answer(play.reply(fight.question))
        if fight.question:
            fight.undo()
    assert fight.verify().drift == ()
    assert standing(rerun(fight)) == standing(fight)
