"""What a step prints must be true, and show a slip at a glance."""

import json
from textwrap import dedent

import pytest

from tests.support.games import FIXTURES, Game

ROAD = """\
fight Road rules=wfrp2
add Greta side=party ws=41 s=35 t=38 ag=34 w=13 offhand=shield fortune=2
add Bandit side=bandits ws=33 s=30 t=30 ag=35 w=10
start Greta.init=5 Bandit.init=4
"""
PIT = """\
fight Pit rules=w40k2
add Marine side=imperium ws=4 s=4 t=4 i=4 a=3
add Ork side=orks ws=3 s=3 t=4 i=2 w=9
"""


@pytest.fixture
def road(combat):
    """Both have initiative 39, and the Bandit is the more agile."""
    combat("run -", input=ROAD)
    return combat


def names_on(board):
    rows = board.partition("fighter")[2].splitlines()[1:]
    return [row.lstrip("> ").split()[0] for row in rows]


def test_the_board_breaks_ties_as_the_turn_does_and_shows_no_more(road):
    board = road("show")
    assert "Bandit is due" in board
    assert names_on(board) == ["Bandit", "Greta"]
    assert "35" not in board.partition("fighter")[2]
    road("record set Greta ag=36")
    assert "ag 36" not in road("undo")


def test_before_the_start_the_board_is_in_order_of_arrival(road):
    assert names_on(road("show --at 2")) == ["Greta", "Bandit"]


def test_a_side_has_one_spelling_on_the_board(road):
    road("record add Odo side=PARTY initiative=1")
    assert "PARTY" not in road("show")


def test_a_pool_says_which_of_its_dice_were_typed(combat):
    combat("run -", input=PIT)
    printed = combat("record Marine attack Ork Marine.dice=6,roll Ork.dice=2 wound=6,roll")
    assert printed.count("rolled 6 and auto-rolled") == 2
    assert "auto-rolled 6, " not in printed.replace("rolled 6 and auto-rolled", "")
    story = combat("export --detail dice")
    assert story.count(", auto-rolled ") == 2


def test_an_auto_rolled_die_in_a_sum_takes_no_line_of_its_own():
    game = Game(ROAD.replace("Greta.init=5", "Greta.init=roll"))
    die = game["Greta"]["initiative"] - 34
    assert game.told.splitlines()[1:] == [
        f"  Greta has initiative {die + 34} = auto-rolled d10 {die} + Ag 34",
        "  Bandit has initiative 39 = d10 4 + Ag 35",
    ]


def test_a_roll_is_told_before_the_choice_that_it_led_to():
    game = Game(ROAD)
    game("Bandit attack Greta hit=10 defence=parry defend=77 fortune=no damage=1")
    assert game.told.index("rolled 77") < game.told.index("chose fortune=no")


def test_a_sum_of_one_term_does_not_repeat_the_roll():
    game = Game.fixture("three-orks")
    assert "3, 4" in game.told
    assert game.told.count("2d6") == 1


def test_an_answer_prints_the_heading_and_what_is_new(road):
    road("record Bandit attack Greta hit=10 defence=parry")
    heading, news, waiting, _ = road("answer 77 later").splitlines()
    assert heading == "Step 4  Bandit attacks Greta"
    assert news.strip() == "Greta rolled 77 for defend (d100)"
    assert waiting.startswith("  Waiting: The defend roll of 77 failed by 26. Greta chooses")
    rest = road("answer no 6")
    assert "Greta loses 6 wounds" in rest
    assert "Bandit hits" not in rest


def test_back_and_later_are_answers_at_the_shell_too(road):
    road("record Bandit attack Greta hit=10 defence=parry")
    digest = json.loads(road("show --json"))["digest"]
    assert "Bandit hits" in road("answer later")
    assert json.loads(road("show --json"))["digest"] == digest
    assert "Waiting: Greta chooses defence" in road("answer back")


def test_a_question_says_what_its_key_is_for(combat):
    combat("run -", input=ROAD.partition("start")[0])
    assert "Greta rolls d10 for initiative (init)" in combat("record start")


def test_spare_answers_stand_out_and_have_one_name(road):
    assert "\n! Spare: damage=6 " in road("record Bandit attack Greta hit=99 damage=6")
    assert "Spare: damage=6" in road("why")
    assert "Spare: damage=6" in road("export --format html")
    road("undo")
    assert "Spare so far: damage=6" in road("record Bandit attack Greta damage=6")


def test_an_add_says_back_the_side_and_the_fields(combat):
    combat("run -", input=PIT)
    assert combat("record add Boyz side=orks ws=3 t=4") == dedent("""\
        Step 3  Added: Boyz
          side=orks ws=3 t=4
    """)
    assert "  side=Grot\n" in combat("record add Grot")


def test_the_players_hear_only_the_side_of_a_hidden_fighter(road):
    added = road("record add Ogre side=foes ws=57 initiative=9 secret=yes --for players")
    assert added.splitlines()[1] == "  side=foes"


def test_more_wounds_than_the_full_number_is_remarked_on(road):
    assert "! wounds 43 is more than the full 13 (w)" in road("record set Greta wounds+=30")
    assert "!" not in road("record set Greta wounds=13")


def test_a_freeform_modifier_is_shown(combat):
    combat("run -", input="fight Brawl rules=freeform\nadd Imp\nadd Cat\n")
    assert "mod=+2" in combat("record Imp bites Cat mod=2")
    assert "mod=+2" in combat("replay")
    assert "mod 2" in combat("export")


def test_a_flag_with_a_verb_in_its_name_reads_as_words(combat):
    combat(["run", FIXTURES / "the-riposte.fight"])
    combat("rewind 4")
    assert "has initiative" in combat("show")
    assert "no longer has initiative" in combat("record set Kal has-initiative=no")


def test_history_gives_only_the_harm_of_a_long_exchange(combat):
    combat(["run", FIXTURES / "three-orks.fight"])
    assert " 5  Ork 1 attacks Marine: Ork 1 wounds 1 -> 0, out\n" in combat("history")


def test_a_bare_whatif_says_what_would_differ_and_lists_only_what_matters(combat):
    combat(["run", FIXTURES / "templars.fight"])
    assert "Mutants: figures 1 -> 3" in combat("whatif")
    combat(["run", FIXTURES / "three-orks.fight"])
    assert "combat whatif fumbles" not in combat("whatif")


def test_an_amendment_that_stops_says_so_once(road):
    road("record Bandit attack Greta hit=99")
    printed = road("amend 4:hit=10 --yes", status=1)
    assert printed.count("replay stops") == 1
    assert "How they stand" not in printed


def test_a_new_fight_marks_those_who_are_still_out(combat):
    combat("run -", input=PIT.replace("w40k2", "w40k2 seed=3") + "set Ork out=yes\n")
    printed = combat("new Next from=Pit keep=imperium,orks")
    assert "Kept: Marine\nKept, but still out: Ork\n" in printed
    assert "3+" not in printed


def test_a_new_fight_checks_the_digest_of_the_fight_that_it_goes_on_from(road):
    digest = json.loads(road("show --json"))["digest"]
    road(f"new Second rules=freeform --if-digest {digest}")
    assert "moved on" in road(f"new Third rules=freeform --if-digest {digest}", status=1)
    road(f"new Third from=Road --if-digest {digest}")
    road("--fight Road record Bandit pass")
    assert "moved on" in road(f"new Fourth from=Road --if-digest {digest}", status=1)


@pytest.mark.parametrize("words", ["-o story.docx", "-o story.PDF", "-f html -o story.pdf"])
def test_an_export_is_not_written_under_a_name_that_promises_another_format(road, tmp_path, words):
    assert "cannot write" in road(f"export {words}", status=1)
    assert not list(tmp_path.glob("story.*"))


def test_the_story_stops_in_the_round_that_the_board_shows(combat):
    combat("run -", input=f"{PIT}Marine attack Ork Marine.dice=2,2,2 Ork.dice=3 wound=1\nround\n")
    assert "Round 2" in combat("show")
    assert "undecided in round 2" in combat("export")


def test_going_back_is_told_to_the_players_from_what_they_can_see(road):
    road("record Bandit attack Greta hit=10 defence=none damage=6")
    road('record note "A trap" secret=yes')
    assert road("undo --for players").startswith("Done. None of it can be shown")
    printed = road("undo --for players")
    assert printed.startswith("Undid step 4: Bandit attack Greta")
    assert "Greta: wounds 7 -> 13" in printed


def test_a_preview_warns_when_made_up_passes_add_a_round(combat):
    combat(["run", FIXTURES / "gertrude.fight"])
    combat("record Gertrude run")
    combat("record Roadwarden run")
    assert "now ends in round" not in combat("whatif 8:defend=77")
    assert "now ends in round 4, not 3" in combat("whatif 7:init=1")


def test_the_story_names_injuries_in_words_and_leaves_out_a_tally_of_none(combat):
    combat(["run", FIXTURES / "the-riposte.fight"])
    combat("rewind 4")
    ending = combat("export").partition("Where it stands")[2]
    assert "heavy abdomen injury" in ending
    assert "injury 0" not in ending


def test_a_name_that_ends_in_s_owns_things_the_same_way_everywhere(road):
    road("record set Bandit name=Hans")
    road("record Hans attack Greta hit=99")
    assert "Hans' hit: 99" in road("why")
    assert road("why Hans wounds").startswith("Hans' wounds")
