import json

import pytest

from combat_es import installed
from combat_es.model.rulebook import ORIGINS
from tests.support.games import Game
from tests.support.random_play import rule_systems

EVERY_SYSTEM = [*rule_systems(), "freeform"]


def flat(text):
    return " ".join(text.split())


def test_with_no_log_it_lists_the_systems_and_makes_no_file(combat, tmp_path):
    listed = combat("rules")
    assert all(name in listed for name in EVERY_SYSTEM)
    assert not list(tmp_path.iterdir())


def test_the_systems_can_be_listed_beside_a_log_too(combat):
    combat("new Road rules=wfrp2")
    systems = json.loads(combat("rules --systems --json"))["systems"]
    assert {each["system"] for each in systems} >= set(EVERY_SYSTEM)
    assert not any(each["fault"] for each in systems)


def test_with_a_fight_it_gives_the_options_as_they_now_stand(combat):
    combat("new Road rules=wfrp2 fury=off")
    combat("record ruling kills-at=6")
    assert "kills-at Now 6." in flat(combat("rules"))
    options = json.loads(combat("rules options --json"))["options"]
    assert (options["fury"]["value"], options["fury"]["default"]) == ("off", "everyone")


def test_players_see_neither_the_seed_nor_a_secret_ruling(combat):
    combat("new Road rules=wfrp2 seed=zebra")
    combat("record ruling offhand-parry=-37 secret=yes")
    for form in ("", " --json"):
        assert "zebra" in combat(f"rules{form}")
        shown = combat(f"rules --for players{form}")
        assert "zebra" not in shown
        assert "-37" not in shown


@pytest.mark.parametrize("name", EVERY_SYSTEM)
def test_a_system_is_listed_whole_within_80_columns(combat, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    system, text = installed.system(name), combat(f"rules {name}")
    book, words = system.book, flat(text)
    assert max(map(len, text.splitlines())) <= 80
    for rule in book.rules.values():
        assert f"{flat(rule.summary)} [{ORIGINS[rule.origin]}]".lower() in words.lower()
    fields = [name for name, field in book.fields.items() if field.role != "bookkeeping"]
    usages = [action.usage for action in book.actions.values()]
    for wanted in (*fields, *usages, *book.keys, *book.options, *system.ready_made):
        assert wanted in words


@pytest.mark.parametrize("name", EVERY_SYSTEM)
def test_the_json_holds_every_action_rule_and_field(combat, name):
    book, data = installed.system(name).book, json.loads(combat(f"rules {name} --json"))
    assert data["actions"].keys() | data["rules"].keys() == book.rules.keys()
    assert data["fields"].keys() == {n for n, f in book.fields.items() if f.role != "bookkeeping"}
    assert data["rules"]["set"]["origin"] == "program"


def test_a_topic_leaves_out_the_others(combat):
    shown = combat("rules WFRP2 Options")
    assert "OPTIONS" in shown
    assert "ACTIONS" not in shown


def test_a_word_finds_what_is_named_for_it_or_mentions_it(combat):
    data = json.loads(combat("rules wfrp2 parry --json"))
    assert {"parry", "defences"} <= data["rules"].keys()
    assert "offhand-parry" in data["options"]
    assert "shoot" not in data["actions"]


def test_an_action_comes_with_its_keys_and_arguments(combat):
    data = json.loads(combat("rules wfrp2 shoot --json"))
    assert {"hit", "damage"} <= data["keys"].keys()
    assert "into-melee" in data["arguments"]


def test_a_short_word_is_matched_against_names_alone(combat):
    assert json.loads(combat("rules wfrp2 a --json"))["fields"].keys() == {"a"}


def test_the_unchecked_rules_are_marked_and_can_be_listed(combat):
    shown = flat(combat("rules wfrp2 unchecked"))
    assert "prone-target" in shown
    assert shown.count("[") == shown.count("UNCHECKED]")
    assert "None of these" in combat("rules freeform unchecked")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("wfrp", "Did you mean wfrp2?"),
        ("wfrp2 optoins", "Did you mean options?"),
        ("wfrp2 '(*['", "Unknown topic"),
        ("--fight Nowhere", "There is no log"),
    ],
)
def test_a_wrong_word_is_refused_with_the_nearest(combat, words, said):
    assert said in combat(f"rules {words}", status=1)


def test_a_word_that_is_neither_system_nor_topic_gets_the_likelier_hint(combat):
    combat("new Road rules=freeform")
    assert "Did you mean wfrp2?" in combat("rules wfrp", status=1)
    refusal = combat("rules charge", status=1)
    assert 'Nothing in freeform mentions "charge"' in refusal
    assert "options" in refusal


@pytest.mark.parametrize("rules", installed.names())
def test_the_whole_reference_opens_with_lines_that_can_be_recorded(combat, rules):
    shown = combat(["rules", rules]).partition("For example:\n")[2]
    example = [line for line in shown.partition("\n\n")[0].splitlines() if line.startswith("  ")]
    assert len(example) >= 3
    game = Game(f"fight Road rules={rules}")
    for line in example:
        game(line)
        while question := game.fight.question:
            # Ana throws high, so that she goes first.
            is_anas = game.waiting[0] == "Ana"
            face = question.sides - 1 if is_anas else 1
            game.fight.answer(question.choices[-1] if question.choices else str(face))
