"""What the odds take as given, what they compare, and where they start from."""

from fractions import Fraction as F  # noqa: N817

import pytest

from combat_es import Refused
from combat_es.odds import budget, choices
from tests.odds.fights import game
from tests.support.games import Game

BLOW = "Ana attack Orc force=x"


def hit_by_choice(found, key="defence"):
    hits = ((case.choices.get(key), case.prospects.get("Orc")) for case in found.cases)
    return {choice: prospect.hit if prospect else 0 for choice, prospect in hits}


@pytest.fixture
def road():
    return game("wfrp2", "ruling fury=off")


def test_the_exact_chance_of_a_wfrp_hit_comes_from_the_rule_code(road):
    assert hit_by_choice(road.fight.odds(f"{BLOW} defence=none")) == {None: F(42, 100)}
    assert hit_by_choice(road.fight.odds(f"{BLOW} defence=none mod=-10")) == {None: F(32, 100)}


def test_each_defence_is_a_case(road):
    # The parry needs WS 35 + 10 for the shield, and the dodge Ag 25.
    assert hit_by_choice(road.fight.odds(BLOW)) == {
        "parry": F(42, 100) * F(55, 100),
        "dodge": F(42, 100) * F(75, 100),
        "none": F(42, 100),
    }


def test_hurt_out_and_loss_follow_from_the_damage(road):
    # A 10 lands on the head: d10 + SB 4 - TB 4 - armour 2, against 5 wounds.
    (case,) = road.fight.odds(f"{BLOW} hit=10 defence=none").cases
    orc = case.prospects["Orc"]
    assert (orc.hit, orc.hurt) == (1, F(8, 10))
    assert case.losses == {"orcs": F(1 + 2 + 3 + 4 + 5 * 4, 10)}
    # Only a 10 makes a critical of value 3, which kills on 01-10.
    assert orc.out == F(1, 10) * F(10, 100)


@pytest.mark.parametrize(
    ("line", "chance"),
    [
        ("other climb needs=35", F(35, 100)),
        # A 2 passes by four degrees, which WS 35 cannot match.
        ("feint Orc test=2", F(1)),
        # A 42 passes by no degrees, so the orc must fail.
        ("feint Orc test=42", F(65, 100)),
        ("manoeuvre Orc test=42", F(65, 100)),
    ],
)
def test_a_test_that_harms_nobody_has_its_chance_of_success(road, line, chance):
    (case,) = road.fight.odds(f"Ana {line} force=x").cases
    assert case.after["Ana"]["succeeded"][True] == chance


def test_the_odds_store_nothing(road):
    before = road.state
    road.fight.odds(BLOW, variants=["Orc.t=20", "fury=everyone"])
    road.fight.refresh()
    assert road.state == before


def test_a_choice_that_recurs_is_made_the_same_way_while_it_is_legal(road):
    found = road.fight.odds("Ana swift-attack Orc force=x hit=1,1 damage=1,1")
    assert hit_by_choice(found) == {"parry": 1, "dodge": 1, "none": 1}
    both = road.fight.odds("Ana swift-attack Orc force=x hit=1,1 damage=1,1 defence=parry,dodge")
    assert hit_by_choice(both) == {None: 1 - F(45, 100) * F(25, 100)}


def test_a_choice_on_the_line_gives_that_case_of_the_open_line():
    fight = game("inquisitor").fight
    (given,) = fight.odds("Ana attack Orc defence=parry riposte=attack").cases
    wanted = {"defence": "parry", "riposte": "attack"}
    assert [c.after for c in fight.odds("Ana attack Orc").cases if c.choices == wanted] == [
        given.after
    ]


def test_a_choice_given_as_later_is_left_open(road):
    assert road.fight.odds(f"{BLOW} defence=later").cases == road.fight.odds(BLOW).cases


def test_a_choice_given_as_later_is_compared_though_it_has_a_default(road):
    road("set Ana fortune=1")
    found = road.fight.odds(f"{BLOW} defence=none fortune=later")
    assert sorted(hit_by_choice(found, "fortune").values()) == [F(42, 100), 1 - F(58, 100) ** 2]


def test_a_choice_is_compared_only_in_the_cases_where_it_arises():
    made = [
        tuple(case.choices.values())
        for case in game("inquisitor").fight.odds("Ana attack Orc").cases
    ]
    ripostes = [("parry", blow) for blow in ("attack", "disarm", "punt", "hold")]
    assert made == [("block",), *ripostes, ("sidestep",), ("dodge",), ("none",)]


def test_a_key_may_list_the_choices_worth_comparing():
    cases = game("w40k2").fight.odds("Ana attack Orc").cases
    assert [case.choices for case in cases] == [{"parry": "highest"}, {"parry": "none"}]


def test_a_choice_with_a_default_takes_it(road):
    road("ruling defaults=ask")
    (case,) = road.fight.odds(f"{BLOW} defence=none").cases
    assert "fortune" not in case.after.get("Ana", {})


def test_a_choice_that_is_never_legal_is_refused(road):
    road("set Orc skills=none")
    with pytest.raises(Refused, match="Orc cannot choose defence=dodge"):
        road.fight.odds(f"{BLOW} defence=dodge")


def test_part_of_a_pool_may_be_given():
    fight = game("w40k2", "set Ana a=2 parries=0").fight
    (case,) = fight.odds("Ana attack Orc Ana.dice=6 Orc.dice=3").cases
    assert case.after["Ana"]["score"] == {9: F(5, 6), 10: F(1, 6)}


def test_a_side_that_shares_a_roll_shares_it_in_the_odds(road):
    road("add Imp side=orcs ag=25")
    (case,) = road.fight.odds("start Ana.init=1 orcs.init=roll").cases
    tenths = {25 + face: F(1, 10) for face in range(1, 11)}
    assert case.after["Orc"]["initiative"] == case.after["Imp"]["initiative"] == tenths


def test_a_newcomer_has_odds_too(road):
    road("start Ana.init=1 Orc.init=1")
    (case,) = road.fight.odds("add Imp ag=30").cases
    assert case.after["Imp"]["initiative"] == {30 + face: F(1, 10) for face in range(1, 11)}


def test_at_goes_back_to_a_step(road):
    then, step = road.fight.odds(BLOW), road.state["step"]
    road("set Ana ws=70")
    assert road.fight.odds(BLOW, at=step) == then != road.fight.odds(BLOW)


def test_a_line_that_would_be_refused_is_refused_alike(road):
    with pytest.raises(Refused, match="has not started"):
        road.fight.odds("Ana attack Orc")
    road("add Imp")
    with pytest.raises(Refused, match="Imp has no t"):
        road.fight.odds("Ana attack Imp force=x")
    with pytest.raises(Refused, match="leaves nothing to chance"):
        road.fight.odds("set Ana ws=3")


# A waiting exchange


def test_with_no_line_the_waiting_exchange_goes_on_from_its_answers(road):
    road(f"{BLOW} hit=10")
    found = road.fight.odds(None)
    assert found.goes_on
    assert hit_by_choice(found) == {"parry": F(55, 100), "dodge": F(75, 100), "none": 1}


def test_the_awaited_choice_is_compared_even_if_it_has_a_default(road):
    road.fight.record(f"{BLOW} hit=90 defence=none", ask=True)
    assert hit_by_choice(road.fight.odds(None), "fortune") == {"yes": F(42, 100), "no": 0}


def test_a_waiting_reroll_keeps_the_tie_that_was_rolled():
    fight = game("deathzap", "Ana attack Orc ma=2,4 df=2")
    (case,) = fight.fight.odds(None).cases
    # The 4 wins by 3, 2 or 1, against 2 lives a figure.
    assert case.after["Orc"]["figures"] == {1: F(2, 3), 2: F(1, 3)}


def test_a_line_is_played_from_before_a_waiting_exchange(road):
    then = road.fight.odds(BLOW).cases
    road(f"{BLOW} hit=10 defence=parry defend=99")
    assert road.fight.odds(BLOW).cases == then


def test_no_line_and_nothing_waiting_is_refused(road):
    with pytest.raises(Refused, match="no exchange is waiting"):
        road.fight.odds(None)


# Variants


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        ("melee=figure", ["ruling melee=figure"]),
        ("Orc.lv=3", ["set Orc lv=3"]),
        ("orcs.lv+=1", ["set Orc lv=3"]),
        ("2:lv=3", ["set Orc lv=3"]),
        ("2:Orc.lv=3", ["set Orc lv=3"]),
        ("melee=figure Ana.ma=d8 2:lv=3", ["ruling melee=figure", "set Ana ma=d8", "set Orc lv=3"]),
    ],
)
def test_a_variant_gives_the_odds_of_the_fight_so_changed(change, lines):
    line = "Ana attack Orc bouts=2"
    as_it_is, varied = game("deathzap").fight.odds(line, variants=[change]).cases
    assert (as_it_is.variant, varied.variant) == ("", change)
    assert varied.after == game("deathzap", *lines).fight.odds(line).cases[0].after
    assert varied.after != as_it_is.after


def test_a_range_adds_a_variant_for_each_number():
    cases = game("deathzap").fight.odds("Ana attack Orc", variants=["Orc.lv=3..5"]).cases
    assert [case.variant for case in cases] == ["", "Orc.lv=3", "Orc.lv=4", "Orc.lv=5"]


def test_more_wounds_in_the_profile_are_as_many_more_left(road):
    road("set Orc wounds=4")
    _, tougher = road.fight.odds(f"{BLOW} hit=10 defence=none damage=3", variants=["Orc.w=9"]).cases
    assert tougher.after["Orc"]["wounds"] == {7: 1}


def test_a_variant_may_change_a_past_roll(road):
    step = road(f"{BLOW} hit=10 defence=none damage=3").number
    line = f"{BLOW} hit=10 defence=none damage=3"
    cases = road.fight.odds(line, variants=[f"{step}:damage=5"]).cases
    assert [case.after["Orc"]["wounds"] for case in cases] == [{3: 1}, {1: 1}]


def test_a_variant_may_name_a_fighter_with_spaces_and_dots(road):
    road('set Orc name="St. Grim 2"')
    line = 'Ana attack "St. Grim 2" force=x hit=10 defence=none damage=3'
    for change in ("St. Grim 2.t=30", '"St. Grim 2".t=30'):
        assert road.fight.odds(line, variants=[change]).cases[1].losses == {"orcs": 2}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("lv=5", "Whose lv"),
        ("mele=figure", "Did you mean melee"),
        ("Orc.lives=5", "Unknown field"),
        ("Elf.lv=5", "Unknown fighter"),
        ("9:lv=5", "no step 9"),
        ("figure", "not a change"),
        ("", "not a change"),
        ("Orc.lv=1..999999999", "too many changes"),
        ("Ana.figures=1", "With Ana.figures=1: There cannot be 2 bouts"),
    ],
)
def test_a_bad_variant_is_refused(change, message):
    with pytest.raises(Refused, match=message):
        game("deathzap").fight.odds("Ana attack Orc bouts=2", variants=[change])


# Limits


def test_past_the_limit_of_work_there_is_a_seeded_estimate_within_its_error(road, monkeypatch):
    exact = hit_by_choice(road.fight.odds(BLOW))
    monkeypatch.setattr(budget, "EXACT", 100)
    monkeypatch.setattr(budget, "SAMPLING", 100_000)
    reports = []
    found = road.fight.odds(BLOW, progress=lambda done, total: reports.append(done / total))
    assert found == road.fight.odds(BLOW)
    assert not any(case.exact or case.unresolved for case in found.cases)
    for choice, chance in hit_by_choice(found).items():
        assert abs(chance - exact[choice]) <= found.cases[0].error < 0.1
    assert reports == sorted(reports)
    assert 0.9 < reports[-1] <= 1


def test_criticals_that_pile_up_are_estimated_without_spending_the_budget(road, monkeypatch):
    monkeypatch.setattr(budget, "SAMPLING", 1)
    road("ruling criticals=apply", "set Orc wounds=0")
    line, shares = "Ana swift-attack Orc defence=none force=x", []
    assert road.fight.odds(line).cases[0].exact
    road("set Ana a=3")
    (case,) = road.fight.odds(line, progress=lambda done, of: shares.append(done / of)).cases
    assert not case.exact
    assert abs(case.prospects["Orc"].hit - (1 - F(58, 100) ** 3)) <= 2 * case.error
    assert not [share for share in shares if 0.1 < share < 0.8]


def test_six_blows_are_exact(road):
    road("set Ana a=6", "set Orc wounds=99")
    (case,) = road.fight.odds("Ana swift-attack Orc defence=none force=x").cases
    assert case.prospects["Orc"].hit == 1 - F(58, 100) ** 6


def test_each_blow_of_one_who_has_dropped_the_weapon_is_bare_handed():
    def wounds_after(condition, line):
        fight = game("wfrp2", "ruling fury=off", condition, "start init=9,1")
        return fight.fight.odds(f"{line} defence=none").cases[0].after["Orc"]["wounds"]

    dropped = wounds_after("set Ana disarmed=yes", "Ana swift-attack Orc")
    assert dropped == wounds_after("note ready", "Ana swift-attack Orc with=unarmed")


def test_a_hundred_bouts_are_estimated_and_not_a_crash(monkeypatch):
    monkeypatch.setattr(budget, "SAMPLING", 1)
    fight = game("deathzap", "set Ana figures=100").fight
    (case,) = fight.odds("Ana attack Orc bouts=100").cases
    assert (case.exact, case.prospects["Orc"].out) == (False, 1)


def test_a_run_of_wounds_too_deep_for_the_stack_is_still_answered(monkeypatch):
    monkeypatch.setattr(budget, "SAMPLING", 1)
    fight = game("w40k2", "set Ana ws=200 s=9 weapon-s=9 weapon-save=-6 weapon-damage=d2")
    fight("set Orc wounds=900")
    sixes = ",".join("6" * 200)
    line = f"Ana attack Orc Ana.dice=2 Orc.dice=2 parry=none wound={sixes}"
    (case,) = fight.fight.odds(line).cases
    assert case.losses["orcs"] == pytest.approx(197 * 1.5, abs=3)


def test_too_many_ways_to_choose_are_refused(road, monkeypatch):
    monkeypatch.setattr(choices, "MOST_CASES", 2)
    with pytest.raises(Refused, match="Give defence on the line"):
        road.fight.odds(BLOW)


def test_a_free_roll_has_totals_and_changes_nobody():
    (case,) = Game("fight Any rules=freeform\nadd Ana").fight.odds("roll Ana 2d6+1").cases
    assert (case.after, case.exact) == ({}, True)
    assert case.totals == {n + 1: F(6 - abs(n - 7), 36) for n in range(2, 13)}
