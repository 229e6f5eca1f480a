"""Exact odds against brute force, with talents, qualities and critical effects in play."""

import pytest

from tests.odds.oracles import Player, brute_force, changes_in
from tests.wfrp2.duel import duel

CASES = [
    ("talents=strike-mighty-blow,strike-to-injure", "w=3", "attack Bob hit=10 damage=3"),
    ("", "wounds=0 weapon=sword", "attack Bob damage=1 critical=35"),
    ("a=2", "wounds=0", "swift-attack Bob hit=12,10 damage=1,1 critical=5 duration=2"),
    ("a=2", "wounds=0", "swift-attack Bob hit=10,12 damage=2,1 critical=15"),
    ("talents=strike-to-stun qualities=pummelling", "", "attack Bob stun hit=10 test=9,90"),
    ("talents=disarm", "", "attack Bob disarm hit=10 test=15"),
    ('gear="repeater pistol" talents=sure-shot', "armour=1", "shoot Bob"),
    ("gear=blunderbuss", "", "shoot Bob location=body"),
    ("gear=bola", "", "shoot Bob"),
    ("disarmed=yes weapon=sword", "", "attack Bob"),
    ("mag=2 wp=40 talents=mighty-missile", "w=20", 'cast "Magic dart" Bob location=body'),
    ("talents=terrifying", "wp=30", "frighten"),
    ("bleeding=yes fate=1", "", "attack Bob hit=10"),
    ("skills=heal int=40", "wounds=5", "treat Bob"),
]


@pytest.mark.parametrize(("ann", "bob", "action"), CASES)
def test_the_odds_equal_brute_force(ann, bob, action):
    game, line = duel(ann, bob, "criticals=apply fury=off"), f"Ann {action}"
    (case,) = game.fight.odds(line).cases
    player = Player(game, line, case.choices)
    chances, unreached = brute_force(player, most_runs=5_000)
    assert chances
    assert (unreached, case.exact) == (0, True)
    assert changes_in(case, player.before) == chances
