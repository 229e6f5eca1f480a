"""The worked fights, and the argument about the riposte."""

from tests.support.games import Game


def test_the_riposte_ends_with_the_cultist_out():
    game = Game.fixture("the-riposte")
    cultist = game["Cultist"]
    assert (cultist["injury"], cultist["out"], cultist["knockback"]) == (18, True, 2)
    assert (cultist["injury-abdomen"], cultist["injury-head"]) == ("heavy", "serious")


def test_by_the_margin_there_is_no_riposte_and_kal_cannot_go_on():
    revision = Game.fixture("the-riposte").fight.whatif("riposte=margin-under-half")
    assert (revision.first_difference, revision.stopped.step) == (4, 5)
    assert "Kal does not hold the initiative" in revision.stopped.reason
    step = revision.after.steps[-1]
    assert [r.rule for r in step.resolutions if r.outcome][-2:] == ["parry", "riposte"]


def test_the_stances_fight_ends_with_vex_holding_both_weapons():
    monk = Game.fixture("stances")["Monk"]
    assert (monk["armed"], monk["weapon-taken-by"], monk["prone"]) == (False, "Vex", True)


def test_correcting_one_blow_leaves_the_dice_of_the_riposte_where_they_were():
    # Margin 22 is halved to the same 11, so nothing else changes.
    revision = Game.fixture("the-riposte").fight.whatif("4:hit.1=18")
    assert (revision.first_difference, revision.stopped) == (None, None)
