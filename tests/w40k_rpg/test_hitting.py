import pytest

from tests.w40k_rpg.skirmish import details, melee, skirmish


def to_hit(game, line):
    game(f"Ana {line} hit=90")
    return game.needed("hit")[0]


@pytest.mark.parametrize(
    ("range", "usual", "short"),
    [
        ("engaged", 40, 40),
        ("point-blank", 70, 70),
        ("close", 50, 50),
        ("nearby", 40, 40),
        ("far", 40, 30),
        ("long", 30, 30),
        ("extreme", 10, 10),
    ],
)
def test_range_modifies_a_shot_and_a_short_gun_is_at_long_range_once(range, usual, short):
    for metres, needed in ((16, usual), (15, short), (8, short)):
        game = skirmish(Ana=f"range={metres} ws=1", Ork=f"ranges.Ana={range}")
        assert to_hit(game, "shoot Ork") == needed


def test_a_gun_under_eight_metres_reaches_only_its_own_place():
    skirmish(Ana="range=7").refuses("Ana shoot Ork", "too short a range")
    assert to_hit(skirmish("apart=nearby", Ana="range=7"), "shoot Ork") == 40


def test_a_shot_at_another_place_needs_the_guns_range():
    skirmish(Ana="range=none").refuses("Ana shoot Ork", "Ana has no range")


@pytest.mark.parametrize(
    ("mode", "first", "only_war"), [("single", 40, 50), ("semi", 50, 40), ("full", 60, 30)]
)
def test_each_edition_has_its_modifiers_for_the_modes(mode, first, only_war):
    assert to_hit(skirmish(), f"shoot Ork mode={mode}") == first
    assert to_hit(skirmish("edition=only-war"), f"shoot Ork mode={mode}") == only_war


@pytest.mark.parametrize(
    ("rof", "line"),
    [("S/3/-", "shoot Ork mode=full"), ("-/-/6", "shoot Ork"), ("S/-/-", "suppress Ork")],
)
def test_a_mode_that_the_gun_lacks_is_refused(rof, line):
    skirmish(Ana=f"rof={rof}").refuses(f"Ana {line}", "gun has no")


@pytest.mark.parametrize(("out", "needed"), [("no", 20), ("yes", 40)])
def test_a_shot_into_a_melee_is_minus_twenty(out, needed):
    game = skirmish(Ana="", Ork="", Brann=f"ranges.Ork=engaged out={out}")
    assert to_hit(game, "shoot Ork") == needed


@pytest.mark.parametrize(("friends", "needed"), [(0, 40), (1, 50), (2, 60), (3, 60)])
def test_ganging_up_counts_those_engaged_with_the_target(friends, needed):
    game = melee("apart=nearby", Ana="bs=1", Brann="", Cato="", Dara="", Ork="", Wolf="side=wild")
    game("set Wolf ranges.Ork=engaged")
    for name in ("Brann", "Cato", "Dara")[:friends]:
        game(f"set {name} ranges.Ork=engaged")
    assert to_hit(game, "attack Ork") == needed


@pytest.mark.parametrize(("mod", "needed"), [(30, 100), (31, 100), (-90, -20), (-91, -20), (5, 75)])
def test_modifiers_total_sixty_at_most(mod, needed):
    assert to_hit(skirmish(Ork="ranges.Ana=point-blank"), f"shoot Ork mod={mod}") == needed


def test_mod_goes_on_a_blow_too():
    assert to_hit(melee(), "attack Ork mod=-7") == 33


@pytest.mark.parametrize("line", ["attack Ork", "shoot Ork"])
@pytest.mark.parametrize(("option", "needed"), [("", 50), ("aim-bonus=20", 60)])
def test_aim_helps_the_next_attack_alone(line, option, needed):
    game = melee(option)
    game("Ana aim")
    assert to_hit(game, line) == needed
    game("Ork pass")
    assert to_hit(game, line) == 40


def test_an_aim_lasts_into_the_next_turn_but_not_past_another_action():
    game = skirmish()
    game("Ana aim", "Ana pass", "Ork pass")
    assert game["Ana"]["aiming"]
    game("Ana take-cover ap=1")
    assert to_hit(game, "shoot Ork") == 40


@pytest.mark.parametrize(("roll", "outcome"), [(40, "to-hit.hit"), (41, "to-hit.miss")])
def test_a_hit_is_at_or_under_the_number(roll, outcome):
    game = skirmish()
    game(f"Ana shoot Ork hit={roll}")
    assert game.outcomes == [outcome]


@pytest.mark.parametrize(("mode", "lowest"), [("single", 96), ("semi", 94), ("full", 94)])
def test_a_gun_jams_whatever_was_needed(mode, lowest):
    for roll, jammed in ((lowest - 1, False), (lowest, True), (100, True)):
        game = skirmish(Ana="bs=100")
        game(f"Ana shoot Ork mode={mode} hit={roll}")
        assert (game["Ana"]["jammed"], game.waiting is None) == (jammed, jammed)


def test_a_miss_just_short_of_a_jam_is_only_a_miss():
    game = skirmish()
    game("Ana shoot Ork hit=95")
    assert game.outcomes == ["to-hit.miss"]


def test_a_jam_lasts_until_a_full_action_clears_it():
    game = skirmish()
    game.refuses("Ana clear", "not jammed")
    game("Ana shoot Ork hit=96", "Ork pass")
    for line in ("shoot Ork", "suppress Ork", "overwatch"):
        game.refuses(f"Ana {line}", "jammed")
    game("Ana clear")
    assert (game["Ana"]["jammed"], game.state["turn"]) == (False, "Ork")


def test_a_jam_is_of_one_gun():
    game = skirmish(Ana="pistol.range=30 pistol.damage=d10")
    game("Ana shoot Ork with=pistol hit=96", "Ork pass")
    game.refuses("Ana shoot Ork with=pistol", "jammed")
    assert to_hit(game, "shoot Ork") == 40


@pytest.mark.parametrize(
    ("rolls", "location"),
    [
        ((10, 1), "head"),
        ((11, 2), "right arm"),
        ((12, 3), "left arm"),
        ((13, 7), "body"),
        ((17, 58), "right leg"),
        ((68, 99, 100), "left leg"),
    ],
)
def test_the_swapped_roll_gives_the_location_and_a_blade_never_jams(rolls, location):
    for roll in rolls:
        game = melee(Ana="ws=100")
        game(f"Ana attack Ork hit={roll} defence=none damage=1")
        assert details(game, "location") == [location]


@pytest.mark.parametrize(
    ("pairs", "needed"),
    [
        ("Brann-Ork", 50),
        ("Brann-Ork Ana-Grot", 50),
        ("Brann-Ork Brann-Grot Cato-Ork", 60),
        ("Brann-Ork Brann-Grot Cato-Ork Dara-Grot", 60),
        ("Brann-Ork Cato-Ork Dara-Grot", 60),
        ("Ana-Grot", 40),
    ],
)
def test_ganging_up_counts_the_attackers_side_engaged_with_the_target(pairs, needed):
    game = melee("apart=nearby", Ana="", Brann="", Cato="", Dara="", Ork="", Grot="")
    for one, other in (pair.split("-") for pair in pairs.split()):
        game(f"set {one} ranges.{other}=engaged")
    game("Ana attack Ork")
    assert game.needed("hit") == [needed]


def test_a_gun_with_no_rate_of_fire_shoots_singly_and_a_burst_names_the_field():
    game = skirmish()
    game("add Cato side=blue bs=40 range=50 damage=d10 initiative=30")
    game.refuses("Cato suppress Ork", "set Cato rof=")
    game.refuses("Cato shoot Ork mode=semi", "set Cato rof=")
    game("Cato shoot Ork")
    assert game.needed("hit") == [40]


@pytest.mark.parametrize(("mode", "needed"), [("semi-auto", 50), ('"Full Auto"', 60)])
def test_a_gun_may_be_written_as_the_books_do(mode, needed):
    game = skirmish(Ana="range=100m damage=1d10+3E")
    assert (game["Ana"]["range"], game["Ana"]["damage"]) == (100, "d10+3")
    game(f"Ana shoot Ork mode={mode}")
    assert game.needed("hit") == [needed]


def test_the_die_typed_for_a_harmless_hit_does_not_go_to_the_next():
    # Three hits: body, body, arm.
    game = skirmish(Ana="damage=d5+3 rof=S/-/3", Ork="armour-body=9")
    game("Ana shoot Ork mode=full hit=5 defence=none damage=5,4,1")
    assert game["Ork"]["wounds"] == 29
