"""Setting up an evening: many alike, shared rolls, weapons, carrying on, and names."""

import json

import pytest

from combat_es import Refused, installed
from tests.support.games import Game
from tests.support.random_play import rule_systems
from tests.table.conftest import DUEL


def test_count_numbers_fighters_alike_in_one_step_and_a_second_wave_goes_on():
    game = Game("fight A rules=wfrp2\nadd Goblin count=2 w=8\nadd goblin count=2 w=6")
    fighters = game.state["fighters"]
    assert [name[-1] for name in fighters] == ["1", "2", "3", "4"]
    assert [each["wounds"] for each in fighters.values()] == [8, 8, 6, 6]
    assert (game["Goblin 1"]["side"], game.state["step"]) == (game["Goblin 2"]["side"], 2)


@pytest.mark.parametrize("count", ["0", "-1", "many", "501"])
def test_a_count_must_be_a_sensible_number(count):
    Game("fight A rules=wfrp2").refuses(f"add Goblin count={count}", "from 1 to 500")


def test_a_side_shares_one_initiative_roll_but_one_of_them_may_have_his_own():
    game = Game(DUEL.replace("goblins.init=4", 'goblins.init=4 "Goblin 2".init=9'))
    assert [game[f"Goblin {n}"]["initiative"] for n in (1, 2, 3)] == [29, 34, 29]


def test_a_shared_roll_may_be_an_answer_and_may_be_rolled_by_the_program():
    game = Game(DUEL.replace(" goblins.init=4", ""))
    game.fight.answer("goblins.init=r")
    assert len({game[f"Goblin {n}"]["initiative"] for n in (1, 2, 3)}) == 1
    assert game.waiting is None


def test_back_takes_a_shared_roll_from_the_whole_side():
    game = Game(DUEL.replace("start Gertrude.init=7", "add Bo ag=30\nstart Gertrude.init=7"))
    assert game.waiting == ("Bo", "init")
    game.fight.back()
    game.fight.answer("goblins.init=1 Bo.init=2")
    assert [game[f"Goblin {n}"]["initiative"] for n in (1, 2, 3)] == [26, 26, 26]


def test_a_late_wave_shares_a_roll_and_the_earlier_keep_theirs():
    game = Game(DUEL)
    game("add Goblin count=2 side=goblins ag=25 goblins.init=9")
    assert [game[f"Goblin {n}"]["initiative"] for n in (3, 4, 5)] == [29, 34, 34]


def test_with_names_a_weapon_for_one_action_and_set_swaps_for_good():
    game = Game(DUEL)
    game("set Gertrude knife.damage=sb-3", "attack gob1 with=knife hit=10 damage=5")
    assert (game["Goblin 1"]["wounds"], game["Gertrude"]["weapon"]) == (6, "sword")
    game("attack gob2 hit=10 damage=5 force=test")
    assert game["Goblin 2"]["wounds"] == 3
    game("set Gertrude weapon=knife", "attack gob3 hit=10 damage=5 force=test")
    assert game["Goblin 3"]["wounds"] == 6
    game("attack gob3 with=sword hit=10 damage=5 force=test")
    assert game["Goblin 3"]["wounds"] == 1


def test_a_weapon_that_is_not_carried_is_refused():
    Game(DUEL).refuses("attack gob1 with=axe", "Unknown weapon of Gertrude")


def test_from_and_keep_bring_the_options_and_that_side_as_it_ended():
    game = Game(DUEL)
    game("ruling fury=off", "set Gertrude wounds=5", "parrying-stance")
    state = game.log.start('fight "The cellar" from=Duel keep=party kills-at=6').state
    assert (state["options"]["fury"], state["options"]["kills-at"]) == ("off", 6)
    (kept,) = state["fighters"].values()
    assert (kept["wounds"], kept["w"], kept["bow.damage"]) == (5, 12, 3)
    assert (kept["parrying"], kept["initiative"], state["round"]) == (False, None, None)


def test_keep_leaves_out_the_removed_and_keeps_the_fallen_fallen():
    game = Game(DUEL)
    game("remove gob1", "set gob2 out=yes")
    fighters = game.log.start("fight B from=Duel keep=goblins,party").state["fighters"]
    outs = {name: each["out"] for name, each in fighters.items()}
    assert outs == {"Gertrude": False, "Goblin 2": True, "Goblin 3": False}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("from=Duel keep=elves", "Unknown side"),
        ("from=Nowhere", "Unknown fight"),
        ("from=Duel rules=freeform", "played under wfrp2"),
    ],
)
def test_a_fight_that_cannot_carry_on_is_not_started(settings, message):
    log = Game(DUEL).log
    with pytest.raises(Refused, match=message):
        log.start(f"fight B {settings}")
    assert len(log.fights()) == 1


def test_a_renamed_fighter_keeps_her_turn_her_past_and_her_waiting_exchange():
    game = Game(DUEL)
    game("attack gob1 hit=31", "set Gertrude name=Trudi")
    assert (game.state["turn"], game.waiting) == ("Trudi", ("Trudi", "damage"))
    game.fight.answer("7")
    assert game.fight.whatif("4:damage=3").after.summary()["fighters"]["Goblin 1"]["wounds"] == 5
    game.refuses('set Trudi name="goblin 1"', "already a fighter")


@pytest.mark.parametrize("rules", rule_systems())
def test_every_system_has_ready_made_fighters(rules):
    kinds = installed.system(rules).ready_made
    game = Game(f"fight A rules={rules}")
    game(*(f"add {kind} like={kind}" for kind in kinds))
    assert len(game.state["fighters"]) == len(kinds) >= 3


def test_a_field_on_the_line_wins_over_the_ready_made_one():
    game = Game("fight A rules=wfrp2\nadd Ana like=sellsword w=20 armour-head=0")
    assert (game["Ana"]["wounds"], game["Ana"]["armour-head"], game["Ana"]["armour-body"]) == (
        20,
        0,
        2,
    )


def test_a_fight_is_renamed_and_relabelled_without_changing_its_record(combat, duel, state):
    before = state()
    combat('fights --rename "The road" --session "Evening 3"')
    assert state("--fight", "the road") == before | {"fight": "The road", "session": "Evening 3"}


def test_two_fights_cannot_share_a_name(combat, duel):
    combat("new Next rules=freeform")
    assert "already has a fight" in combat("fights --rename DUEL", status=1)


def test_an_archived_fight_is_neither_listed_nor_current_but_can_come_back(combat, duel, state):
    def listed(options=""):
        return [each["fight"] for each in json.loads(combat(f"fights --json {options}"))["fights"]]

    combat("new Next rules=freeform")
    combat("fights Next --archive")
    assert (listed(), listed("--all"), state()["fight"]) == (["Duel"], ["Duel", "Next"], "Duel")
    assert state("--fight", "Next")["step"] == 0
    combat("fights Next --unarchive")
    assert state()["fight"] == "Next"


def test_none_takes_away_a_named_weapon_or_a_count():
    game = Game("fight Road rules=wfrp2\nadd Ann armour=2 fortune=1 prone=yes bow.damage=3")
    game("set Ann bow.damage=none armour=none fortune=none prone=none")
    assert "bow.damage" not in game["Ann"]
    assert [game["Ann"][field] for field in ("armour", "fortune", "prone")] == [0, 0, False]
