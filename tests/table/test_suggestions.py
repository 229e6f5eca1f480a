import random

import pytest

from combat_es.language.unfinished import arguments
from combat_es.model.lines import ActionLine
from tests.support.games import Game, memory_log
from tests.support.random_play import RandomPlay, rule_systems
from tests.table.conftest import DUEL

GOBLINS = ['"Goblin 1"', '"Goblin 2"', '"Goblin 3"']


def offered(game, text):
    return [each.text for each in game.fight.suggest(text)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ger", ["Gertrude"]),
        ("Gertrude star", []),
        ("Gertrude all", ["all-out-attack"]),
        ("attack ", GOBLINS),
        ('attack "gob', GOBLINS),
        ("attack gob3", ['"Goblin 3"']),
        ("attack Goblin ", ["1", "2", "3"]),
        ("attack Goblin 3 da", ["damage="]),
        ("attack gob3 hit=31 defence=", ["defence=parry", "defence=dodge", "defence=none"]),
        ("attack gob3 Gertrude.h", ["Gertrude.hit="]),
        ("shoot gob3 with=", ["with=sword", "with=bow", "with=unarmed"]),
        ("set gob1 wou", ["wounds="]),
        ("set Gertrude qualities=fast,im", ["qualities=fast,impact"]),
        ("add Orc like=b", ["like=brute"]),
        ("add Orc side=g", ["side=goblins"]),
        ("add ", []),
        ("remove g", ["Gertrude", *GOBLINS, "goblins"]),
        ("ruling fury=", ["fury=everyone", "fury=off"]),
        ("fight Next rules=wf", ["rules=wfrp2"]),
        ("fight Next rules=wfrp2 kil", ["kills-at="]),
        ("fight Next from=", ["from=Duel"]),
    ],
)
def test_each_place_in_a_line_offers_what_belongs_there(typed, expected):
    assert offered(Game(DUEL), typed) == expected


def test_only_the_actions_that_are_legal_now_are_offered():
    game = Game(DUEL)
    assert {"attack", "charge", "aim"} <= set(offered(game, ""))
    assert "start" not in offered(game, "")
    assert "attack" not in offered(game, "gob2 ")
    game("attack gob1 hit=99")
    assert {"attack", "charge", "aim", "move"} & set(offered(game, "")) == {"aim", "move"}


def test_the_fallen_are_no_targets_and_allies_come_last():
    game = Game(DUEL)
    game("set gob2 out=yes", "pass")
    assert offered(game, "attack ") == ["Gertrude", '"Goblin 3"']


def test_a_waiting_exchange_offers_its_choices_and_no_actions():
    game = Game(DUEL)
    game("parrying-stance", "gob1 attack gert hit=5")
    assert offered(game, "")[:2] == ["parry", "none"]
    assert "move" not in offered(game, "")


def test_a_fighter_named_as_a_keyword_is_quoted():
    assert offered(Game("fight A rules=freeform\nadd Set"), "se") == ['"Set"', "set"]


@pytest.mark.parametrize("rules", rule_systems())
def test_whatever_was_then_played_had_been_offered_and_nothing_was_stored(rules):
    play = RandomPlay(memory_log(), rules, seed=3)
    for _ in range(25):
        digest, names = play.fight.digest, play.fight.chronicle.state.names
        suggester = play.fight.suggester()
        legal = {
            who: [s.word for s in suggester.in_line([name], "")] for who, name in names.items()
        }
        assert play.fight.digest == digest
        line = play.step().line
        if isinstance(line, ActionLine) and line.who:
            assert line.action in legal[line.who]


@pytest.mark.parametrize("rules", ["freeform", *rule_systems()])
def test_any_half_typed_text_gives_a_list(rules):
    if rules == "freeform":
        fight = Game("fight A rules=freeform\nadd Fighter count=2 hits=3").fight
    else:
        fight = RandomPlay(memory_log(), rules, seed=1).play(3)
    system, draw = fight.system, random.Random(1)
    pieces = [*system.actions, "set", "add", "roll", "fight", "Fighter", "f1", "2", *"\"'=.,#"]
    suggester = fight.suggester()
    for _ in range(300):
        text = "".join(
            draw.choice(pieces) + draw.choice(("", " ", " ")) for _ in range(draw.randrange(5))
        )
        assert all(each.text for each in suggester.after(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("why Kal'thas O'Hara", ["why", "Kal'thas", "O'Hara"]),
        ('4:"Ork 1".dice=6 “a b”', ["4:Ork 1.dice=6", "a b"]),
        (
            """--replace 4 'Kal'thas attack "Ork 1"'""",
            ["--replace", "4", 'Kal\'thas attack "Ork 1"'],
        ),
        (
            r'run C:\fights\a.fight "C:\my fights\"',
            ["run", r"C:\fights\a.fight", "C:\\my fights\\"],
        ),
        ('--reason "" x', ["--reason", "", "x"]),
    ],
)
def test_a_command_at_the_prompt_is_split_into_words(text, words):
    assert arguments(text) == words
