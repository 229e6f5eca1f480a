"""Abbreviations, suggestions, corrected targets, and input that has no effect."""

import pytest
from msgspec.structs import replace

from combat_es import Changes
from combat_es.model.revision import come_out_alike
from combat_es.model.unseen import is_unseen
from combat_es.spelling import unknown
from projections.export.script import script
from tests.support.games import FIXTURES, Game


@pytest.fixture
def game():
    return Game("""
        fight Yard rules=wfrp2
        add Ann side=a ws=40 s=30 t=30 ag=30 w=12 a=2 initiative=50 bow.damage=3
        add Bob side=b ws=40 s=30 t=30 ag=30 w=12 initiative=40
        add Cy side=b ws=40 s=30 t=30 ag=30 w=12 initiative=30
        start
    """)


@pytest.mark.parametrize(
    ("typed", "known", "guess"),
    [
        ("tb", ["t"], ""),
        ("Mag", ["ag"], ""),
        ("fate", ["fatigue"], ""),
        ("mod", ["mod"], ""),
        ("next", ["expect"], ""),
        ("swift", ["shift-it", "swift-attack"], " Did you mean swift-attack?"),
    ],
)
def test_did_you_mean(typed, known, guess):
    assert unknown("word", typed, known).message == f'Unknown word "{typed}".{guess}'


def test_the_largest_number(game):
    game.refuses("set Ann ws=1000000001", "1,000,000,000")
    assert Game("fight A rules=freeform\nadd Ann hp=1000000000")["Ann"]["hp"] == 10**9


@pytest.mark.parametrize("line", ["Ann swift Bob", "sw Bob"])
def test_actions_abbreviate(game, line):
    game.refuses("Ann a Bob", "could be")
    assert game(line).line.action == "swift-attack"


def test_a_new_target_takes_over_the_dice(game):
    step = game("Ann attack Bob hit=21 damage=5")
    game.fight.amend(game.fight.whatif(Changes([f"{step.number}:target=Cy"])))
    assert (game["Bob"]["wounds"], game["Cy"]["wounds"]) == (12, 7)


def test_quiet_is_stored_exported_and_changed(game):
    step = game("note Hush quiet=yes")
    assert Game(script([game.fight.chronicle])).last.line.quiet
    game.fight.amend(game.fight.whatif(Changes([f"{step.number}:quiet=no"])))
    assert not game.last.line.quiet


@pytest.mark.parametrize(("book", "applies"), [("core", False), ("full", True)])
def test_freeform_keeps_its_own_keys(book, applies):
    game = Game(
        f"fight A rules=freeform book={book}\nadd Ann unseen=yes\nAnn sneaks quiet=yes secret=yes"
    )
    fight = game.fight.chronicle
    assert game.last.line.quiet == is_unseen(fight.book, fight.state, "#1") == applies
    game("set Ann unseen=2", "set Ann unseen+=1", "expect Ann unseen=3")


@pytest.mark.parametrize("line", ["add Bo {}=yes", "set Ann {}=yes"])
@pytest.mark.parametrize("flag", ["unseen", "auto"])
def test_freeform_says_when_a_flag_is_only_a_field(line, flag):
    game = Game("fight A rules=freeform\nadd Ann")
    (warning,) = game(line.format(flag)).warnings
    assert f"{flag}= is only a field" in warning
    assert not game(f"add Cy {flag}=3").warnings
    assert not game("ruling book=full", f"add Di {flag}=yes").warnings


def test_what_has_no_effect_says_so(game):
    assert "changes nothing" in game("set Ann ws=40").warnings[0]
    assert "changes nothing" in game("ruling dice=typed").warnings[0]
    assert "with= had no effect" in game("Ann aim with=bow").warnings[0]


def test_a_miss_is_no_slip(game):
    assert not game("Ann attack Bob with=bow mod=5 hit=99").warnings


@pytest.mark.parametrize("path", sorted(FIXTURES.rglob("*.fight")), ids=lambda path: path.stem)
def test_ordinary_play_has_no_unused_input(path):
    steps = Game(path.read_text(encoding="utf-8")).fight.chronicle.steps
    warnings = [(step.text, each) for step in steps for each in step.warnings]
    assert not [each for each in warnings if "no effect" in each[1] or "nothing" in each[1]]


def test_a_warning_alone_is_no_change_of_result(game):
    step = game("Ann aim with=bow")
    assert come_out_alike(
        replace(step, happenings=()), replace(step, happenings=step.happenings[-1:])
    )
