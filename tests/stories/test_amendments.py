"""What the audit says that each amendment changed."""

import pytest

from combat_es.model.revision import Changes
from projections.secrecy import for_players, for_referee
from projections.views.amendments import alterations
from projections.wording.amendments import fate, old_and_new
from tests.stories.pages import ARCHERS, DUEL
from tests.support.games import Game


def amendments(fight):
    return list(alterations(for_referee(fight.chronicle)))


def told(alteration):
    return [
        (step.number, fate(step), each.what, each.old, each.new)
        for step in alteration.steps
        for each in old_and_new(step)
    ]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("2:ws=38", (2, "amended", "Orc's ws", "35", "38")),
        ("2:armour-head=1", (2, "amended", "Orc's armour-head", "none", "1")),
        ("5:hit=91", (5, "amended", "Kurt's hit", "90", "91")),
        ("5:mod=10", (5, "amended", "mod", "0", "10")),
    ],
)
def test_an_amended_value_is_told_old_and_new(change, expected):
    fight = Game(DUEL).fight
    fight.amend(fight.whatif(change))
    assert told(*amendments(fight)) == [expected]


def test_whole_lines_are_told_with_the_step_that_marks_each():
    fight = Game(DUEL).fight
    changes = Changes(drop=(4,), replace=((6, "Kurt aim"),), insert=((7, "note Thunder"),))
    fight.amend(fight.whatif(changes))
    (alteration,) = amendments(fight)
    assert told(alteration) == [
        (4, "dropped", "", "note Rain", ""),
        (6, "replaced", "", "Kurt pass", "Kurt aim"),
        (9, "put in", "", "", "note Thunder"),
    ]
    assert [step.place for step in alteration.steps] == [3, 6, 9]


def test_fighters_and_fields_that_changed_alike_are_told_together():
    fight = Game(ARCHERS).fight
    fight.amend(fight.whatif(["1:ws=30", "1:ag=30"]))
    whose = "Goblin Archer 1 to Goblin Archer 8's ws, ag"
    assert told(*amendments(fight)) == [(1, "amended", whose, "25", "30")]


def test_a_miss_that_becomes_a_hit_is_a_knock_on():
    fight = Game(DUEL).fight
    fight.amend(fight.whatif("2:ws=38"))
    assert [each.knock_ons for each in amendments(fight)] == [(7,)]


def test_only_an_amendment_that_stands_has_a_mark():
    fight = Game(DUEL).fight
    fight.amend(fight.whatif("5:hit=91"))
    fight.undo()
    assert [each.steps[0].place for each in amendments(fight)] == [None]
    fight.redo()
    assert [each.steps[0].place for each in amendments(fight)] == [5]
    fight.undo()
    fight.amend(fight.whatif("5:hit=91"))
    assert [each.steps[0].place for each in amendments(fight)] == [None, 5]
    fight.rewind(4)
    assert [each.steps[0].place for each in amendments(fight)] == [None, None]


def test_the_players_are_told_of_none():
    fight = Game(DUEL).fight
    fight.amend(fight.whatif("2:ws=38"))
    assert list(alterations(for_players(fight.chronicle))) == []
