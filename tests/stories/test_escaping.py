"""Names and notes stay text in every format."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from projections.export import Export, format_named
from projections.export.formats import md
from projections.export.messages import length
from projections.export.outline import Block
from tests.stories.hostile import NAME, NOTE, hostile_fight
from tests.stories.telling import exported
from tests.support.games import Game

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


@pytest.fixture(scope="module")
def fight():
    return hostile_fight().fight


def inline_tokens(markdown):
    return [child for token in READER.parse(markdown) for child in token.children or ()]


def test_markdown_reads_back_as_the_text_that_was_typed(fight):
    tokens = inline_tokens(exported(fight, "md", "full"))
    ours = {"text", "strong_open", "strong_close", "em_open", "em_close"}
    assert {token.type for token in tokens} <= ours
    texts = [token.content.replace("\u200b", "") for token in tokens]
    assert NOTE in texts
    assert f"{NAME}:" in texts


@given(st.text("\\`*_~|[]()<>#$&;:!-+=.1a ", min_size=1).map(str.strip).filter(bool))
def test_any_punctuation_is_one_paragraph_of_plain_text(text):
    markdown = md.MARKUP.marked_up([Block("paragraph", text)])
    assert [token.type for token in READER.parse(markdown)][::2] == [
        "paragraph_open",
        "paragraph_close",
    ]
    assert [(token.type, token.content) for token in inline_tokens(markdown)] == [("text", text)]


def test_bbcode_holds_no_tags_but_its_own(fight):
    story = exported(fight, "bbcode", "full")
    assert set(re.findall(r"\[/?([^]=]*)", story)) == {"u", "b", "i", "list", "*", "quote"}
    assert story.count("[quote]") == story.count("[/quote]")


@pytest.mark.parametrize("name", ["md", "txt", "bbcode"])
def test_nobody_is_pinged(fight, name):
    story = exported(fight, name, "full")
    assert "everyone" in story
    assert not re.search(r"@[\w&!]", story)


@pytest.mark.parametrize("name", ["md", "txt", "bbcode", "html"])
def test_no_code_reaches_a_terminal(fight, name):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", exported(fight, name, "full"))


@pytest.mark.parametrize("name", ["md", "txt", "bbcode"])
def test_discord_is_given_no_live_spoiler_or_link_in_any_format(name):
    note = "||the butler|| [map](https://example.org) ~~gone~~ `code` <t:1>"
    game = Game(f'fight Clues rules=freeform\nadd Kim\nnote "{note}"')
    (piece,) = format_named(name).pieces(Export([game.fight.chronicle]))
    assert "the butler" in piece
    assert not re.search(r"\|\||\]\(|://|~~|`|<t", re.sub(r"\\.", " ", piece))


def test_bbcode_has_three_unlike_headings_and_no_size(fight):
    story = b"".join(format_named("bbcode").write(Export([fight.chronicle], title="All"))).decode()
    assert story.startswith("[b][u]All[/u][/b]\n")
    assert re.search(r"^\[b\][^[]+\[/b\]$", story, re.MULTILINE)
    assert "\n[u]The cast[/u]\n" in story


@pytest.mark.parametrize("filler", ["Words go on. ", "*", "🎲", "@"])
def test_discord_messages_fit_and_lose_nothing_however_long_a_note_is(filler):
    game = Game("fight Long rules=freeform\nadd Kim")
    game(f'note "{filler * 3000}"', *[f'note "Note {n}"' for n in range(300)])
    pieces = format_named("md").pieces(Export([game.fight.chronicle]))
    assert all(0 < length(piece) <= 2000 for piece in pieces)
    assert not any(piece.splitlines()[-1].startswith("#") for piece in pieces)
    read = " ".join(token.content for piece in pieces for token in inline_tokens(piece))
    assert read.count(filler.split()[0]) == 3000
    assert re.findall(r"Note (\d+)", read) == [str(n) for n in range(300)]
