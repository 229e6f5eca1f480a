import pytest

from tests.inquisitor.duel import ANN_WINS, MISS, duel, pressing

HIT = "Ann attack Bob defence=none hit=50 location=1"


@pytest.mark.parametrize(("words", "left"), [("", 2), ("combined=yes", 3)])
@pytest.mark.parametrize("skills", ["stances", "stance-rooted"])
def test_a_stance_costs_an_action_unless_it_is_combined(skills, words, left):
    game = duel(f"skills={skills}")
    game(f"Ann stance kind=rooted {words}")
    assert (game["Ann"]["stance"], game["Ann"]["actions"]) == ("rooted", left)


@pytest.mark.parametrize(
    ("ann", "refusal"),
    [
        ("", "lacks the skill"),
        ("skills=stance-soft", "lacks the skill"),
        ("skills=stances armed=no", "weapon in hand"),
    ],
)
def test_a_stance_needs_the_skill_and_a_weapon(ann, refusal):
    game = duel(ann)
    game.refuses("Ann stance kind=rooted", refusal)
    game("Ann stance kind=rooted force=allowed")
    assert game["Ann"]["stance"] == "rooted"


def test_dropping_a_stance_is_free():
    game = duel("stance=soft")
    game("Ann stance kind=none")
    assert (game["Ann"]["stance"], game["Ann"]["actions"]) == ("none", 3)


@pytest.mark.parametrize(
    ("hands", "before"),
    [(1, 'other "opens the door" hands=yes'), (2, 'other "shouts"'), (2, "move")],
)
def test_it_combines_with_an_action_that_leaves_the_weapon_free(hands, before):
    game = duel(f"skills=stances hands={hands}")
    game(f"Ann {before}", "Ann stance kind=soft combined=yes")
    assert game["Ann"]["stance"] == "soft"


@pytest.mark.parametrize(
    ("hands", "before"),
    [(2, 'other "opens the door" hands=yes'), (1, "pick-up"), (1, f"attack Bob {MISS}")],
)
@pytest.mark.parametrize("after", ["set Ann actions=1", "Ann turn aside=4"])
def test_after_one_that_needs_the_weapons_hand_it_must_go_with_the_next(hands, before, after):
    game = pressing(f"skills=stances hands={hands}")
    game(f"Ann {before}", "set Ann actions=0")
    game.refuses("Ann stance kind=soft combined=yes", "a hand that the weapon needs")
    game(after, "Ann stance kind=soft combined=yes")
    assert game["Ann"]["stance"] == "soft"


@pytest.mark.parametrize(
    ("stance", "skills", "line", "kept"),
    [
        ("soft", "none", "Ann move", True),
        ("soft", "none", "Ann move pace=run", False),
        ("soft", "swift-footwork", "Ann move pace=run", True),
        ("soft", "swift-footwork", "Ann move pace=sprint", False),
        ("soft", "none", "Ann stand", True),
        ("soft", "none", "Ann pick-up", False),
        ("soft", "none", 'Ann other "shouts"', True),
        ("soft", "none", 'Ann other "reloads" hands=yes', False),
        ("soft", "none", "Ann turn aside=5", True),
        ("soft", "none", "set Ann armed=no", False),
        ("soft", "none", "set Ann armed=yes", True),
        ("soft", "none", "set Ann armed=no stance=soft", True),
        ("rooted", "swift-footwork", "Ann move", False),
        ("rooted", "none", "Ann stand", False),
        ("rooted", "none", 'Ann other "shouts"', True),
        ("rooted", "none", f"{ANN_WINS} action=attack {MISS}", True),
        ("rooted", "none", "Bob attack Ann force=go defence=dodge defend=90 hit=90", True),
        ("rooted", "none", "Bob disarm Ann force=go defence=none hit=50 strength=45", False),
    ],
)
def test_what_ends_a_stance(stance, skills, line, kept):
    game = duel(f"stance={stance} skills={skills}")
    game(line)
    assert game["Ann"]["stance"] == (stance if kept else "none")


@pytest.mark.parametrize(
    ("ann", "bob", "needed"),
    [
        ("aggressive", "none", 71),
        ("defensive", "none", 31),
        ("none", "aggressive", 31),
        ("none", "defensive", 71),
        ("rooted", "soft", 51),
        ("aggressive", "deceptive", 51),
        ("deceptive", "defensive", 51),
    ],
)
def test_stances_change_the_initiative(ann, bob, needed):
    game = duel(f"stance={ann}", f"stance={bob}")
    game("Ann initiate Bob init=50")
    assert game.needed("init") == [needed]


@pytest.mark.parametrize("defence", ["block", "parry", "sidestep", "dodge"])
@pytest.mark.parametrize(
    ("ann", "bob", "needed"),
    [
        ("none", "aggressive", 40),
        ("none", "defensive", 80),
        ("aggressive", "none", 60),
        ("deceptive", "aggressive", 60),
        ("deceptive", "defensive", 60),
    ],
)
def test_stances_change_every_defence_but_no_attack(defence, ann, bob, needed):
    game = pressing(f"stance={ann}", f"stance={bob}")
    game(f"Ann attack Bob defence={defence} hit=60")
    assert game.needed("defend") == [needed]


@pytest.mark.parametrize(
    ("ann", "bob", "options", "die", "yards"),
    [
        ("none", "rooted", "", 2, 1),
        ("none", "rooted", "", 3, 2),
        ("none", "rooted", "halves=down", 3, 1),
        ("none", "soft", "", 2, 4),
        ("deceptive", "rooted", "", 2, 2),
        ("deceptive", "soft", "", 3, 3),
    ],
)
def test_rooted_halves_knockback_and_soft_doubles_it(ann, bob, options, die, yards):
    game = pressing(f"damage=9 stance={ann}", f"stance={bob}", options)
    game(f"{HIT} knockback={die}")
    assert (game["Bob"]["knockback"], game.waiting) == (yards, ("Bob", "footing"))


@pytest.mark.parametrize(
    ("bob", "falls"),
    [("stance=soft s=50", True), ("stance=soft s=60", False), ("stance=none s=20", False)],
)
def test_the_soft_fall_without_a_test_beyond_a_tenth_of_strength(bob, falls):
    game = pressing("damage=9", bob)
    game(f"{HIT} knockback=3")
    assert (game["Bob"]["prone"], game.waiting) == (falls, None if falls else ("Bob", "footing"))


@pytest.mark.parametrize(("ann", "injury"), [("none", 2), ("deceptive", 5)])
def test_the_soft_ignore_the_strength_bonus_for_injury_and_knockback(ann, injury):
    game = pressing(f"damage=2 s=80 stance={ann}", "stance=soft")
    game(HIT)
    assert game["Bob"]["injury"] == injury
    assert game.waiting == (("Ann", "knockback") if injury == 5 else None)


@pytest.mark.parametrize(
    ("ann", "bob", "told"),
    [
        ("deceptive", "soft", True),
        ("soft", "deceptive", True),
        ("deceptive", "none", False),
        ("deceptive", "deceptive", False),
        ("soft", "rooted", False),
    ],
)
@pytest.mark.parametrize("line", ["initiate", "attack"])
def test_the_table_is_told_when_a_stance_is_cancelled(line, ann, bob, told):
    game = pressing(f"stance={ann}", f"stance={bob}")
    game(f"Ann {line} Bob")
    assert ("deceptive-stance.cancels" in game.outcomes) == told
    assert game["Bob"]["stance"] == bob


@pytest.mark.parametrize(("stance", "told"), [("soft", ["swift-footwork.keeps"]), ("none", [])])
def test_the_table_is_told_when_swift_footwork_keeps_a_stance(stance, told):
    game = duel(f"stance={stance} skills=swift-footwork")
    game("Ann move pace=run")
    assert game.outcomes == told
