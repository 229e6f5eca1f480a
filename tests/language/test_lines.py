import pytest

from combat_es import Refused
from tests.support.games import Game, memory_log
from tests.wfrp2.duel import duel


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Anne attack Bob", 'Unknown fighter "Anne". Did you mean Ann'),
        ("Ann attack Rob", 'Unknown fighter "Rob". Did you mean Bob'),
        ("Ann atack Bob", 'Unknown action "atack". Did you mean attack'),
        ("ad Cat", "Did you mean add"),
        ("Ann attack Bob hti=3", 'Unknown key "hti". Did you mean hit'),
        ("Ann attack Bob defense=parry", "Did you mean defence"),
        ("Ann aim hit=3", 'Unknown key "hit"'),
        ("Ann attack Bob hit=101", "A d100 has no face 101"),
        ("Ann attack Bob hit=0", "A d100 has no face 0"),
        ("Ann attack Bob hit=99 damage=11", "A d10 has no face 11"),
        ("Ann attack Bob hit=", "no value"),
        ("Ann attack Bob defence=duck", "parry, dodge or none"),
        ("Ann attack Bob Cat.hit=3", "Unknown fighter"),
        ("Ann attack", "needs a target"),
        ("Ann attack Ann", "own target"),
        ("Ann attack Bob 31", "hit="),
        ("Ann attack Bob mod=lots", "whole number"),
        ("Ann attack Bob with=bow", 'Unknown weapon of Ann "bow"'),
        ("Ann aim mod=10", "no test"),
        ("Ann aim force=", "no value|needs a reason"),
        ("Ann", "Say what Ann does"),
        ("Ann start", "line of its own"),
        ("set Ann wonds=3", "Did you mean wounds"),
        ("set Ann ws=high", "whole number"),
        ("set Ann ws=1 ws=2", "given twice"),
        ("set Ann wounds-=13", "0 or more"),
        ("set Ann side+=1", "not a number"),
        ("set Ann has-struck=no", "Unknown field"),
        ("set Ann", "needs a fighter, and a field=value"),
        ("add", "needs a name"),
        ("add Cat wounds+=1", "new fighter"),
        ("ruling furry=off", "Did you mean fury"),
        ("ruling fury=never", "everyone or off"),
        ("ruling", "needs an option"),
        ("roll Ann 2x6", "not a dice expression"),
        ("roll Ann d6 faces=7", "A d6 has no face 7"),
        ("note", "some text"),
        ("remove Bob hit=3", "Unknown key"),
        ("expect Ann wounds=3", "Expected Ann to have wounds=3, but it is 12"),
        ("expect turn=Bob", "Expected turn=Bob, but it is Ann"),
        ("expect wounds=3", "name the fighter first"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, cause):
    duel().refuses(line, cause)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fight Road", "needs rules="),
        ("fight rules=wfrp2", "needs a name"),
        ("fight Road rules=wfrp", "Did you mean wfrp2"),
        ("fight Road rules=wfrp2 furry=off", "Did you mean fury"),
        ("fight Road rules=wfrp2 keep=party", "needs from="),
    ],
)
def test_a_bad_fight_line_starts_nothing(line, cause):
    log = memory_log()
    with pytest.raises(Refused, match=cause):
        log.start(line)
    assert log.fights() == []


def test_the_fighter_who_is_due_may_go_unnamed():
    game = duel()
    game("ATTACK b HIT=10 Damage=0 fury=00")
    assert game["Bob"]["wounds"] == 2


def test_set_assigns_adds_and_subtracts():
    game = duel()
    game("set Ann wounds-=5", "set Ann wounds+=1 ws=41% prone=YES")
    assert [game["Ann"][name] for name in ("wounds", "ws", "prone")] == [8, 41, True]


def test_a_location_wins_over_its_group_in_any_order():
    ann = duel("armour-head=0 armour-legs=1 armour=3")["Ann"]
    places = ("head", "body", "left-arm", "left-leg", "right-leg")
    assert [ann[f"armour-{place}"] for place in places] == [0, 3, 3, 1, 1]


def test_a_free_roll_adds_up_its_dice():
    game = duel()
    game('roll Ann 2d10+3-d4 reason="climb the cart" faces=4,9,2')
    assert "Ann gets 14" in game.told
    assert game.state["turn"] == "Ann"


def test_expect_is_no_step():
    game = duel(ann="skills=dodge-blow weapon=Sword")
    assert game("expect Ann weapon=sword skills=dodge-blow location=none armour=0 out=no") is None
    assert game("expect round=1 turn=Ann fury=everyone") is None
    assert game.state["step"] == 3


def test_freeform_takes_any_field_and_any_verb():
    game = Game("fight Brawl rules=freeform\nadd Mira hp=10 class=bard\nadd Troll hp=30")
    game(
        "Mira insults Troll d20=17",
        'Troll "looks for" "a bigger club"',
        "set Troll hp-=4 cross=yes",
    )
    assert game["Troll"] == {
        "side": "Troll",
        "pronouns": "they",
        "out": False,
        "hp": 26,
        "cross": True,
    }
    game.refuses("Mira hits Troll hp-=3", "Unknown key")


@pytest.mark.parametrize("text", ["'tis the night, the dogs' time", 'He said "no" twice'])
def test_an_unquoted_note_keeps_its_apostrophes_and_quotes(text):
    assert duel()(f"note {text}").line.text == text


@pytest.mark.parametrize(
    ("spoken", "strict"),
    [
        ("Ann charges Bob", "Ann charge Bob"),
        ("Ann passes", "Ann pass"),
        ("all out attack Bob", "Ann all-out-attack Bob"),
        ("Ann attack Bob unaware", "Ann attack Bob unaware=yes"),
        ("Ann move difficult", "Ann move terrain=difficult"),
        ("set Bob prone out", "set Bob out=yes prone=yes"),
        ('ruling fury=off "too swingy"', 'ruling fury=off reason="too swingy"'),
        ("remove Bob reason=runs for it secret=yes", 'remove Bob reason="runs for it" secret=yes'),
    ],
)
def test_a_line_may_be_typed_as_it_is_spoken(spoken, strict):
    assert duel()(spoken).line == duel()(strict).line


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Hans poacher", "like=poacher"),
        ("add Odo ws 30 s 30", "ws=30"),
        ("add 3 bandits like=sneak", "count=3"),
        ("add Tom side=the watch", '"watch" belongs to nothing'),
        ("add Tom toughness=30", "Did you mean t\\?"),
        ("round", "wfrp2 has no `round`"),
    ],
)
def test_a_slip_is_not_taken_for_a_name(line, cause):
    duel().refuses(line, cause)


def test_freeform_keeps_all_that_a_line_says():
    game = Game("fight Brawl rules=freeform\nadd Mira")
    assert game("Mira stabs with=fork hit=1 hit=2").line.arguments == {"with": "fork", "hit": "1,2"}
    assert game.fight.whatif("last:hit=3").first_difference == 2
