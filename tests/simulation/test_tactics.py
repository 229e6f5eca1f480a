"""What each system's own tactics do, seen in the lines that `auto` records."""

import pytest

from projections import View
from tests.simulation.fights import simulated
from tests.support.games import Game

WFRP = "fight T rules=wfrp2 dice=auto seed=1 {options}\n" + "\n".join(
    (
        "add Ann ws=0 bs=0 s=30 t=30 ag=30 w=9 auto=yes initiative=9 {ann}",
        "add Bo ws=0 s=30 t=30 ag=30 w=9 auto=yes initiative=1 tactics=pass\nstart",
    )
)
RPG = "fight T rules=w40k-rpg dice=auto seed=1 {options}\n" + "\n".join(
    (
        "add Ann ws=30 bs=30 s=30 t=150 ag=30 wp=30 w=9 auto=yes initiative=9 {ann}",
        "add Bo ws=0 s=30 t=30 ag=30 wp=30 w=900 auto=yes initiative=1 tactics=pass",
        "start opening=none",
    )
)


def annals(script, ann, turns, options=""):
    """The actions that Ann takes in her first turns, each with any weapon that it names."""
    game = Game(script.format(ann=ann, options=options))
    for _ in range(2 * turns):
        game("auto")
    assert (
        Game(View(game.fight).export("script").text()).state["fighters"] == game.state["fighters"]
    )
    lines = (step.line for step in game.fight.chronicle.steps if step.text.startswith("Ann"))
    return [f"{line.action} {line.weapon}".strip() for line in lines]


@pytest.mark.parametrize(
    ("ann", "turns", "expected"),
    [
        ("", 1, ["attack", "parrying-stance"]),
        ("offhand=shield", 1, ["aim", "attack"]),
        ("weapon=horns talents=natural-weapons", 1, ["aim", "attack"]),
        ("a=2", 1, ["swift-attack"]),
        ("prone=yes", 1, ["stand", "attack"]),
        ("weapon=bow damage=3", 1, ["aim", "shoot"]),
        ("gear=bow", 2, ["shoot", "reload", "shoot", "reload"]),
        ("gear=bow a=2 talents=rapid-reload", 1, ["swift-attack"]),
        ("gear=bow talents=rapid-reload", 1, ["aim", "shoot"]),
        ("weapon=gun damage=4 a=2", 1, ["aim", "shoot"]),
        ("offhand=shield staggered=yes", 1, ["attack"]),
        ("weapon=gun damage=4 destroyed=yes", 1, ["ready unarmed", "attack"]),
        ("weapon=gun damage=4 jammed=yes axe.damage=sb", 1, ["ready axe", "attack"]),
    ],
)
def test_in_wfrp(ann, turns, expected):
    assert annals(WFRP, ann, turns) == expected


@pytest.mark.parametrize(
    ("ann", "turns", "expected"),
    [
        ("damage=d10 range=100", 1, ["aim", "shoot"]),
        ("damage=d10 range=100 rof=S/3/- clip=3", 2, ["shoot", "reload"]),
        ("damage=d10 range=100 jammed=yes", 1, ["clear"]),
        ("melee-damage=d10", 3, ["close-on", "charge", "aim", "attack"]),
        ("weapon=axe melee-damage=d5 gun.damage=d10+5 gun.range=100", 1, ["aim", "shoot gun"]),
    ],
)
def test_in_the_40k_rpg(ann, turns, expected):
    assert annals(RPG, ann, turns) == expected


def test_in_40k_a_model_with_a_gun_shoots_until_it_is_in_contact():
    game = Game("""
        fight T rules=w40k2 dice=auto seed=1
        add Ann ws=3 bs=3 s=3 t=3 i=3 w=50 auto=yes weapon=rifle weapon-s=3 weapon-range=12/24
        add Bo ws=3 s=3 t=3 i=3 w=50 auto=yes""")
    game("auto", "auto", "auto")
    lines = [step.text for step in game.fight.chronicle.steps[3:]]
    assert lines == ["Ann shoot Bo", "Bo attack Ann", "round", "Ann attack Bo"]


def test_a_fight_ends_with_gear_talents_and_critical_effects():
    profile = "ws=45 bs=45 s=35 t=30 ag=35 wp=30 w=6 fate=1 fortune=1"
    game = Game(f"""
        fight Full rules=wfrp2 book=full criticals=apply
        add Slayer side=a {profile} a=2 talents=strike-mighty-blow gear="great weapon"
        add Gunner side=a {profile} gear="pistol, hand weapon, leather jack"
        add Archer side=b {profile} talents=rapid-reload gear=bow
        add Guard side=b {profile} skills=dodge-blow gear="hand weapon, shield" """)
    assert simulated(game, 60)[0].undecided < 0.1


@pytest.mark.parametrize(
    ("ann", "expected"),
    [
        ("mag=1", ["attack", "parrying-stance"]),
        ("mag=1 skills=channelling", ["channel", "cast magic dart"]),
        ("mag=2", ["cast magic dart", "attack"]),
        ("mag=2 skills=channelling", ["channel", "cast fire ball"]),
    ],
)
def test_a_wfrp_wizard_casts_the_hardest_missile_that_an_average_roll_makes(ann, expected):
    known = 'wp=50 spells="magic dart, fire ball, doze (3)"'
    game = Game(WFRP.format(ann=f"{known} {ann}", options=""))
    game("set Bo wounds=900 w=900", "auto")
    lines = [step.line for step in game.fight.chronicle.steps if step.text.startswith("Ann")]
    assert [f"{line.action} {line.text}".strip() for line in lines] == expected


def test_wfrp_tactics_spend_fortune_on_a_miss():
    game = Game("""
        fight T rules=wfrp2 dice=auto defaults=ask seed=2
        add Ann ws=1 s=30 t=30 ag=30 w=9 fortune=2 initiative=9
        add Bo ws=40 s=30 t=30 ag=30 w=9 initiative=1
        start""")
    game.fight.record("auto", ask=True)
    assert game["Ann"]["fortune"] == 1


def test_one_whom_the_start_of_the_turn_puts_out_takes_no_action():
    game = Game(
        """
        fight T rules=inquisitor
        add Ann side=a ws=50 s=50 t=40 speed=4 damage=d6
        add Cy side=a ws=0 s=50 t=40 speed=1 tactics=pass
        add Bo side=b ws=0 s=50 t=40 speed=1 tactics=pass
        condition Ann burning hurts=99
        """
    )
    assert simulated(game, 3, most_rounds=2)[0].out == {"Ann": 1, "Cy": 0, "Bo": 0}
