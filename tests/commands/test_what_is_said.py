"""Reports say what is true, and leave out nothing that an argument turns on."""

import json

import pytest

from cli import output
from tests.support.games import Game

DUEL = """
fight Duel rules=wfrp2
add Ann side=a ws=40 s=30 t=30 ag=50 w=12 fortune=1 offhand=shield
add Bob side=b ws=40 s=30 t=30 ag=30 w=3 offhand=shield skills=dodge-blow
start init=5,5
"""


@pytest.fixture
def duel(combat):
    combat("run -", input=DUEL)
    return lambda *arguments, **named: " ".join(combat(*arguments, **named).split())


def test_the_refusal_names_what_really_takes_the_waiting_step_back(duel):
    duel("record Ann attack Bob")
    assert "back with `undo`" in duel("record Ann aim", status=1)
    duel("record set Bob prone")
    assert "back with `rewind 5`" in duel("record Ann aim", status=1)
    duel("rewind 5")
    assert "prone" in duel("show")
    assert "Waiting" not in duel("show")


def test_a_set_just_after_a_changed_step_is_pointed_out(duel):
    duel("record Ann attack Bob hit=10 defence=none damage=5 critical=95")
    duel("record set Bob stunned")
    assert "Step 5 changed Bob just after step 4" in duel("whatif 4:hit=90")
    assert "just after" not in duel("whatif 4:hit=20")


def test_a_fight_that_has_merely_not_ended_has_no_new_winner(duel):
    duel("record Ann attack Bob hit=10 defence=none damage=9 critical=1")
    said = duel("whatif 4:hit=90")
    assert "As recorded, the winner is a. Here nobody has won" in said
    assert "winner changes" not in said


def test_declining_an_amendment_is_no_refusal(duel, monkeypatch):
    monkeypatch.setattr(output, "is_interactive", lambda: True)
    said = duel("amend Bob.w=9", input="n\n", status=1)
    assert said.endswith("Nothing was amended.")
    assert "Refused" not in said


def test_amending_one_field_of_a_roster_shows_just_that(duel):
    duel("roster -", input="name,ws,w,ag,initiative\nCat,31,9,20,1\nDan,32,9,20,2\n")
    said = duel("amend Dan.ws=47 --yes")
    assert "Dan: ws 32 | Dan: ws 47" in said
    assert "ws=31" not in said


def test_why_for_one_rule_keeps_the_roll_before_a_reroll(duel):
    duel("record Ann pass")
    duel("record Bob attack Ann hit=10 defence=parry defend=88,12 fortune=yes")
    said = duel("why 5 parry")
    assert "88 fails" in said
    assert "12 passes" in said


def test_a_free_action_is_told_in_the_round_that_was_due(duel):
    lines = ("Ann pass", "Bob pass", 'Ann other "Fear test" needs=38 cost=free test=20', "Ann aim")
    duel("run -", input="\n".join(lines))
    for report in ("export", "history", "replay"):
        assert "Fear test" in duel(report).partition("Round 2")[2]


def test_a_script_points_out_the_slips_in_its_lines(duel):
    said = duel("run -", input="set Ann wounds=40\nset Ann bs=40\nAnn shoot Bob hit=99 outnumber=2")
    assert "! Step 4: wounds 40 is more than the full 12" in said
    assert "! Step 6:" in said


def test_a_choice_shows_the_number_that_each_option_needs(duel):
    duel("record Ann attack Bob hit=10")
    for viewer in ("referee", "players", "Bob"):
        assert "parry (needs 50) / dodge (needs 30) / none" in duel(f"show --for {viewer}")


def test_an_offer_to_reroll_says_what_failed_and_by_how_much(duel):
    assert "The hit roll of 52 failed by 12. Ann chooses fortune" in duel(
        "record Ann attack Bob hit=52 fortune=later"
    )


def test_the_board_shows_conditions_with_their_time_and_who_can_still_defend(duel, combat):
    duel("record condition Ann blessed rounds=2")
    duel("record condition Bob burning")
    duel("record Ann attack Bob hit=10 defence=parry defend=5")
    board = duel("show")
    assert "Ann is due (blessed for 2 rounds)" in board
    assert "12/12 parry fortune 1, blessed for 2 rounds" in board
    assert "3/3 dodge burning" in board
    conditions = json.loads(combat("show --json"))["conditions"]
    assert conditions == {"Ann": {"blessed": 2}, "Bob": {"burning": None}}


def test_a_squad_that_stands_alike_is_one_row(combat):
    combat("new Assault rules=w40k2")
    combat("record add Ork count=6 squad=Boyz side=o ws=3 s=3 t=4 i=2")
    combat("record set Ork4 out=yes")
    rows = [" ".join(row.split()) for row in combat("show").splitlines()[-2:]]
    assert rows == ["Ork 1-3, 5-6 (5) o 3 none Boyz 1/1", "Ork 4 o 3 none Boyz 1/1 out"]


def test_rulings_in_words_are_listed_adopted_and_inherited(duel):
    duel(["record", 'ruling "Big shields" parry+=10 if.offhand=shield'])
    duel(["record", 'ruling "No pistols"'])
    duel(["record", 'ruling "No pistols" off'])
    shields = '"Big shields" parry+=10 if.offhand=shield'
    assert shields in duel("rulings")
    assert '"No pistols" is withdrawn' in duel("rulings")
    said = duel("new Plain rules=wfrp2")
    assert f"Precedent not in force: {shields}" in said
    assert "pistols" not in said
    assert f"In force: {shields}" in duel("new Club rules=wfrp2 precedents=yes")
    assert f"In force: {shields}" in duel("new Next from=Duel")
    assert duel("rulings").count("Big shields") == 1


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("hu", "hurt"),
        ("hurt B", "Bob"),
        ("hurt Bob 3 ig", "ignore="),
        ("condition Bob stu", "stunned"),
        ("condition Bob stunned o", "off"),
        ("condition Bob stunned rou", "rounds="),
        ("test Bob a", "ag"),
        ('ruling "Big shields" par', "parry+="),
        ("ne", "next"),
    ],
)
def test_the_lines_of_every_system_complete(typed, offered):
    assert offered in [each.text for each in Game(DUEL).fight.suggest(typed)]


def test_a_condition_goes_in_ahead_of_a_waiting_step(duel):
    duel("record Ann attack Bob")
    assert "needing 50 or less (WS 40 + blessed 10)" in duel(
        "record condition Ann blessed to-hit+=10"
    )
    assert "is waiting" in duel("record next", status=1)


def test_a_field_that_only_starts_as_a_tally_may_exceed_it(duel):
    lines = ("fight Hive rules=w40k-rpg", "add Ana fate=1", "set Ana fate-threshold=3")
    assert "more than the full" not in duel("run -", input="\n".join(lines))
