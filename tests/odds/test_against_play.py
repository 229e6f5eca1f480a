"""The branching table against the live one: over every face, and over seeded play."""

from math import sqrt

import pytest

from combat_es.language.writer import Writer
from tests.odds.exchanges import exchanges
from tests.odds.fights import game
from tests.odds.oracles import Player, brute_force, changes_in, seeded_play
from tests.support.games import memory_log
from tests.support.random_play import RandomPlay, rule_systems

# The line gives enough of each d100 to leave a few thousand rolls at most.
FINITE = [
    ("wfrp2", "Ana attack Orc force=x defend=90 critical=5", ["ruling fury=off"]),
    ("wfrp2", "Ana shoot Orc force=x hit=10", ["ruling fury=off"]),
    ("wfrp2", "Ana swift-attack Orc force=x hit=10,21 damage=3,7 critical=50", []),
    ("wfrp2", "Ana attack Orc force=x hit=90 fortune=yes defence=none damage=6", []),
    ("inquisitor", "Ana attack Orc defence=none location=99 damage=2 footing=9 shock=9", []),
    ("inquisitor", "Ana punt Orc defence=none hit=30 footing=9 shock=9 knockback=2", []),
    ("inquisitor", "Ana attack Orc defence=none hit=30 location=9 footing=99", []),
    ("inquisitor", "Ana disarm Orc defence=none mod=-70", []),
    ("inquisitor", "Ana disarm Orc hit=60 strength=55 riposte=hold", []),
    ("w40k2", "Ana attack Orc Ana.dice=3 wound=6,5 save=1,6,1,6,1,6", []),
    ("w40k2", "Ana attack Orc Ana.dice=2 Orc.dice=2 parry=none", ["set Ana weapon-damage=d3"]),
    ("w40k2", "Orc break-off Ana Orc.dice=5 Ana.dice=3 parry=none", ["set Orc save=8+/2d6"]),
    ("w40k2", "Ana shoot Orc cover=hard", ["set Ana bs=1 gear=boltgun", "set Orc field=5+"]),
    ("w40k2", "Ana shoot Orc hit=6 save=1,1,1", ['set Ana bs=4 gear="storm bolter"']),
    ("w40k2", "Ana attack Orc Ana.dice=3 parry=none save=1", ['set Ana gear="power fist"']),
    ("inquisitor", "Ana shoot Orc shots=2 location=99,9 damage=1,1", ["set Ana bs=60"]),
    ("deathzap", "Ana attack Orc bouts=3 df=3,3,3 mod=3", []),
    ("deathzap", "Ana attack Orc bouts=3 mod=3", ["ruling melee=figure"]),
    (
        "w40k-rpg",
        "add Imp side=orcs t=10 ag=20 wp=20 w=3 init=1 hit=5 defence=none pinning=99",
        ["ruling apart=far", "start opening=none Ana.init=9 orcs.init=1", "Ana overwatch"],
    ),
    ("w40k-rpg", "Ana shoot Orc force=x mode=semi defence=none", []),
    ("w40k-rpg", "Ana shoot Orc force=x mode=full hit=12 damage=4", []),
    ("w40k-rpg", "Ana shoot Orc force=x with=grenade hit=12 Orc.defend=99", []),
    (
        "w40k-rpg",
        "Ana shoot Orc force=x defence=none",
        ["set Ana qualities=tearing,proven(2),razor-sharp,reliable pen=1 clip=3"],
    ),
    (
        "w40k-rpg",
        "Ana shoot Orc force=x hit=90 fate=yes defence=none field=70 damage=4",
        ["set Ana fate=1 qualities=storm clip=3", "set Orc w=20 wounds=20"],
    ),
    (
        "w40k-rpg",
        "Ana shoot Orc force=x hit=12 defence=none damage=2",
        ["ruling edition=only-war", "set Ana qualities=concussive(1)", "set Orc field=30"],
    ),
    ("w40k-rpg", "Ana shoot Orc force=x hit=12 defence=none toxin=3", ["set Ana qualities=toxic"]),
    (
        "w40k-rpg",
        "Ana sweep Orc Grot force=x Grot.test=1 defence=none damage=3",
        ["set Ana qualities=flame"],
    ),
]

ENDLESS = [
    ("wfrp2", "Ana attack Orc force=x hit=10 defence=none critical=5", []),
    ("deathzap", "Ana attack Orc bouts=2 ma=4", []),
    ("deathzap", "Ana attack Orc bouts=2 targets=1,1 blocked=Orc", ["ruling melee=figure"]),
    ("w40k-rpg", "Ana shoot Orc force=x with=lasgun hit=12 defence=none", []),
]

WHOLE = [
    ("wfrp2", "Ana swift-attack Orc force=x defence=parry", []),
    ("wfrp2", "Ana feint Orc force=x fortune=yes", ["ruling opposed-tie=reroll"]),
    ("inquisitor", "Ana initiate Orc action=attack defence=parry riposte=punt", []),
    ("inquisitor", "Ana disarm Orc defence=sidestep", []),
    ("w40k2", "Orc attack Ana charge=yes parry=highest", ["set Orc a=3", "set Ana a=2"]),
    ("deathzap", "Ana attack Orc bouts=3", []),
    ("w40k-rpg", "Ana shoot Orc force=x mode=full defence=dodge", []),
]


@pytest.mark.parametrize(("rules", "line", "before"), FINITE)
def test_the_odds_equal_brute_force_over_every_face(rules, line, before):
    fight = game(rules, *before)
    for case in fight.fight.odds(line).cases:
        player = Player(fight, line, case.choices)
        chances, unreached = brute_force(player, most_runs=20_000)
        assert chances
        assert (unreached, case.unresolved, case.exact) == (0, 0, True)
        assert changes_in(case, player.before) == chances


@pytest.mark.parametrize(("rules", "line", "before"), ENDLESS)
def test_the_odds_of_an_endless_chain_lie_within_what_brute_force_leaves_open(rules, line, before):
    fight = game(rules, *before)
    (case,) = fight.fight.odds(line).cases
    player = Player(fight, line, case.choices)
    least, unreached = brute_force(player, most_runs=1_500)
    found = changes_in(case, player.before)
    assert case.unresolved < unreached < 0.02
    for change in found.keys() | least.keys():
        assert 0 <= found.get(change, 0) - least.get(change, 0) <= unreached, change


@pytest.mark.parametrize(("rules", "line", "before"), WHOLE)
def test_seeded_play_converges_on_the_odds(rules, line, before):
    fight, plays = game(rules, *before), 300
    case = fight.fight.odds(line).cases[0]
    made = dict(word.split("=") for word in line.split() if "=" in word) | case.choices
    player = Player(fight, line, made)
    shares, found = seeded_play(player, plays), changes_in(case, player.before)
    assert shares.keys() <= found.keys()
    for change, chance in found.items():
        allowed = 4 * sqrt(chance * (1 - chance) / plays) + 2 / plays
        assert abs(shares.get(change, 0) - chance) <= allowed, change


@pytest.mark.parametrize("rules", rule_systems())
def test_with_every_answer_given_the_odds_are_what_happened(rules):
    played = RandomPlay(memory_log(), rules, seed=3).play(60)
    fight, script = played.chronicle, played.system.book
    checked = 0
    for earlier, step in zip(fight.steps, fight.steps[1:], strict=False):
        if step.used and getattr(step.line, "action", None):
            before, after = (fight.until(each.number) for each in (earlier, step))
            (line,) = Writer(script, before.state).spell(step)
            (case,) = played.odds(line, at=earlier.number).cases
            old, new = before.summary()["fighters"], after.summary()["fighters"]
            assert changes_in(case, old) == {
                (name, field, value): 1
                for name, fields in new.items()
                for field, value in (dict.fromkeys(old[name]) | fields).items()
                if value != old[name].get(field) and field not in script.groups
            }
            checked += 1
    assert checked >= 10


@pytest.mark.parametrize("rules", rule_systems())
def test_chances_sum_to_one(rules):
    played = RandomPlay(memory_log(), rules, seed=5).play(12)
    asked = list(exchanges(played.chronicle))[:3]
    assert asked
    for before, line in asked:
        for case in played.odds(line, at=before).cases:
            for fields in case.after.values():
                for chances in fields.values():
                    assert sum(chances.values()) + case.unresolved == 1
                    assert all(chances.values())
