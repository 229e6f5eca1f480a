import pytest

from projections.secrecy import for_players
from tests.secrecy.support import seen, sheet, told
from tests.support.games import Game

CAVE = """
    fight Cave rules=wfrp2 seed=zebra
    add Kurt side=party ws=45 bs=33 s=42 t=40 ag=35 w=14 offhand=shield
    add Ogre side=foes ws=57 s=61 t=52 ag=23 w=29 offhand=shield weapon=cleaver secret=yes
    start Kurt.init=9 Ogre.init=2
"""


@pytest.fixture
def game():
    return Game(CAVE)


def test_players_see_that_he_is_there_but_none_of_his_numbers(game):
    ogre = sheet(game, "Ogre")
    assert (ogre["side"], ogre["out"]) == ("foes", False)
    assert not [value for value in ogre.values() if type(value) is int]
    assert "cleaver" not in told(seen(game))


def test_the_seed_and_the_audit_go_even_from_a_fight_with_no_secrets():
    game = Game("fight Road rules=wfrp2 seed=zebra\nruling seed=okapi\nruling seed=tapir fury=off")
    shown = seen(game)
    assert not [word for word in ("zebra", "okapi", "tapir") if word in repr(shown.steps)]
    assert "seed" not in shown.state.options
    assert (shown.state.options["fury"], shown.audit) == ("off", ())


def test_an_attack_on_him_keeps_its_own_target_but_not_the_wounds_it_dealt(game):
    game("Kurt attack Ogre hit=31 defence=none damage=7")
    text = told(seen(game))
    assert "rolled 31, needed 45 or less" in text
    assert "Ogre loses some wounds" in text
    assert "TB" not in text


def test_a_modifier_from_his_profile_hides_the_target(game):
    game("Kurt shoot Ogre")
    assert game.needed("hit") == [33 - 10]
    assert (seen(game).question.key, seen(game).question.needed) == ("hit", None)


def test_his_dice_are_hidden_since_the_wounds_he_deals_are_not(game):
    game("Kurt pass", "Ogre attack Kurt hit=17 defence=parry defend=88 damage=3")
    step = seen(game).steps[-1]
    assert [answer.key for answer in step.used] == ["defence", "defend"]
    assert sheet(game, "Kurt")["wounds"] == 14 - (3 + 6 - 4)
    assert "Kurt loses 5 wounds" in told(seen(game))


def test_his_choices_are_not_listed_while_he_is_awaited(game):
    game("Kurt attack Ogre hit=31 damage=7")
    shown = seen(game)
    assert shown.summary()["waiting"] == {"who": "Ogre", "key": "defence"}
    assert (shown.question.choices, shown.steps[-1].spare) == ((), ())


def test_a_later_set_shows_his_conditions_but_not_his_profile(game):
    game('set Ogre ws=68 prone=yes reason="slips"')
    assert sheet(game, "Ogre")["prone"] is True
    assert seen(game).steps[-1].text == 'set Ogre prone=yes reason="slips"'


def test_a_number_on_his_line_is_hidden(game):
    game("Kurt pass", 'Ogre other "sniffs" cost=half needs=83 test=12')
    assert "83" not in repr(seen(game).steps[-1].line) + seen(game).steps[-1].text


def test_his_free_roll_keeps_its_total_alone():
    game = Game("fight Inn rules=freeform\nadd Spy stealth=17 secret=yes")
    game("roll Spy d20+17 faces=5")
    step = seen(game).steps[-1]
    assert (step.text, step.resolutions[0].details) == ("roll Spy dice", {"total": 22})
    assert "stealth" not in told(seen(game))


def test_a_block_that_is_made_harder_by_his_margin_hides_its_target():
    game = Game("""
        fight Duel rules=inquisitor
        add Kal like=swordmaster side=a
        add Shade like=swordmaster side=b secret=yes
    """)
    game('Shade initiate Kal force="ambush" Shade.init=99 Kal.init=1')
    game.fight.answer("action=attack hit=20 defence=block")
    assert game.last.question.needed
    assert (seen(game).question.key, seen(game).question.needed) == ("defend", None)


def test_the_faces_of_his_dice_are_not_offered_to_be_parried():
    game = Game("""
        fight Gate rules=w40k2
        add Ana like=duellist side=a
        add Thing like=bruiser side=b secret=yes
    """)
    game("Ana attack Thing Ana.dice=2,3,4 Thing.dice=5,2")
    assert "5" in game.last.question.choices
    assert seen(game).question.choices == ()


def test_where_he_stands_is_shown_and_so_is_the_players_own_initiative():
    game = Game("fight Pad rules=w40k-rpg")
    kind = next(iter(game.fight.system.ready_made))
    game(f"add Ana like={kind} side=a", f"add Lurker like={kind} side=b place=Roof secret=yes")
    game("start Ana.init=9 Lurker.init=2")
    assert sheet(game, "Lurker")["place"] == "Roof"
    assert f"Ana has initiative {game['Ana']['initiative']}" in told(seen(game))
    assert sheet(game, "Lurker")["initiative"] is None


def test_he_stays_hidden_when_kept_for_another_fight(game):
    fight = game.log.start("fight Lair from=Cave keep=foes,party")
    fighters = for_players(fight.chronicle).summary()["fighters"]
    assert (fighters["Ogre"].get("ws"), fighters["Kurt"]["ws"]) == (None, 45)


def test_a_secret_fight_line_hides_its_reason_and_those_it_keeps(game):
    fight = game.log.start('fight Lair from=Cave keep=party secret=yes reason="a dream"')
    shown = for_players(fight.chronicle)
    assert "dream" not in told(shown)
    assert "ws" not in shown.summary()["fighters"]["Kurt"]


def test_an_open_test_names_its_characteristic():
    game = Game("fight Cave rules=wfrp2\nadd Ogre like=brute secret=yes\ntest Ogre ws test=1")
    assert "(hidden) test" not in told(seen(game))
