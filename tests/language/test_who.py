import msgspec
import pytest

from combat_es.errors import Refused
from combat_es.language.who import group
from combat_es.model.lines import RemoveLine
from projections.export.script import script
from tests.support.games import Game

NAMES = {
    "a": "Ann", "b": "Bo, the Bold", "c": "Watch Captain", "p": "Pieter", "1": "Goblin 1",
    "2": "Goblin 2", "k": "Goblin King", "s": "All Seeing Eye",
}  # fmt: skip
SIDES = dict(
    zip(NAMES, ["party", "party", "watch", "watch", "foes", "foes", "foes", "ann"], strict=True)
)


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("ann", "a"),
        ("watch", "cp"),
        ("wat", "c"),
        ("Pieter, Ann", "pa"),
        ("Bo, the Bold,gob2", "b2"),
        ("party,Ann,all Goblin", "ab12"),
        ("all goblins", "12"),
        ("all foes", "12k"),
        ("all seeing", "s"),
    ],
)
def test_who(typed, ids):
    assert "".join(group(typed, NAMES, SIDES)) == ids


@pytest.mark.parametrize("typed", ["Goblin", "all Orc", "Ann,Zed", ",", "all Ann,,Zed"])
def test_an_unknown_or_ambiguous_group_is_refused(typed):
    with pytest.raises(Refused):
        group(typed, NAMES, SIDES)


def test_a_line_for_one_fighter_stores_no_list():
    assert msgspec.json.encode(RemoveLine("#1")) == b'{"line":"remove","who":"#1"}'


def test_a_side_is_set_and_removed_in_one_step():
    game = Game("""
        fight Masonry rules=wfrp2
        add "Watch Captain" side=watch w=12
        add Pieter side=watch w=12
        add Goblin count=2 side=foes ag=30 w=8
        set watch wounds-=3
    """)
    assert [game[name]["wounds"] for name in ("Watch Captain", "Pieter")] == [9, 9]
    game.refuses("set watch name=Al", "one at a time")
    game.refuses("remove Goblin", "could be")
    game("remove watch", "start Goblin.init=6")
    assert game.waiting is None
    again = Game(script([game.fight.chronicle]))
    assert [s.line for s in again.fight.chronicle.steps] == [
        s.line for s in game.fight.chronicle.steps
    ]
