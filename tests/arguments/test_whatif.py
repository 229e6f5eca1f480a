import pytest

from combat_es import Changes, Refused
from tests.wfrp2.duel import duel


def after(revision, name):
    return revision.after.summary()["fighters"][name]


def test_a_different_target_with_the_same_result_is_no_difference():
    game = duel()
    game("Ann attack Bob hit=90")
    assert game.fight.whatif("4:mod=10").first_difference is None


def test_a_spare_die_is_used():
    game = duel()
    game("Ann attack Bob hit=90 damage=7")
    revision = game.fight.whatif("last:hit=10")
    assert (revision.first_difference, after(revision, "Bob")["wounds"]) == (4, 5)
    assert game["Bob"]["wounds"] == 12


def test_no_die_is_ever_invented():
    game = duel(options="dice=auto")
    game("Ann aim", "Ann attack Bob hit=90")
    revision = game.fight.whatif("5:hit=10")
    assert (revision.stopped.step, revision.stopped.question.key) == (5, "damage")
    assert revision.after.steps[-1].number == 4


def test_the_value_roll_supplies_a_die_that_falls_the_same_in_each_preview():
    game = duel(bob="w=99", options="fury=off")
    game("Ann attack Bob hit=90")
    changes = Changes(["4:hit=10", "4:damage=roll"])
    assert len({after(game.fight.whatif(changes), "Bob")["wounds"] for _ in range(8)}) == 1


def test_a_used_die_never_slides_to_another_blow():
    game = duel("a=2")
    game("Ann swift-attack Bob hit=90,10 damage=7")
    assert game.fight.whatif("4:hit.1=10").stopped.question.scope == ""
    game.fight.undo()
    game("Ann swift-attack Bob hit=10,10 damage=3,7")
    assert after(game.fight.whatif("5:hit.1=90"), "Bob")["wounds"] == 5


def test_one_roll_is_picked_out_by_its_owner():
    game = duel()
    game("Ann feint Bob test=35,5")
    step = game.fight.whatif("4:Bob.test=99").after.steps[-1]
    assert [answer.value for answer in step.used] == ["35", "99"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (Changes(["4:test=5"]), r"ambiguous[\s\S]*4:Ann.test= or 4:Bob.test="),
        (Changes(["4:test.4=5"]), "no test.4"),
        (Changes(["4:Ann.test=101"]), "no face 101"),
        (Changes(["4:tset=5"]), "Did you mean test"),
        (Changes(["9:test=5"]), "The steps are 0-4"),
        (Changes(["furry=off"]), "Did you mean fury"),
        (Changes(["fury=never"]), "everyone or off"),
        (Changes(["1:wz=3"]), "Did you mean w"),
        (Changes(["fury"]), "not a change"),
        (Changes(["fury=off", "fury=everyone"]), "given twice"),
        (Changes(["1:count=4"]), "Replace the whole line"),
        (Changes(replace=[(4, "Ann aim"), (4, "Ann run")]), "replaced twice"),
        (Changes(drop=[0]), "fight line"),
        (Changes(["4:mod=1"], drop=[4]), "both dropped and changed"),
        (Changes(insert=[(4, "Ann dance")]), "Unknown action"),
    ],
)
def test_a_bad_change_names_the_choices(changes, cause):
    game = duel()
    game("Ann feint Bob test=35,5")
    with pytest.raises(Refused, match=cause):
        game.fight.whatif(changes)


def test_a_field_of_an_add_step_changes_all_that_follows():
    game = duel()
    game("Ann attack Bob hit=10 damage=7")
    assert after(game.fight.whatif(Changes(["2:armour=2", "2:w=20"])), "Bob")["wounds"] == 15


def test_an_option_changes_from_the_start_and_later_rulings_still_apply():
    game = duel(bob="w=50")
    game("Ann attack Bob hit=10 damage=10,5 fury=1", "Bob pass")
    game("ruling fury=everyone", "Ann attack Bob hit=10 damage=10,5 fury=1")
    assert after(game.fight.whatif("fury=off"), "Bob")["wounds"] == 50 - 10 - 15


def test_a_fighter_who_is_now_due_with_no_recorded_action_passes():
    game = duel()
    game("Ann run", "Bob run", "Ann run")
    revision = game.fight.whatif(Changes(drop=[5]))
    assert [(step.number, step.text) for step in revision.after.steps[-2:]] == [
        (7, "Bob pass"),
        (6, "Ann run"),
    ]
    assert (revision.first_difference, revision.passes) == (5, (7,))


def test_a_step_that_has_become_illegal_stops_the_replay_or_is_dropped():
    game = duel(bob="w=1")
    game("Ann attack Bob hit=90 damage=9 critical=1", "Bob run", 'note "Rain."')
    stop = game.fight.whatif("4:hit=10").stopped
    assert (stop.step, stop.reason) == (5, "Bob is out of the fight. (Rule: out.)")
    revision = game.fight.whatif(Changes(["4:hit=10"], drop_illegal=True))
    assert ([each.step for each in revision.illegal], revision.after.steps[-1].number) == ([5], 6)


def test_a_replaced_line_keeps_the_dice_that_it_does_not_give():
    game = duel()
    game("Ann attack Bob hit=45 damage=7")
    assert after(game.fight.whatif(Changes(replace=[(4, "Ann charge Bob")])), "Bob")["wounds"] == 5


def test_an_inserted_line_goes_before_its_step():
    game = duel()
    game("Ann attack Bob hit=45 damage=7")
    revision = game.fight.whatif(Changes(insert=[(4, "Ann aim")]))
    assert (revision.first_difference, after(revision, "Bob")["wounds"]) == (5, 5)


def test_it_warns_when_a_later_set_hides_the_change():
    game = duel()
    game("Ann attack Bob hit=10 damage=7", "set Bob wounds+=1", "set Bob wounds=9")
    assert [(each.step, each.field) for each in game.fight.whatif("4:damage=2").overwritten] == [
        (6, "wounds")
    ]


def test_a_waiting_step_stays_waiting():
    game = duel()
    game("Ann attack Bob hit=10")
    revision = game.fight.whatif("4:hit=20")
    assert (revision.stopped, revision.after.question.key) == (None, "damage")


def dice(revision, key):
    return [answer.value for answer in revision.after.steps[-1].used if answer.key == key]


@pytest.mark.parametrize("damage", [["4:damage=1,5"], ["4:damage=1", "4:damage=5"]])
def test_a_longer_queue_is_used_in_the_order_asked(damage):
    game = duel("a=2")
    game("Ann swift-attack Bob hit=90,10 damage=2")
    assert dice(game.fight.whatif(Changes(["4:hit=10,10", *damage])), "damage") == ["1", "5"]


def test_the_hint_for_a_new_die_never_overwrites_an_old_one():
    game = duel("a=2")
    game("Ann swift-attack Bob hit=90,10 damage=2")
    with pytest.raises(Refused, match=r"4:damage\+="):
        game.fight.amend(game.fight.whatif("4:hit.1=10"))
    assert dice(game.fight.whatif(Changes(["4:damage+=7", "4:hit.1=10"])), "damage") == ["7", "2"]


def test_an_inserted_step_can_be_given_its_die():
    game = duel()
    game("Ann aim")
    changes = Changes(["5:damage=3"], insert=[(4, "Ann attack Bob hit=5")])
    assert after(game.fight.whatif(changes), "Bob")["wounds"] == 9


def test_a_value_that_nothing_asks_for_is_reported():
    game = duel(bob="offhand=weapon")
    game("Ann attack Bob hit=10 defence=parry defend=90 damage=5")
    (unused,) = game.fight.whatif("4:Ann.defend=3").unused
    assert (unused[0], unused[1].key, game.fight.whatif("4:Bob.defend=3").unused) == (
        4,
        "defend",
        (),
    )


def test_the_way_to_pick_out_a_die_keeps_its_owner():
    game = duel("qualities=impact")
    game("Ann attack Bob hit=10 damage=1,2")
    with pytest.raises(Refused, match=r"4:Ann.damage.1= or 4:Ann.damage.2="):
        game.fight.whatif("4:Ann.damage=6")


def test_a_step_without_its_fighter_says_who_is_missing():
    game = duel()
    game("Ann attack Bob hit=99")
    assert game.fight.whatif(Changes(drop=[2])).stopped.reason.startswith("Bob has not been added")
