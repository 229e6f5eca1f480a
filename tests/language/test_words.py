import pytest
from hypothesis import given
from hypothesis import strategies as st

from combat_es import Refused
from combat_es.language.words import from_shell, split, storable
from combat_es.spelling import quote


def parts(line):
    typed = split(line)
    return [word.text for word in typed.words], [(pair.name, pair.value) for pair in typed.pairs]


@pytest.mark.parametrize(
    "line",
    [
        'Kal\'thas attack "Ork 1" hit=31 damage=10,7',
        "  Kal'thas\tattack  “Ork 1”  hit = 31  damage=10, 7  # a comment",
        "Kal'thas attack 'Ork 1' hit= 31 damage =10 ,7 #",
        '\ufeffKal\'thas\u00a0attack ‘Ork 1’ hit=31 damage="10,7"\r',
    ],
)
def test_spacing_quotes_and_comments_make_no_difference(line):
    assert parts(line) == (["Kal'thas", "attack", "Ork 1"], [("hit", "31"), ("damage", "10,7")])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add Ork#1", ["add", "Ork#1"]),
        ("add Ork #1", ["add", "Ork", "#1"]),
        ('note "a # b" # c', ["note", "a # b"]),
        ('note "x=1"', ["note", "x=1"]),
        (r'note "say \"no\" to C:\dice"', ["note", r'say "no" to C:\dice']),
        ('note "say “no”"', ["note", "say “no”"]),
        ("add 'Ard Boy", ["add", "'Ard", "Boy"]),
        ("# only a comment", []),
    ],
)
def test_what_counts_as_a_word(line, words):
    assert parts(line) == (words, [])


def test_an_owner_may_be_quoted_and_an_operator_spaced():
    assert parts('"Ork 1".dice=6 wounds -= 3')[1] == [("Ork 1.dice", "6"), ("wounds-", "3")]


@pytest.mark.parametrize(("line", "cause"), [('note "oops', "never closed"), ("=3", "no name")])
def test_a_broken_line_is_refused(line, cause):
    with pytest.raises(Refused, match=cause):
        split(line)


def test_the_quotes_that_a_shell_took_are_put_back():
    line = from_shell(["Ork 1", "attack", "Kal'thas", "Ork 1.dice=6", "reason=he slips, x=1"])
    assert parts(line) == (
        ["Ork 1", "attack", "Kal'thas"],
        [("Ork 1.dice", "6"), ("reason", "he slips, x=1")],
    )


@pytest.mark.parametrize("text", ["He needs x=3 to win.", "HP=3 for him", 'a "b" c', '6" away'])
def test_a_note_from_the_shell_stays_one_word(text):
    assert parts(from_shell(["note", text])) == (["note", text], [])


@given(st.text().map(storable))
def test_any_text_survives_quoting(text):
    assert parts(f"note {quote(text)} reason={quote(text)}") == (["note", text], [("reason", text)])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_survives_a_locale_that_cannot_read_it(encoding):
    assert storable("Zoë".encode(encoding).decode("ascii", "surrogateescape")) == "Zoë"
