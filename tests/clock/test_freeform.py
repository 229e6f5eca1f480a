import pytest

from tests.clock.fights import freeform, time_left
from tests.support.games import Game


def test_start_asks_for_any_initiative_that_is_missing():
    game = freeform("add Ogre hp=30", "start")
    assert game.waiting == ("Ogre", "initiative")
    game.fight.answer("23")
    assert (game["Ogre"]["initiative"], game.state["turn"]) == (23, "Ogre")
    assert game.fight.verify().ok


def test_rolling_a_later_initiative_keeps_those_that_were_typed():
    game = freeform("add Ogre hp=30", "add Imp hp=3", "start")
    game.fight.answer("23")
    game.fight.answer("roll")
    assert game["Ogre"]["initiative"] == 23
    assert 1 <= game["Imp"]["initiative"] <= 20


@pytest.mark.parametrize("key", ["init", "initiative"])
def test_a_family_shares_an_initiative(key):
    game = freeform("add Rat count=2", f"start Rat.{key}=21")
    assert [game[name]["initiative"] for name in ("Rat 1", "Rat 2")] == [21, 21]


def test_the_program_rolls_a_d20_for_it():
    game = freeform("add Ogre", "start", options="dice=auto")
    assert (1 <= game["Ogre"]["initiative"] <= 20, game.fight.verify().ok) == (True, True)


def test_next_goes_down_the_order_past_those_who_are_out():
    game = freeform("start", "hurt Goblin 1 9", "next", options="out-at=0")
    assert (game["Goblin 1"]["hp"], game.state["turn"]) == (0, "Goblin 2")
    game("remove Goblin 2")
    assert (game.state["round"], game.state["turn"]) == (2, "Lyra")


def test_round_passes_over_all_who_are_left():
    game = freeform("start", "condition goblins held rounds=2", "round")
    assert (game.state["round"], game.state["turn"]) == (2, "Lyra")
    assert time_left(game, "Goblin 2") == {"held": 1}


def test_a_turn_begins_once_with_the_first_declaration():
    game = freeform("start", "condition Lyra poisoned hurts=d4", "Lyra casts ongoing=3")
    game("Lyra moves", "next")
    assert (game["Lyra"]["hp"], game.waiting) == (17, None)


def test_without_the_option_nobody_is_put_out():
    game = freeform("hurt Lyra 30")
    assert (game["Lyra"]["hp"], game["Lyra"]["out"]) == (0, False)
    assert "out-at=0" in game.last.warnings[0]


@pytest.mark.parametrize(("extra", "full"), [("", 20), ("max-hp=24", 24)])
def test_healing_stops_at_full_health(extra, full):
    assert freeform(f"set Lyra hp=3 {extra}", "heal Lyra 99")["Lyra"]["hp"] == full


def test_a_fighter_with_no_health_is_told_what_to_set():
    freeform("add Ghost").refuses("hurt Ghost 1", "set Ghost hp=")


@pytest.mark.parametrize("verb", ["hurt", "heal", "start", "next", "condition"])
def test_any_verb_and_key_is_still_only_written_down(verb):
    game = freeform(f'Lyra {verb} "Goblin 1" ongoing=4 hit.mod=2')
    assert (game.last.line.arguments, game.last.effects) == ({"ongoing": 4, "hit.mod": 2}, [])


def test_a_keyword_applies_only_where_the_line_is_no_fighters_declaration():
    game = freeform("add Healer", "set Lyra hp=1", "heal tends Lyra")
    assert (game.last.line.action, game["Lyra"]["hp"]) == ("tends", 1)
    game("heal Lyra 5")
    assert game["Lyra"]["hp"] == 6


@pytest.mark.parametrize(("book", "waits"), [("core", True), ("full", False)])
def test_auto_acts_only_under_the_full_book(book, waits):
    game = Game(f"fight F rules=freeform book={book}\nadd Ogre auto=yes")
    assert bool(game("roll Ogre d6").question) is waits


def test_out_at_applies_to_a_newcomer_and_may_be_below_zero():
    game = freeform("add Ghost hp=-10", "hurt Lyra 25", options="out-at=-10")
    assert (game["Ghost"]["out"], game["Lyra"]["hp"], game["Lyra"]["out"]) == (True, -5, False)


def test_the_referee_may_keep_one_with_no_health_in_the_fight():
    game = freeform("set Lyra hp=0 out=no", "set Lyra ac=12", options="out-at=0")
    assert not game["Lyra"]["out"]


def test_a_second_wound_does_not_lower_full_health():
    assert freeform("hurt Lyra 5", "hurt Lyra 5", "heal Lyra 99")["Lyra"]["hp"] == 20


def test_ongoing_damage_comes_again_in_each_round():
    game = freeform("start", "condition Lyra poisoned hurts=2", "round", "round")
    assert (game.state["round"], game["Lyra"]["hp"]) == (3, 16)


def test_a_fraction_breaks_a_tie_for_initiative():
    game = freeform("add Ogre initiative=30", "add Troll initiative=30.5", "start")
    assert game.state["turn"] == "Troll"


def test_the_next_fight_asks_for_initiative_afresh():
    game = freeform("start")
    game.fight = game.log.start("fight Next keep=Lyra")
    game("start")
    assert game.waiting == ("Lyra", "initiative")


def test_one_who_is_kept_hurt_can_be_healed_to_full():
    game = freeform("start", "hurt Lyra 15")
    for name in ("Second", "Third"):
        game.fight = game.log.start(f"fight {name} keep=Lyra")
    game("heal Lyra 99")
    assert (game["Lyra"]["hp"], game.fight.verify().ok) == (20, True)


def test_a_fight_with_no_turns_hands_on_its_fields_as_they_are():
    game = freeform("set Lyra hp=3")
    assert game.log.start("fight Next keep=Lyra").state["fighters"]["Lyra"] == game["Lyra"]


def test_a_verb_and_a_target_fall_to_whoever_is_due():
    game = freeform("start", 'casts gob2 "magic missile"')
    line, name = game.last.line, game.fight.chronicle.state.name
    assert (name(line.who), line.action, name(line.targets[0])) == ("Lyra", "casts", "Goblin 2")


@pytest.mark.parametrize(
    "line", ["Lira gob2", "Lira attacks gob2", "dashes", "remve gob2", "hrut gob2"]
)
def test_a_slip_is_not_taken_for_a_verb(line):
    freeform("start").refuses(line, "Unknown")


def test_many_who_fall_at_once_bring_one_warning():
    assert len(freeform("hurt goblins 30").last.warnings) == 1


def test_the_odds_give_the_expected_loss():
    odds = freeform().fight.odds("hurt Lyra d6")
    assert (odds.health, list(odds.cases[0].losses.values())) == ("hp", [3.5])


@pytest.mark.parametrize(
    ("before", "option", "is_warned"),
    [(1, "", True), (0, "", False), (6, "", False), (1, "out-at=0", False)],
)
def test_the_warning_comes_only_as_the_last_health_goes(before, option, is_warned):
    game = freeform(f"set Lyra hp={before}", "hurt Lyra 5", options=option)
    assert any("stays in the fight" in each for each in game.last.warnings) == is_warned


@pytest.mark.parametrize(
    ("fields", "is_warned"), [("hp=20", True), ("hp=19", False), ("max-hp=20", False)]
)
def test_healing_says_when_a_guess_at_full_health_stops_it(fields, is_warned):
    game = freeform(f"set Lyra {fields}", "heal Lyra 5")
    assert any("taken to be 20" in each for each in game.last.warnings) == is_warned


@pytest.mark.parametrize(("option", "hp"), [("", 0), ("out-at=5", 0), ("out-at=-10", -10)])
def test_health_stops_at_zero_or_at_a_lower_threshold(option, hp):
    assert freeform("hurt Lyra 99", options=option)["Lyra"]["hp"] == hp


@pytest.mark.parametrize(
    ("fields", "is_warned"), [("", True), ("init=3", False), ("out=yes", False)]
)
def test_a_latecomer_with_no_initiative_is_pointed_out(fields, is_warned):
    assert bool(freeform("start", f"add Rat {fields}").last.warnings) == is_warned


def test_everyone_goes_in_turn_and_one_with_no_initiative_last():
    game = freeform("start", "add Rat", "add Slug initiative=-2")
    for due in ("Goblin 1", "Goblin 2", "Slug", "Rat"):
        game("next")
        assert (game.state["round"], game.state["turn"]) == (1, due)


def test_next_needs_a_start_once_anyone_has_initiative():
    freeform().refuses("next", "Nobody is due yet")


def test_one_who_falls_as_his_turn_begins_does_not_act():
    game = freeform("start", "condition Lyra burning hurts=20", "Lyra runs", options="out-at=0")
    assert "unable" in {each.rule for each in game.last.resolutions}
