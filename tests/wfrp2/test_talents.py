import pytest

from tests.wfrp2.duel import duel

BOW = "gear=bow"
BLOW, SHOT = "attack Bob hit=10 damage=5", "shoot Bob hit=10 damage=5"
DART = 'cast "Magic dart" Bob casting=9 location=body damage=5'


@pytest.mark.parametrize(
    ("ann", "bob", "line", "lost"),
    [
        ("talents=strike-mighty-blow", "", BLOW, 6),
        (f"talents=strike-mighty-blow {BOW}", "", SHOT, 5),
        (f"talents=mighty-shot {BOW}", "", SHOT, 6),
        ("talents=mighty-shot", "", BLOW, 5),
        ("talents=mighty-missile mag=1", "", DART, 6),
        ("talents=strike-mighty-blow,mighty-shot mag=1", "", DART, 5),
        (f"talents=sure-shot {BOW}", "armour=2", SHOT, 4),
        (f"talents=sure-shot {BOW}", "", SHOT, 5),
        ("talents=sure-shot gear=longbow", "armour=2", SHOT, 5),
        ("talents=sure-shot gear=longbow", "armour=1", SHOT, 5),
        ("talents=street-fighting weapon=unarmed", "", BLOW, 2),
        ("talents=natural-weapons weapon=unarmed", "armour=1", BLOW, 4),
        ("sb=6", "tb=1", BLOW, 10),
    ],
)
def test_damage(ann, bob, line, lost):
    game = duel(ann, bob)
    game(f"Ann {line}")
    assert game["Bob"]["wounds"] == 12 - lost


@pytest.mark.parametrize(
    ("ann", "bob", "lines", "needed"),
    [
        ("talents=street-fighting weapon=unarmed", "", ["attack Bob"], 50),
        ("talents=street-fighting", "", ["attack Bob"], 40),
        (f"talents=sharpshooter {BOW}", "", ["aim", "shoot Bob"], 50),
        (f"talents=sharpshooter {BOW}", "", ["shoot Bob"], 30),
        ("talents=sharpshooter", "", ["aim", "attack Bob"], 50),
        ("", "", ["attack Bob off-hand"], 20),
        ("talents=ambidextrous", "", ["attack Bob off-hand"], 40),
        ("talents=grudge-born-fury", "race=Goblin", ["attack Bob"], 45),
        ("talents=grudge-born-fury", "race=sorcerer", ["attack Bob"], 40),
    ],
)
def test_the_number_to_hit(ann, bob, lines, needed):
    game = duel(ann, bob)
    game(*(f"Ann {line}" for line in lines))
    assert game.needed("hit") == [needed]


def test_strike_to_injure_adds_to_a_critical():
    game = duel("talents=strike-to-injure", "w=4")
    game(f"Ann {BLOW} critical=5", "expect Bob critical=7")


@pytest.mark.parametrize(("toughness", "stunned"), [(55, "no"), (56, "yes stunned.rounds=3")])
def test_strike_to_stun_does_no_damage_and_a_helmet_helps(toughness, stunned):
    game = duel("talents=strike-to-stun", "armour-head=2")
    game(f"Ann attack Bob stun hit=10 test=30,90,{toughness} duration=3")
    game(f"expect Bob wounds=12 stunned={stunned}")


def test_the_strength_test_to_stun_may_be_unopposed():
    game = duel("talents=strike-to-stun", options="stun-test=plain")
    game("Ann attack Bob stun hit=10 test=30,90 duration=1", "expect Bob stunned=yes")


def test_the_undead_cannot_be_stunned():
    game = duel("talents=strike-to-stun", "talents=undead wounds=0", "criticals=apply")
    game("Ann attack Bob stun hit=10", "hurt Bob 5 critical=15", "expect Bob critical=6 stunned=no")


@pytest.mark.parametrize(
    "line",
    ["attack Bob stun", "attack Bob disarm", "swift-attack Bob lightning-parry", "frenzy"],
)
def test_a_talent_is_needed(line):
    duel("a=2").refuses(f"Ann {line}", "lacks the talent")


@pytest.mark.parametrize(
    ("bob", "tests", "disarmed"),
    [("", "test=20,90", True), ("", "test=90", False), ("talents=natural-weapons", "", False)],
)
def test_disarm(bob, tests, disarmed):
    game = duel("talents=disarm", bob)
    game(f"Ann attack Bob disarm hit=10 {tests}")
    assert (game.waiting, game["Bob"]["disarmed"], game["Bob"]["wounds"]) == (None, disarmed, 12)


def test_natural_weapons_cannot_parry():
    game = duel(bob="talents=natural-weapons parrying=yes")
    game("Ann attack Bob hit=10")
    assert game.waiting == ("Ann", "damage")


def test_lightning_parry_trades_a_blow_for_a_parry():
    game = duel("talents=lightning-parry a=2")
    game("Ann swift-attack Bob lightning-parry hit=99", "Bob attack Ann hit=10")
    assert game.waiting == ("Ann", "defence")


def test_a_swift_attack_shares_its_blows_in_the_order_named():
    game = duel("a=3", more="add Cy side=red initiative=1 t=30 w=12")
    game("Ann swift-attack Bob Cy unaware hit=10,10,10 damage=1,2,3")
    assert (game["Bob"]["wounds"], game["Cy"]["wounds"]) == (11, 7)


def test_a_swift_attack_needs_a_blow_for_each_target():
    duel(more="add Cy initiative=1").refuses("Ann swift-attack Bob Cy", "too few Attacks")


def test_quick_draw_is_free_once_a_round():
    game = duel('talents=quick-draw gear="sword, dagger"')
    game("Ann aim", "Ann ready dagger", "expect Ann half-actions=1 weapon=dagger")
    game("Ann ready sword", "expect turn=Bob")


def test_a_swashbuckler_jumps_in_a_half_action():
    duel("talents=swashbuckler")("Ann jump", "expect Ann half-actions=1")


@pytest.mark.parametrize(("line", "needed"), [("s grapple", 45), ("ws grapple", 50), ("s", 35)])
def test_wrestling(line, needed):
    game = duel("talents=wrestling")
    field, _, grapple = line.partition(" ")
    game(f'Ann other "holds on" test={field} {"grapple=yes" if grapple else ""}')
    assert game.needed("test") == [needed]


def test_frenzy():
    game = duel("talents=frenzy wp=30")
    game("Ann frenzy", "Bob pass", "test Ann wp test=1")
    assert game.needed("test") == [40]
    game.refuses("Ann attack Bob", "frenzied")
    game.refuses("Ann disengage", "frenzied")
    game("Ann charge Bob hit=10 damage=5")
    assert (game.needed("hit"), game["Bob"]["wounds"]) == ([40], 6)


def test_any_spelling_is_taken_and_a_name_with_no_rule_is_a_label():
    game = duel()
    game(
        'set Ann talents="STRIKE_Mighty-Blow; Arcane Lore (Fire, Light)" qualities="Armor Piercing"'
    )
    assert game["Ann"]["talents"] == "strike-mighty-blow,arcane-lore(fire-light)"
    assert game["Ann"]["qualities"] == "armour-piercing"
    assert "no rule for arcane-lore(fire-light), so it is kept as a label" in game.told


def test_a_blow_cannot_both_stun_and_disarm():
    duel("talents=strike-to-stun,disarm").refuses("Ann attack Bob stun disarm", "cannot both")


def test_the_referee_may_allow_a_talent():
    duel()('Ann frenzy force="mushrooms"', "expect Ann frenzied=yes")


def test_a_goblin_with_no_race_is_known_by_name():
    game = duel("talents=grudge-born-fury", more="add Goblin side=red initiative=1")
    game("Ann attack Goblin")
    assert game.needed("hit") == [45]


def test_quick_draw_is_free_again_in_the_next_round():
    game = duel('talents=quick-draw gear="sword, dagger"')
    game("Ann ready dagger", "Ann pass", "Bob pass")
    game("Ann aim", "Ann ready sword", "expect Ann half-actions=1")
