"""The grammar, on clauses of its own, so that no system's wording comes into it."""

import pytest

from combat_es.model.rulebook import Phrase
from combat_es.model.state import State
from projections.story.clauses import Clause, ClausePicker
from projections.story.free_text import deed
from projections.story.mentions import holds, mention, together
from projections.story.names import StoryNames
from projections.story.nouns import is_common_noun, plural
from projections.story.sentences import narrate
from projections.story.verbs import past
from projections.story.voice import Voice

PEOPLE = {"who": ("#1",), "their": ("#1",), "whom": ("#2",)}


def said(*templates, kim="they", lee="they", name="Kim"):
    """A template that begins with ! is contrary, and one that begins with ? is minor."""
    state = State()
    state.fields = {"#1": {"name": name, "pronouns": kim}, "#2": {"name": "Lee", "pronouns": lee}}
    clauses = [
        Clause(each.lstrip("!?"), {"n": 24}, PEOPLE, contrary=each[0] == "!", minor=each[0] == "?")
        for each in templates
    ]
    return narrate(clauses, Voice(StoryNames(state), set()))


def test_one_fighter_is_named_once_for_several_deeds():
    assert said("{who} ran", "{who} leapt", "{who} fell") == "Kim ran, leapt and fell"
    assert said("{who} swung at {whom}", "!{who} missed") == "Kim swung at Lee but missed"


def test_a_pronoun_is_used_when_it_can_mean_only_one():
    assert said("{who} cut at {whom}", "!{whom} ducked", kim="he", lee="she") == (
        "Kim cut at Lee, but she ducked"
    )


@pytest.mark.parametrize("both", ["he", "they"])
def test_two_with_the_same_pronouns_go_by_name(both):
    told = said("{who} drove {whom} back", "!{whom} held", "it hurt {whom}", kim=both, lee=both)
    assert told == "Kim drove Lee back, but Lee held. It hurt Lee"


def test_an_object_cannot_be_its_own_subject_so_it_takes_a_pronoun():
    told = said("{who} cut at {whom}", "{who} hit {whom} in the arm", kim="he", lee="he")
    assert told == "Kim cut at Lee and hit him in the arm"


def test_they_never_heads_a_clause_as_it_would_read_as_both():
    assert said("{who} drove {whom} back", "{whom} fell", kim="he") == (
        "Kim drove Lee back, and Lee fell"
    )


@pytest.mark.parametrize(
    ("pronouns", "word"),
    [
        ("they", "their"),
        ("She", "her"),
        ("she/her/hers", "her"),
        ("he/him", "his"),
        ("it", "its"),
        ("xe/xem/xyr", "xyr"),
        ("xe", "Kim's"),
    ],
)
def test_pronouns_are_read_however_they_are_given(pronouns, word):
    assert said("{who} raised {their} guard", kim=pronouns) == f"Kim raised {word} guard"


def test_a_name_is_spelled_as_given_even_if_it_looks_like_a_slot():
    assert said("{who} hit {whom}", name="van {whom}") == "van {whom} hit Lee"
    assert said("{who}'s armour held", name="the Templars") == "The Templars' armour held"


def test_a_number_never_runs_into_a_numbered_name():
    assert said("it cost {who} {n:wound}", name="Ork 1") == "It cost Ork 1 twenty-four wounds"
    assert said("it cost {who} {n:wound}") == "It cost Kim 24 wounds"


def test_minor_clauses_go_only_when_the_exchange_is_crowded():
    assert "coughed" in said("{who} ran", "?{who} coughed", "{who} fell")
    assert "coughed" not in said("{who} ran", "?{who} coughed", *["{who} fell"] * 3)


def test_no_clause_comes_again_until_the_others_have_had_a_turn():
    wording, phrase = ClausePicker("A fight"), Phrase("", ("a", "b", "c", "d"))
    picks = [wording.clause(mention("key", phrase, {}, {})).template for _ in range(40)]
    assert sorted(picks[:4]) == ["a", "b", "c", "d"]
    assert all(len(set(picks[n : n + 3])) == 3 for n in range(38))


def test_a_clause_about_what_the_log_lacks_is_never_chosen():
    wording, phrase = ClausePicker("A fight"), Phrase("", ("swung a {weapon}", "swung"))
    assert {wording.clause(mention("key", phrase, {}, {})).template for _ in range(9)} == {"swung"}


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("lost>=7 location=head|left-arm", True),
        ("lost<=6", False),
        ("!narrow lost", True),
        ("location>=1", False),
        ("missing<=1", False),
        ("!lost=7", False),
    ],
)
def test_conditions(condition, expected):
    assert holds(condition, {"lost": 7, "location": "left arm", "narrow": False}) is expected


@pytest.mark.parametrize(
    ("declared", "told"),
    [
        ("attack", "attacked"),
        ("Attacks", "attacked"),
        ("parries", "parried"),
        ("punches", "punched"),
        ("dies", "died"),
        ("shot", "shot"),
        ("take-cover", "took cover"),
        ("fireball", None),
    ],
)
def test_only_known_verbs_are_put_in_the_past(declared, told):
    assert past(declared) == told


def test_it_never_heads_a_clause_as_it_would_read_as_the_blow():
    told = said("{who} hit {whom} hard", "it was critical", "{whom} fell", kim="she", lee="it")
    assert told.endswith("Lee fell")


def test_a_possessive_just_after_its_owner_is_a_pronoun():
    told = said("{whom} struck", "fate left {who} with {their} life")
    assert told == "Lee struck, and fate left Kim with their life"


@pytest.mark.parametrize("name", ["Minotaur", "Goblin Archer", "Chaos Warrior", "Templars", "Wolf"])
def test_a_kind_of_fighter_takes_an_article(name):
    assert said("{whom} hit {who}", name=name) == f"Lee hit the {name}"


@pytest.mark.parametrize(
    "name", ["Klarg", "Brother Anselm", "Otto the Ogre", "Anna Knight", "Gor 2", "Marcus"]
)
def test_a_proper_name_takes_none(name):
    assert not is_common_noun(name)


def test_plurals():
    nouns = "Gor", "Beastman", "Shaman", "Wolf", "Harpy", "Witch", "Boyz", "Hound of Ruin"
    plurals = (
        "Gors",
        "Beastmen",
        "Shamans",
        "Wolves",
        "Harpies",
        "Witches",
        "Boyz",
        "Hounds of Ruin",
    )
    assert tuple(map(plural, nouns)) == plurals


@pytest.mark.parametrize(
    ("text", "is_tested", "told"),
    [
        ("casts Fire Ball", False, "cast Fire Ball"),
        ("draws a knife and throws it", False, "drew a knife and threw it"),
        ("grabs the rope and hooks", False, "grabbed the rope and hooks"),
        ("climbs the wall", True, "tried to climb the wall"),
        ("Sigmar's prayer", False, 'turned to "Sigmar\'s prayer"'),
    ],
)
def test_free_text_is_put_in_the_past(text, is_tested, told):
    assert deed(text, is_tested) == told


def test_like_parts_are_joined_unless_that_would_reorder_a_fighters_own():
    hurt, fell = Phrase("", ("{who} lost {n:wound}",)), Phrase("", ("{who} fell",))
    parts = [
        mention("key", phrase, {"n": n}, {"who": (who,)})
        for phrase, who, n in [
            (hurt, "A", 5),
            (fell, "A", 0),
            (hurt, "B", 3),
            (fell, "B", 0),
            (hurt, "C", 5),
        ]
    ]
    assert ["".join(each.people["who"]) for each in together(parts)] == ["AC", "A", "B", "B"]
