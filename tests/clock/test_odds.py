"""The odds with conditions and house rules, against brute force."""

import pytest

from tests.odds.fights import game
from tests.odds.oracles import Player, brute_force, changes_in

STARTED = ["ruling fury=off", "start Ana.init=9 Orc.init=1"]
CASES = [
    (
        "wfrp2",
        "Ana attack Orc defend=50 damage=7 critical=50",
        [*STARTED, "condition Ana hexed rounds=1 hurts=d4 to-hit-=15", 'ruling "R" parry+=10'],
    ),
    ("wfrp2", "Ana aim", [*STARTED, "condition Ana stunned until=t hurts=d6"]),
    ("wfrp2", "hurt Orc,Ana 2d6 critical=5", ['ruling "R" critical+=1']),
    ("wfrp2", "test Orc ag fail=afraid rounds=d3", ["condition Orc hexed tests-=5"]),
    ("inquisitor", "hurt Orc d6", ['ruling "R" tests+=10 if.side=orcs']),
    ("inquisitor", "Ana disarm Orc defence=none strength=30", ["condition Ana keen to-hit+=9"]),
    ("w40k2", "round", ["condition Orc burning hurts=d3 rounds=1", "condition Ana x heals=d2"]),
    ("w40k2", "Ana attack Orc Ana.dice=3 Orc.dice=2 parry=none", ['ruling "R" score+=1 save+=2']),
    ("deathzap", "Ana attack Orc bouts=2 ma.mod=1", ["condition Orc shaken defence-=2"]),
    ("w40k-rpg", "Ana shoot Orc force=x defence=none", ['ruling "R" damage+=2 to-hit+=5']),
]


@pytest.mark.parametrize(("rules", "line", "before"), CASES)
def test_the_odds_equal_brute_force(rules, line, before):
    fight = game(rules, *before)
    for case in fight.fight.odds(line).cases:
        player = Player(fight, line, case.choices)
        chances, unreached = brute_force(player, most_runs=20_000)
        assert chances
        assert (unreached, case.unresolved, case.exact) == (0, 0, True)
        assert changes_in(case, player.before) == chances
