"""What a target must be aware of, what a shot leaves out, and the slips that are pointed out."""

import pytest

from tests.wfrp2.duel import duel, profile


@pytest.mark.parametrize(
    ("bob", "words", "needed"),
    [
        ("prone=yes stunned=yes", "outnumber=3", 30),
        ("offhand=shield", "", 20),
        ("offhand=shield", "unaware=yes", 60),
        ("offhand=shield surprised=yes", "", 30),
    ],
)
def test_a_shot_has_no_melee_bonuses_and_a_shield_needs_awareness(bob, words, needed):
    game = duel("damage=3", bob)
    game(f"Ann shoot Bob {words} hit=99")
    assert game.needed("hit") == [needed]


def test_the_surprised_neither_parry_nor_dodge():
    game = duel(bob="offhand=shield skills=dodge-blow surprised=yes")
    game("Ann attack Bob hit=40 damage=5")
    assert game["Bob"]["wounds"] == 7
    assert "surprised-defence.none" in game.outcomes


@pytest.mark.parametrize("defence", ["parry", "dodge"])
def test_a_fortune_point_buys_a_defence_when_the_blow_lands(defence):
    game = duel("a=3", "fortune=2 offhand=shield skills=dodge-blow")
    game(
        f"Ann swift-attack Bob hit=40,30,20 defence=parry,dodge defend=10,10,10 buy=none,{defence}"
    )
    assert (game.waiting, game["Bob"]["wounds"], game["Bob"]["fortune"]) == (None, 12, 1)


@pytest.mark.parametrize(("book", "asked"), [("core", "damage"), ("full", "buy")])
def test_buying_a_defence_is_offered_only_with_the_full_book(book, asked):
    game = duel(bob="fortune=1", options=f"book={book} defaults=ask")
    game("Ann attack Bob hit=40")
    assert game.waiting[1] == asked


def test_a_stance_after_the_rounds_parry_gives_none_until_the_next_round():
    game = duel(bob="parrying=yes", more=f"add Cat side=blue initiative=10 {profile('')}")
    game("Ann attack Bob hit=10 defence=parry defend=10", "Bob parrying-stance")
    assert not game["Bob"]["parrying"]
    game("Cat attack Bob hit=10 damage=5")
    assert "already used this round's one parry" in game.told
    game("Cat pass")
    assert game["Bob"]["parrying"]
    game("Ann attack Bob hit=10 defence=parry defend=10")
    assert game["Bob"]["wounds"] == 7


def test_a_hit_lands_where_the_line_says():
    game = duel(bob="armour-arms=3")
    game("Ann attack Bob location=head mod=-20 hit=12 damage=7")
    assert (game["Bob"]["location"], game["Bob"]["wounds"]) == ("head", 5)


@pytest.mark.parametrize(
    ("bob", "words", "out", "fate"),
    [
        ("", "critical=10", True, 0),
        ("", "critical=8", False, 0),
        ("", "critical=10 out=no", False, 0),
        ("fate=2", "critical=9", True, 1),
    ],
)
def test_a_deadly_critical_that_the_referee_sets_takes_effect(bob, words, out, fate):
    game = duel(bob=bob)
    game(f"set Bob {words}")
    assert (game["Bob"]["out"], game["Bob"]["fate"]) == (out, fate)


def test_a_charge_needs_four_yards():
    game = duel()
    game.refuses("Ann charge Bob yards=3 hit=99", "at least 4 yards")
    game.refuses("Ann charge Bob squares=1 hit=99", "at least 4 yards")
    game("Ann charge Bob yards=4 hit=99")
    assert game["Ann"]["moved"] == 4


@pytest.mark.parametrize(
    ("ann", "bob", "line", "warning"),
    [
        ("weapon=crossbow", "", "shoot Bob hit=99", "set Ann crossbow.damage=4"),
        ("weapon=sword pistol.damage=4", "", "shoot Bob hit=99", "with=pistol"),
        ("weapon=bow damage=3 knife.damage=sb-3", "", "attack Bob hit=99", "with=knife"),
        ("", "helpless=yes", "attack Bob mod=10 damage=1,1", "without a roll"),
        ("", "", "charge Bob terrain=difficult hit=99", "no distance"),
        ("", "", "manoeuvre Bob blocked=yes mod=10", "makes no test"),
    ],
)
def test_a_likely_slip_is_pointed_out(ann, bob, line, warning):
    game = duel(ann, bob)
    game(f"Ann {line}")
    assert warning in " ".join(game.last.warnings)


@pytest.mark.parametrize(
    ("ann", "words"),
    [
        ("weapon=bow damage=3", ""),
        ("weapon=javelin damage=sb-1", ""),
        ("weapon=spear spear.damage=sb", ""),
        ("weapon=sword pistol.damage=4", "with=pistol"),
    ],
)
def test_a_shot_with_a_missile_gets_no_warning(ann, words):
    game = duel(ann)
    game(f"Ann shoot Bob {words} hit=99")
    assert not game.last.warnings


def test_a_shot_with_only_a_melee_weapon_is_taken_with_a_warning():
    step = duel("gear=rapier")("Ann shoot Bob hit=99")
    assert list(step.warnings) == [
        "Ann shoots with no missile weapon (rapier). If that is a slip, `undo`."
    ]
