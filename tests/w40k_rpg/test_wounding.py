import pytest

from tests.w40k_rpg.skirmish import details, lost, melee, skirmish

SHOT = "Ana shoot Ork hit=5 defence=none"


@pytest.mark.parametrize(
    ("pen", "die", "wounds"), [(0, 9, 4), (3, 9, 7), (9, 9, 8), (0, 5, 0), (0, 1, 0)]
)
def test_damage_is_less_the_armour_after_pen_and_the_toughness_bonus(pen, die, wounds):
    game = skirmish(Ana=f"pen={pen} melee-pen=1", Ork="armour-body=4 t=49")
    game(f"{SHOT} damage={die}")
    assert lost(game, "Ork") == wounds


def test_melee_has_its_own_damage_and_pen_and_adds_the_strength_bonus():
    game = melee(Ana="s=59 melee-damage=d10+1 melee-pen=1 pen=9 blast=3", Ork="armour=3")
    game("Ana attack Ork hit=5 defence=none damage=4")
    assert lost(game, "Ork") == 4 + 1 + 5 - 2 - 3


@pytest.mark.parametrize(
    ("dice", "faces", "wounds"), [("2d10+3", "4,5", 9), ("d10+d5", "4,5", 6), ("d10-d10", "9,1", 5)]
)
def test_any_dice_may_be_the_damage(dice, faces, wounds):
    game = skirmish(Ana=f"damage={dice}")
    game(f"{SHOT} damage={faces}")
    assert lost(game, "Ork") == wounds


def test_fixed_damage_asks_for_no_die():
    game = skirmish(Ana="damage=7")
    game(SHOT)
    assert (lost(game, "Ork"), game.waiting) == (4, None)


@pytest.mark.parametrize(
    ("dice", "ork", "asked"),
    [
        ("d5+1", "armour=3", False),
        ("d5+1", "armour=2", True),
        ("d5+1", "cover=6", False),
        ("d5+1", "cover=5 armour=9", True),
        ("d10", "armour=20", True),
    ],
)
def test_a_damage_die_that_cannot_matter_is_not_asked_for(dice, ork, asked):
    game = skirmish(Ana=f"damage={dice}", Ork=ork)
    game(SHOT)
    assert (game.waiting == ("Ana", "damage")) is asked


@pytest.mark.parametrize(
    ("ork", "die", "critical", "out"),
    [
        ("w=5", 5, 0, False),
        ("w=2", 9, 7, False),
        ("w=1", 9, 8, True),
        ("w=0 critical=6", 2, 8, True),
    ],
)
def test_damage_beyond_the_wounds_adds_up_until_it_puts_him_out(ork, die, critical, out):
    game = skirmish(Ork=ork)
    game(f"{SHOT} damage={die}")
    assert [game["Ork"][field] for field in ("wounds", "critical", "out")] == [0, critical, out]


def test_dies_at_is_an_option():
    game = skirmish("dies-at=2", Ork="w=1")
    game(f"{SHOT} damage=3")
    assert game["Ork"]["out"]


@pytest.mark.parametrize(("critical", "out"), [(7, False), (8, True)])
def test_critical_damage_that_the_referee_sets_counts_too(critical, out):
    game = skirmish()
    game(f"set Ork critical={critical}")
    assert game["Ork"]["out"] is out


def test_a_missing_field_waits_before_the_die_is_asked_for():
    game = skirmish(Ork="t=none")
    game(SHOT)
    assert game.waiting == ("Ork", "t")


@pytest.mark.parametrize(
    ("dice", "wounds"),
    [("damage=10 fury=51", 10), ("damage=10,9 fury=50", 19), ("damage=10,10,2 fury=1", 22)],
)
def test_in_the_first_edition_fury_tests_the_attack_again_and_adds_dice(dice, wounds):
    game = skirmish(Ork="ranges.Ana=close")
    game(f"{SHOT} {dice}")
    assert (lost(game, "Ork"), game.waiting, game.needed("fury")) == (wounds, None, [50])


@pytest.mark.parametrize(
    ("dice", "faces", "fury"),
    [
        ("2d10", "10,1", True),
        ("2d10", "5,5", False),
        ("d10+d10", "10,1", True),
        ("d20", "10", False),
        ("d20-d10", "20,10", False),
    ],
)
def test_only_a_natural_ten_on_a_d10_is_fury(dice, faces, fury):
    game = skirmish(Ana=f"damage={dice}")
    game(f"{SHOT} damage={faces}")
    assert (game.waiting == ("Ana", "fury")) is fury


def test_in_only_war_fury_is_a_d5_critical_effect():
    game = skirmish("edition=only-war")
    game.refuses(f"{SHOT} damage=10 fury=6", "A d5 has no face 6")
    game(f"{SHOT} damage=10 fury=5")
    assert (lost(game, "Ork"), game["Ork"]["critical"]) == (10, 0)
    assert details(game, "effect", "fury") == [5]


@pytest.mark.parametrize(("die", "wounds"), [(10, 1), (9, 0)])
def test_in_only_war_fury_that_does_not_get_through_is_one_wound(die, wounds):
    game = skirmish("edition=only-war", Ork="armour=12")
    game(f"{SHOT} damage={die}")
    assert (lost(game, "Ork"), game.waiting) == (wounds, None)


def test_in_only_war_no_effect_is_rolled_for_the_dead():
    game = skirmish("edition=only-war", Ork="w=1")
    game(f"{SHOT} damage=10")
    assert (game["Ork"]["out"], game.waiting) == (True, None)


@pytest.mark.parametrize(
    ("die", "outcomes"), [(5, ["damage.wounds"]), (6, ["damage.wounds", "critical.taken"])]
)
def test_losing_just_the_last_wound_is_not_critical(die, outcomes):
    game = skirmish(Ork="w=5")
    game(f"{SHOT} damage={die}")
    assert game.outcomes[1:] == outcomes


def test_the_referee_may_keep_someone_in_who_should_be_out():
    game = skirmish()
    game("set Ork critical=9 fatigue=9 out=no", "set Ork wounds=1")
    assert not game["Ork"]["out"]
