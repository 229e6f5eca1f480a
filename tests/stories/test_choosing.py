"""What a story leaves out, what it tells together, and how the referee's lines read."""

import re

import pytest

from projections.secrecy import for_players
from projections.story.memory import TOLD_IN_FULL
from projections.story.telling import tell
from tests.stories.telling import exported, passages, since
from tests.stories.wordiness import EVENING, wordiness
from tests.support.games import Game

MELEE = """
    fight Melee rules=wfrp2
    add Ann side=party pronouns=she ws=50 s=30 t=30 ag=30 w=20 a=2 initiative=50
    add Gor count=3 side=herd ws=50 s=30 t=30 ag=30 w=12 initiative=30
    start
"""


def attack(who, whom, dice="hit=70"):
    return f'"{who}" attack "{whom}" {dice}'


GORS_MISS = [attack(f"Gor {number}", "Ann") for number in (1, 2, 3)]


@pytest.fixture
def melee():
    return Game(MELEE)


@pytest.fixture
def under_way(melee):
    """The melee at the top of a round, once the exchanges that are told in full are over."""
    for _ in range(TOLD_IN_FULL // 4 + 1):
        melee(attack("Ann", "Gor 1"), *GORS_MISS)
    return melee


def test_a_run_of_misses_is_one_sentence_on_its_last_step(under_way):
    under_way(attack("Ann", "Gor 1", "hit=10 damage=4"), *GORS_MISS)
    first, second, third = passages(under_way)[-3:]
    assert first == second == ""
    assert re.fullmatch(r"All three Gors [a-z ]+ (Ann|her)[a-z ]*\.", third)


def test_with_the_dice_each_miss_has_its_own_words(under_way):
    under_way("Ann pass", *GORS_MISS)
    told = tell(under_way.fight.chronicle, "dice").passages[-3:]
    assert [passage.text[:5] for passage in told] == ["Gor 1", "Gor 2", "Gor 3"]


def test_small_wounds_to_one_fighter_are_added_up(under_way):
    under_way("Ann pass")
    told = since(under_way, *(attack(f"Gor {n}", "Ann", f"hit=10 damage={n + 2}") for n in (1, 2)))
    assert "7 wounds" in told
    assert "two gors" in told.lower()


def test_several_blows_are_told_by_those_that_wound(melee):
    told = since(melee, 'Ann swift-attack "Gor 1" hit=10,20 damage=3,4')
    assert re.search(r"(twice|two blows).* (7|seven) wounds", told)


def test_two_criticals_are_counted(melee):
    melee('set "Gor 1" wounds=2')
    told = since(melee, 'Ann swift-attack "Gor 1" hit=10,19 damage=3,1 critical=95,95')
    assert told.count("critical") == 1
    assert "two critical hits" in told


@pytest.mark.parametrize(
    "line",
    [
        'set Ann damage=sb+1 reason="Strike Mighty Blow"',
        "ruling dice=auto",
        "next",
        'roll Ann d20 reason="to hit" faces=4',
        'note "Pizza" quiet=yes',
        attack("Ann", "Gor 1", "hit=10 damage=4 quiet=yes"),
    ],
)
def test_bookkeeping_and_quiet_lines_are_not_story(melee, line):
    assert since(melee, line) == ""


def test_a_quiet_line_is_in_no_story_but_its_effect_is_in_the_ending(melee):
    melee(attack("Ann", "Gor 1", "hit=10 damage=9 quiet=yes reason=fudged"))
    for detail in ("highlights", "story", "full"):
        assert not re.search("fudged|head|d100", exported(melee.fight, "txt", detail))
    assert "3 of 12 wounds left" in exported(melee.fight, "txt")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("hurt herd 7 reason=rubble", "All three Gors lost 4 wounds each (rubble)."),
        ("set herd prone=yes", "All three Gors were prone."),
        ('remove "Gor 1","Gor 2" reason=flee', "Two Gors fled."),
        ("condition herd afraid rounds=2", "All three Gors were afraid for 2 rounds."),
        ('ruling "Big shields" parry+=10', "Big shields (+10 parry)."),
        ('ruling "No parrying a pistol"', "No parrying a pistol."),
        (
            "test herd t test=90,5,90 fail=stunned",
            "Gor 2 passed a test of T, but two Gors failed and were stunned.",
        ),
    ],
)
def test_the_referees_lines_read_as_what_they_are(melee, line, told):
    assert since(melee, line).replace("were hurt for", "lost") == told


def test_healing_is_told_as_healing(melee):
    melee('set "Gor 1" wounds=1', "note Later")
    assert since(melee, 'set "Gor 1" wounds=8') == "Gor 1 recovered 7 wounds."
    assert since(melee, 'heal "Gor 1" 2 by="Gor 2"') == "Gor 2 healed Gor 1 for 2 wounds."


def test_a_conditions_harm_comes_before_the_action_and_its_upkeep_is_left_out(melee):
    melee(
        'condition "Gor 1" stunned rounds=1', 'condition "Gor 2" burning hurts=d10 ignore=toughness'
    )
    melee("Ann pass")
    told = since(melee, attack("Gor 2", "Ann", "ongoing=4 hit=70"))
    assert re.match(r"[^.]*burning[^.]* lost 4 wounds\. .*Ann", told)
    assert "Gor 1" not in told


def test_an_action_that_was_never_taken_is_not_told(melee):
    melee("set Ann wounds=0", "condition Ann burning hurts=d10 ignore=toughness")
    told = since(melee, attack("Ann", "Gor 1", "ongoing=9 critical=1"))
    assert "died" in told
    assert "Gor" not in told


def test_a_kept_condition_belongs_to_the_cast(melee):
    melee('condition Ann "lost hand"')
    fight = melee.log.run("fight Later from=Melee keep=Ann")[-1].fight
    story = tell(fight.chronicle)
    assert story.cast[0].text == "Ann (lost hand)"
    assert not any(passage.text for passage in story.passages)


@pytest.mark.parametrize("reveal", ["set Troll unseen=no", "Troll attack Ann hit=90 force=ambush"])
def test_one_who_was_unseen_makes_an_entrance_and_joins_the_cast(melee, reveal):
    melee("add Troll side=herd ws=40 s=50 t=40 ag=20 w=30 initiative=1 unseen=yes")
    assert "Troll" not in str(tell(for_players(melee.fight.chronicle)))
    melee(reveal)
    story = tell(for_players(melee.fight.chronicle))
    assert "Troll" in story.cast[1].text
    assert re.match("The Troll came (out of hiding|into view)", story.passages[-1].text)
    assert "Troll" not in story.highlights[0]


def test_a_d20_game_joins_each_declaration_to_what_came_of_it():
    game = Game.fixture("evenings/the-goblin-trail")
    told = " ".join(filter(None, passages(game))).replace("was hurt for", "lost")
    assert "Lyra cast magic missile at Klarg, who lost 10 hp." in told
    assert "Sister Maud cast cure wounds on Lyra and healed her for 9 hp." in told
    assert "Both Goblins attacked Sister Maud." in told
    assert "to hit" not in told


@pytest.mark.parametrize(("given", "word"), [("", "its"), ("pronouns=they", "their")])
def test_a_creature_is_an_it_unless_the_table_says_otherwise(given, word):
    game = Game(f"fight Den rules=freeform\nadd Troll {given}\nadd Ann")
    assert since(game, "Troll attacks Ann with=club") == f"The Troll attacked Ann with {word} club."


def test_a_long_evening_takes_few_words_and_no_phrase_comes_often():
    told = wordiness(EVENING.read_text(encoding="utf-8"))
    assert told.exchanges >= 150
    assert told.words <= 12 * told.exchanges
    assert told.uses <= told.exchanges / 25, told.phrase


def test_the_kills_of_a_squad_are_counted():
    game = Game("""
        fight Assault rules=w40k2
        add Marine count=5 side=imperium ws=4 s=4 t=4 i=4
        add Ork count=5 side=orks ws=3 s=3 t=4 i=2
    """)
    kill = '"Marine {0}" attack "Ork {0}" "Marine {0}".dice=3 "Ork {0}".dice=3 wound=6'
    told = since(game, *map(kill.format, (1, 2, 3))).lower()
    assert re.fullmatch(r"three (marines|orks) \w+ \w+ three (orks|marines)\.", told)
