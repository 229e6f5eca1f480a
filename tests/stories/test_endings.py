"""The ending, the highlights, and the lines on a whole evening."""

import re

import pytest

from projections.export import Export, format_named
from projections.export.messages import LIMIT, length
from projections.secrecy import for_players
from projections.story.telling import tell
from tests.stories.telling import exported
from tests.support.games import Game, memory_log
from tests.support.random_play import RandomPlay, rule_systems

FATES = """
    fight Fate rules=wfrp2
    add Ogre side=b ws=40 s=50 t=30 ag=60 w=20
    add Ann side=a ws=40 s=30 t=30 ag=30 w=1 fate=1
    add Bob side=a ws=40 s=30 t=30 ag=20 w=1
    add Cy side=a ws=40 s=30 t=30 ag=10 w=9
    start init=5,5,5,5
    Ogre charge Ann hit=10 damage=9 critical=1
    Bob pass
    Cy pass
    Ogre charge Bob hit=10 damage=9 critical=1
    remove Cy reason="runs for the trees"
"""


def left_as(game):
    return {each.label: each.text for each in tell(game.fight.chronicle).aftermath.fighters}


def messages(*fights, title=""):
    export = Export([fight.chronicle for fight in fights], title=title, detail="highlights")
    return format_named("md").pieces(export)


def test_the_ending_tells_the_dead_from_the_saved_and_the_fled():
    assert left_as(Game(FATES)) == {
        "The Ogre": "unhurt",
        "Ann": "out of the fight, but alive",
        "Bob": "dead",
        "Cy": "fled",
    }


def test_one_who_is_brought_back_is_no_longer_among_the_dead():
    game = Game(FATES)
    game("set Bob out=no critical=0 wounds=1")
    assert left_as(game)["Bob"] == "unhurt"


def test_a_squad_ends_with_its_totals():
    game = Game("""
        fight Melee rules=deathzap
        add Templars figures=5 lv=4 ma=d10 df=d8
        add Mutants figures=5 lv=3 ma=d6 df=d6
        add Golem lv=12 ma=d12 df=d12
        Templars attack Mutants bouts=3 ma=5,7,9 df=3,3,3
        Templars attack Golem bouts=1 ma=10 df=1
    """)
    assert left_as(game) == {
        "The Templars": "unhurt",
        "The Mutants": "1 of 5 figures left",
        "The Golem": "9 lives lost",
    }


def test_an_assault_ends_with_a_count_of_each_sides_dead():
    game = Game("""
        fight Assault rules=w40k2
        add Marine count=10 side=imperium ws=4 s=4 t=4 i=4
        add Ork count=10 side=orks ws=3 s=3 t=4 i=2
    """)
    for n in range(1, 5):
        game(f'"Marine {n}" attack "Ork {n}" "Marine {n}".dice=3 "Ork {n}".dice=3 wound=6')
    assert left_as(game) == {"All ten Marines": "unhurt", "Six Orks": "unhurt", "Four Orks": "dead"}


def test_highlights_say_who_met_whom_each_fall_and_the_cost():
    meeting, moments, cost = tell(Game(FATES).fight.chronicle).highlights
    assert meeting == "The Ogre faced Ann, Bob and Cy."
    assert re.search("Ann.*fate.*Bob.*Cy", moments)
    assert cost.endswith("Bob died. Ann cheated death. Cy fled.")


def test_the_players_highlights_hold_no_secret():
    game = Game(FATES.replace("w=20", "w=20 secret=yes"))
    game("hurt Ogre 17 secret=yes reason=poison")
    assert not re.search(
        r"poison|\b(14|6|20)\b", str(tell(for_players(game.fight.chronicle)).highlights)
    )


@pytest.mark.parametrize("rules", rule_systems())
def test_any_fight_fits_one_message(rules):
    fight = RandomPlay(memory_log(), rules, seed=2, fighters=12, common=0.1).play(150)
    assert len(messages(fight)) == 1


def test_even_with_the_longest_names_that_all_need_escaping():
    names = [f"{letter}{'*' * 199}" for letter in "ABCDEFGHIJKL"]
    game = Game(f'fight "{"_" * 199}x" rules=freeform out-at=0')
    game(*(f'add "{name}" side={"ab"[n % 2]} hp=9' for n, name in enumerate(names)))
    game(*(f'hurt "{name}" {6 + n % 6} by="{names[0]}"' for n, name in enumerate(names)))
    (message,) = messages(game.fight)
    assert length(message) <= LIMIT


def test_a_game_session_opens_with_the_whole_evening():
    log = Game.fixture("evenings/the-goblin-trail").log
    fights = log.fight("The goblin trail"), log.fight("Klarg's cave")
    opening = (
        "Lyra, Borin, Tam and Sister Maud saw two fights, five rounds in all. "
        "Seven fighters fell, three of them to Lyra."
    )
    assert messages(*fights, title="Thursday")[0].split("\n\n")[1] == opening
    page = format_named("html").write(Export([f.chronicle for f in fights], title="Thursday"))
    assert f"<h1>Thursday</h1>\n<p>{opening}</p>" in b"".join(page).decode()


def test_the_page_opens_with_the_highlights():
    page = exported(Game(FATES).fight, "html")
    assert page.index("The Ogre faced Ann, Bob and Cy.") < page.index('class="story"')


def test_one_who_falls_back_broken_has_fled_until_he_rallies():
    game = Game.fixture("three-orks")
    assert left_as(game)["Ork 3"] == "fled"
    game('set "Ork 3" broken=no')
    assert "fled" not in left_as(game).values()


def test_one_who_rallies_has_not_fled_whatever_his_profile_says():
    game = Game("""
        fight Rally rules=w40k2
        add Heavy side=a squad=T ld=8 encumbered=yes
        add Ork side=b
        test T ld test=6,6
        T fall-back distance=1,1
        """)
    assert left_as(game)["Heavy"] == "fled"
    game("round", "test T ld test=1,1")
    assert left_as(game)["Heavy"] != "fled"
