import re

import pytest
from msgspec.structs import replace

from combat_es import installed
from combat_es.model.rulebook import Phrase
from projections import View
from projections.export.script import script
from projections.secrecy import for_players
from projections.story.feed import Feed
from projections.story.telling import tell
from tests.stories.telling import exported, last_told, passages, plainly
from tests.support.games import FIXTURES, Game, memory_log
from tests.support.random_play import RandomPlay, rule_systems

DUEL = """
    fight Duel rules=wfrp2
    add Ilse side=party pronouns=she ws=50 s=30 t=30 ag=30 w=12 initiative=40
    add Otto side=foes pronouns=he ws=50 s=30 t=30 ag=30 w=12 offhand=weapon initiative=30
    start
"""


@pytest.fixture
def duel():
    return Game(DUEL)


def one_of(clauses):
    return "|".join(re.sub(r"\{.*?\}('s)?", ".*", clause) for clause in clauses)


@pytest.mark.parametrize(("roll", "margin"), [(51, "narrow"), (70, "story"), (99, "wide")])
def test_a_miss_is_told_by_its_margin(duel, roll, margin):
    duel(f"Ilse attack Otto hit={roll}")
    clauses = getattr(duel.fight.chronicle.book.phrases["to-hit.miss"], margin)
    assert re.search(one_of(clauses), last_told(duel))


@pytest.mark.parametrize(("die", "weight"), [(1, "light"), (8, "heavy")])
def test_a_wound_is_told_by_its_weight(duel, die, weight):
    duel(f"Ilse attack Otto hit=10 defence=none damage={die}")
    clauses = duel.fight.chronicle.book.phrases["damage.wounds"].when[weight]
    assert re.search(one_of(clauses), last_told(duel))
    assert f"{die} wound" in last_told(duel)


def test_a_parried_blow_is_not_said_to_have_landed(duel):
    duel("Ilse attack Otto hit=10 defence=parry defend=30 damage=9")
    assert not re.search("head|wound|hit", last_told(duel))


def test_no_weapon_is_named_that_the_log_does_not_name():
    story = exported(Game.fixture("the-bridge").fight, "txt")
    assert not re.search(r"sword|axe|blade|blood|arrow", story)


def test_undone_and_amended_steps_are_absent(duel):
    duel('note "A false start"')
    duel.fight.undo()
    duel("Ilse attack Otto hit=10 defence=none damage=4")
    duel.fight.amend(duel.fight.whatif("last:damage=5"))
    story = exported(duel.fight, "md", "full")
    assert "5 wounds" in story
    assert "4 wounds" not in story
    assert "false start" not in story


def test_notes_rulings_and_the_referees_changes_stand_in_their_place(duel):
    duel(
        'note "The lantern goes out."',
        'ruling fury=off reason="Table voted 3 to 1"',
        'set Ilse wounds-=3 prone=yes reason="falls down the stairs"',
        'roll Ilse 2d10+3 reason="climb the cart" faces=4,9',
        "set Otto name=Otho",
        "remove Otho reason=flees",
    )
    assert [plainly(text) for text in passages(duel)[-6:]] == [
        "The lantern goes out.",
        "Table voted 3 to 1 (fury=off).",
        "Ilse lost 3 wounds and was prone (falls down the stairs).",
        "Ilse rolled 16 (climb the cart).",
        "Otto went by the name Otho from then on.",
        "Otho fled.",
    ]


def test_the_ending_says_who_was_left():
    ending = tell(Game.fixture("the-bridge").fight.chronicle).aftermath
    assert ending.verdict == "It ended in round 2 with only Kurt left standing."
    assert [(entry.label, entry.text) for entry in ending.fighters] == [
        ("Kurt", "unhurt"),
        ("The Orc", "dead"),
    ]


def test_a_waiting_fight_says_what_it_waits_for(duel):
    duel("Ilse attack Otto hit=10")
    assert "still waiting. Otto chooses defence" in tell(duel.fight.chronicle).aftermath.verdict


def test_the_cast_leaves_nobody_out_but_shortens_a_numbered_mob():
    names = [f"{letter}x" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    game = Game("fight Mob rules=freeform\nadd Goblin count=8 side=goblins")
    game(*(f"add {name} side=party" for name in names))
    goblins, party = tell(game.fight.chronicle).cast
    assert goblins.text == "Goblin 1 to Goblin 8"
    assert re.findall(r"\wx", party.text) == names


def test_detail_adds_each_roll_and_then_the_arithmetic(duel):
    duel("Ilse charge Otto hit=10 defence=none damage=4")
    told, dice, full = (exported(duel.fight, "md", each) for each in ("story", "dice", "full"))
    assert "d100" not in told
    assert "- Ilse, to hit: 10 on d100, needing 60 or less\n- Ilse, damage: 4 on d10\n" in dice
    assert "WS 50" not in dice
    assert "WS 50 + charge 10" in full
    assert "d10 4 + SB 3 - TB 3" in full


def test_a_freeform_fight_reads_as_sentences():
    game = Game("fight Brawl rules=freeform\nadd Kim hp=9\nadd Lee hp=7")
    game("Kim shoots Lee", "Lee fireball Kim level=3", "set Kim hp-=9 out=yes")
    assert plainly(" ".join(filter(None, passages(game)))) == (
        'Kim shot at Lee. Lee used "fireball" on Kim (level 3), '
        "and Kim lost 9 hp and dropped out of the fight."
    )


def retold(game, phrases):
    fight = game.fight.chronicle
    return tell(replace(fight, book=replace(fight.book, phrases=phrases))).passages[-1].text


def test_a_system_with_no_phrases_still_tells_what_happened(duel):
    duel("Ilse attack Otto hit=10 defence=none damage=4")
    told = retold(duel, {})
    assert told.startswith("Ilse attacked Otto. ")
    assert told.endswith("Otto's wounds fell from 12 to 8.")


def test_a_system_with_only_plain_phrases_is_told_in_those(duel):
    duel("Ilse attack Otto hit=90")
    phrases = {"attack": Phrase("{who} attacks {whom}"), "to-hit.miss": Phrase("{who} misses")}
    assert retold(duel, phrases) == "Ilse attacks Otto. Ilse misses."


def test_an_outcome_with_no_phrase_at_all_is_not_passed_over(duel):
    duel("Ilse attack Otto hit=10 defence=none damage=4")
    told = retold(duel, {"attack": Phrase("", ("{who} went for {whom}",))})
    assert told == "Ilse went for Otto. Otto's wounds fell from 12 to 8."


def test_a_wound_to_a_hidden_fighter_is_told_without_its_number():
    game = Game(DUEL.replace("offhand=weapon", "secret=yes"))
    game("Ilse attack Otto hit=10 damage=4")
    told = tell(for_players(game.fight.chronicle)).passages[-1].text
    assert "head" in told
    assert not re.search(r"\d", told)


def test_the_sample_in_the_docs_is_what_its_fixture_gives():
    sample = (FIXTURES.parent / "docs" / "sample" / "story.md").read_text(encoding="utf-8")
    story = exported(Game.fixture("the-ferry").fight, "md")
    assert sample.partition("*Digest")[0] == story.partition("*Digest")[0]


@pytest.fixture(scope="module", params=rule_systems())
def long_fight(request):
    return RandomPlay(memory_log(), request.param, seed=6, common=0.15).play(80)


def test_every_passage_of_random_play_is_whole_sentences(long_fight):
    for passage in tell(long_fight.chronicle).passages:
        assert re.fullmatch(r"|[A-Z0-9].*\.", passage.text)
        assert not re.search(r"[{}#]|  | [,.]|\.\.|None|hidden|\b(\w+) \1\b", passage.text)


def test_playing_on_rewords_only_the_latest_run(long_fight):
    whole = long_fight.chronicle
    earlier = tell(whole.until(whole.steps[60].number)).passages
    last_run = [place for place, passage in enumerate(earlier) if passage.text][-2] + 1
    assert tell(whole).passages[:last_run] == earlier[:last_run]


def test_the_same_fight_in_another_log_is_the_same_story(long_fight):
    copy = Game(script([long_fight.chronicle]))
    assert passages(copy) == [passage.text for passage in tell(long_fight.chronicle).passages]


@pytest.mark.parametrize("rules", rule_systems())
def test_every_condition_names_outcomes_that_exist(rules):
    book = installed.system(rules).book
    conditions = " ".join(name for phrase in book.phrases.values() for name in phrase.when)
    named = "|".join(re.findall(r"(?:has:|next=|after=)([\w.|-]+)", conditions))
    assert set(filter(None, named.split("|"))) <= book.phrases.keys() | book.rules.keys()


@pytest.mark.parametrize("rules", rule_systems())
def test_every_action_of_a_fighter_has_words_for_the_story(rules):
    system = installed.system(rules)
    phrases = {name: system.phrases[name] for name, a in system.actions.items() if a.by != "fight"}
    assert [name for name, phrase in phrases.items() if not (phrase.story or phrase.when)] == []


def test_many_bouts_are_added_up_in_one_clause():
    game = Game("""
        fight Melee rules=deathzap melee=figure
        add Templars figures=5 lv=4 ma=d10 df=d8
        add Mutants figures=5 lv=3 ma=d6 df=d6
        Templars attack Mutants bouts=3 ma=5,7,9 df=3,3,3
    """)
    assert re.search(r"three (bouts|times) for 12 lives.*2 figures", last_told(game))


def test_a_combat_that_ends_in_a_retreat_is_one_sentence_with_both_units_dead():
    game = Game("""
        fight Melee rules=deathzap
        add Templars figures=5 lv=4 ma=d10 df=d8
        add Mutants figures=5 lv=3 ma=d6 df=d6
        Templars attack Mutants bouts=3 ma=9,9,1 df=3,3,6
    """)
    # 12 lives at LV 3, and 5 at LV 4.
    assert (sorted(re.findall(r"\d+", last_told(game))), last_told(game).count(".")) == (
        ["1", "4"],
        1,
    )


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["set Orc out=yes reason=destroyed"], "The Orc was destroyed."),
        (['remove Orc reason="flees north"'], "The Orc left the fight (flees north)."),
        (["hurt Orc,Imp 2 by=Ann"], "2 hp each"),
    ],
)
def test_a_referees_line_is_told_in_its_own_terms(lines, told):
    game = Game("fight F rules=freeform\nadd Ann hp=9\nadd Orc hp=9\nadd Imp hp=9\nAnn waits")
    game(*lines)
    assert told in last_told(game)


def test_healing_before_the_enemy_is_added_does_not_make_him_a_latecomer():
    game = Game("fight F rules=freeform\nadd Ann side=a hp=9\nheal Ann 1\nadd Bo side=b hp=9")
    assert View(game.fight).story().highlights[0] == "Ann faced Bo."


def test_a_squad_that_falls_back_is_told_by_those_who_run():
    game = Game("""
        fight Rout rules=w40k2
        add Marine side=m ws=4 s=4 t=4 i=4
        add Ork count=2 side=o squad=Boyz ws=3 s=3 t=4 i=2
        "Ork 2" break-off Marine "Ork 2".dice=6 Marine.dice=2 wound=1
        Boyz fall-back distance=3,4
    """)
    assert last_told(game).startswith("Ork 2 ")
    assert "Ork 1 " in last_told(game)


def test_nobody_is_unhurt_by_a_burst_that_does_critical_damage():
    game = Game("""
        fight Burst rules=w40k-rpg
        add Ana side=a bs=42 range=100 damage=d10 rof=S/3/10 initiative=10
        add Ork side=o t=44 ag=30 w=14 wounds=0 range=100 initiative=5
        start
        Ana shoot Ork mode=full hit=50 defence=none damage=2,9
    """)
    assert "critical" in last_told(game)
    assert "unhurt" not in last_told(game)


def test_the_feed_says_what_a_next_that_ends_a_round_did():
    game = Game("fight F rules=freeform\nadd Ann initiative=1\nstart\nnext")
    (item,) = Feed().latest(View(game.fight).seen, 1)
    assert item.text == "Ann's turn ends. Round 2 begins"
