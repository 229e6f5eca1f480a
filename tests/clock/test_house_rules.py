import pytest

from combat_es import Refused, limits
from combat_es.model.house_rules import rulings
from tests.clock.fights import wfrp
from tests.odds.fights import game as small
from tests.plug_in import ROOT

PARRY = "Bob attack Ann force=x hit=10 defence=parry defend=55 damage=6"


@pytest.mark.parametrize(
    ("terms", "needed"),
    [
        ("parry+=10", 60),
        ("tests-=5", 45),
        ("dodge+=10", 50),
        ("parry+=10 if.offhand=shield", 60),
        ("parry+=10 if.offhand=weapon", 50),
        ("parry+=10 if.offhand=shield if.side=foes", 50),
        ("parry+=10 vs.qualities=impact", 60),
        ("parry+=10 vs.qualities=fast", 50),
        ("parry+=10 vs.qualities=blast", 60),
        ("parry+=10 vs.qualities=blast(3)", 60),
        ("parry+=10 vs.qualities=blast(2)", 50),
        ("parry+=10 vs.weapon=Maul", 60),
        ("parry+=10 vs.condition=Cursed", 60),
        ("parry+=10 if.condition=cursed", 50),
        ("parry+=10 if.prone=no", 60),
        ("parry+=10 on=charge,attack", 60),
        ("parry+=10 on=charge", 50),
    ],
)
def test_a_house_rule_applies_when_all_its_terms_hold(terms, needed):
    game = wfrp("set Bob weapon=maul qualities=impact,precise,blast(3)", "condition Bob cursed")
    game(f'ruling "Ours" {terms}', f"{PARRY},1")
    assert game.needed("defend") == [needed]


def test_it_is_a_term_under_its_own_name():
    step = wfrp('ruling "Big shields" parry+=10')(PARRY)
    terms = [term for each in step.resolutions for c in each.checks for term in c.needed.terms]
    assert ("Big shields", 10, "house-rule") in [(t.label, t.value, t.rule) for t in terms]


def test_the_same_words_replace_it_and_off_withdraws_it():
    game = wfrp('ruling "Ours" parry+=10', 'ruling "OURS" parry+=5', "ruling No parrying a pistol")
    in_force = rulings(game.fight.chronicle.state)
    assert [(each.text, each.modifiers) for each in in_force] == [
        ("No parrying a pistol", {}),
        ("OURS", {"parry": 5}),
    ]
    game('ruling "ours" off', PARRY)
    assert game.needed("defend") == [50]


def test_as_a_change_it_applies_from_the_start_to_the_same_dice():
    game = wfrp(PARRY)
    revision = game.fight.whatif('ruling "Big shields" parry+=10 if.offhand=shield')
    assert (game["Ann"]["wounds"], revision.first_difference) == (10 - (6 + 3 - 3 - 1), 5)
    game.fight.amend(revision)
    assert (game["Ann"]["wounds"], game.fight.verify().ok) == (10, True)


@pytest.mark.parametrize("change", ['ruling "Ours" off', 'ruling "Ours" parry+=1'])
def test_a_change_overrides_the_ruling_that_was_made(change):
    after = wfrp('ruling "Ours" parry+=10', PARRY).fight.whatif(change).after
    assert after.summary()["fighters"]["Ann"]["wounds"] == 5


def test_withdrawing_one_that_was_never_made_is_refused():
    with pytest.raises(Refused, match="Unknown ruling"):
        wfrp().fight.whatif('ruling "Ours" off')


def test_the_odds_weigh_it():
    cases = wfrp().fight.odds("Ann attack Bob", variants=['ruling "Keen" to-hit+=10']).cases
    assert [round(float(case.prospects["Bob"].hit), 6) for case in cases] == [0.4, 0.5]


def test_a_bonus_helps_where_the_dice_must_roll_over():
    game = small("w40k2", 'ruling "Tough" save+=1 to-wound+=1')
    game("Ana attack Orc Ana.dice=3 Orc.dice=2 parry=none wound=3 save=5")
    assert (game.needed("wound"), game.needed("save")) == ([4 - 1], [6 + 1 - 1])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('ruling "X" luck+=1', "Unknown sum"),
        ('ruling "X" parry=1', "is a sum"),
        ('ruling "X" parry+=1 if.colour=red', "Unknown field"),
        ('ruling "X" parry+=1 if.offhand=fish', "cannot be"),
        ('ruling "X" parry+=1 on=dance', "Unknown action"),
        ('ruling "X" if.offhand=shield', "there is none"),
        ("ruling parry+=1", "needs a name"),
        ('ruling "X" off', "Unknown ruling"),
        (f"ruling {'x' * (limits.RULING_CHARACTERS + 1)}", "too many characters"),
    ],
)
def test_bad_lines_are_refused_with_the_cause(line, cause):
    wfrp().refuses(line, cause)


def test_there_is_a_limit_on_those_in_force():
    game = wfrp(*(f"ruling Number{number}" for number in range(limits.RULINGS)))
    game.refuses("ruling Another", "too many rulings")


def test_the_manuals_club_file_is_the_example_and_it_runs():
    script = (ROOT / "examples" / "club-rules.fight").read_text(encoding="utf-8")
    assert script in (ROOT / "docs" / "house-rules.md").read_text(encoding="utf-8")
    game = wfrp(*script.splitlines(), "set Bob qualities=impact", f"{PARRY},1")
    assert game.needed("defend") == [40 + 10 - 20 + 10 - 10]
