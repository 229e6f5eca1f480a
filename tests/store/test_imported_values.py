"""A valid hash chain over wrong values is refused, and whatever was really played is not."""

import gc
from pathlib import Path

import pytest

from combat_es import Changes, Refused
from combat_es.api.transfer import export_lines, import_fights
from combat_es.model.fold import Fold
from tests.store.support import forged
from tests.support.games import Game, memory_log
from tests.support.random_play import RandomPlay, rule_systems

DUEL = """
fight Duel rules=wfrp2
add Ann like=sellsword side=blue initiative=50
add Bo like=brute side=red initiative=10
set Ann ws=40
start
Ann attack Bo hit=99
set Bo wounds=3
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def export_of(fight):
    return b"".join(export_lines(fight.log, [fight]))


def imported(export):
    Path("in.jsonl").write_bytes(export)
    return import_fights(memory_log(), "in.jsonl")[0].fight


def line(events, step):
    declared = (each["event"] for each in events if each["event"]["type"] == "declared")
    return next(event["line"] for event in declared if event["step"] == step)


def last_effect(events, field):
    effects = [effect for each in events for effect in each["event"].get("effects", ())]
    return [effect for effect in effects if effect[1] == field][-1]


def effect(field, position, value):
    return lambda events: last_effect(events, field).__setitem__(position, value)


FORGERIES = {
    'ws cannot be the text "40"': effect("ws", 3, "40"),
    "ws cannot be yes": effect("ws", 3, True),
    "out cannot be 7": effect("out", 3, 7),
    'round cannot be the text "x"': effect("round", 3, "x"),
    # This is in the step that was undone, which `redo` would bring back.
    'wounds cannot be the text "few"': effect("wounds", 3, "few"),
    "ws changes from a value that it did not have": effect("ws", 2, "x"),
    'damage cannot be the text "lots"': lambda events: line(events, 1)["recruits"][0][
        "fields"
    ].update(damage="lots"),
    "ws cannot be -1": lambda events: line(events, 3)["edits"][0].update(value=-1),
    "dice cannot be 3": lambda events: line(events, 0)["options"].update(dice=3),
    "not in the fight": lambda events: line(events, 5).update(targets=["#9"]),
    "the wfrp2 rules fail on the line": lambda events: line(events, 5).update(who=None),
}


@pytest.mark.parametrize("message", FORGERIES)
def test_a_wrong_value_under_a_valid_chain_is_refused(message):
    fight = Game(DUEL).fight
    fight.undo()
    with pytest.raises(Refused, match=rf"line \d+: In step \d, .*{message}"):
        imported(forged(export_of(fight), lambda _, events: FORGERIES[message](events)))


@pytest.mark.parametrize("rules", rule_systems())
def test_whatever_was_played_amended_and_undone_imports(rules):
    play = RandomPlay(memory_log(), rules, seed=1)
    fight = play.play(30)
    fight.amend(fight.whatif(Changes(insert=[(2, "note Rain")])))
    play.play(5)
    fight.undo(7)
    fight.redo()
    fight.rewind(12)
    play.play(10)
    assert imported(export_of(fight)).state == fight.state


def test_the_digest_tells_which_code_page_an_export_was_saved_in():
    fight = Game("fight A rules=freeform\nadd Győző").fight
    assert imported(export_of(fight).decode().encode("cp1250")).digest == fight.digest


def test_an_export_keeps_no_fight_in_memory_that_was_not_there():
    def folds():
        gc.collect()
        return sum(type(each) is Fold for each in gc.get_objects())

    log = memory_log()
    log.run("".join(f"fight {name} rules=freeform\nadd Ann\n" for name in "ABC"))
    fights, before = [log.fight(name) for name in "ABC"], folds()
    assert fights[0].salvage() is None
    assert len(list(export_lines(log, fights))) > 12
    assert folds() == before
