import json
import re
from fractions import Fraction

import pytest

from projections.testing import check_secrecy
from tests.plug_in import EXAMPLE, ROOT
from tests.support.games import memory_log
from tests.support.random_play import RandomPlay


@pytest.fixture
def yard(site, combat):
    site.install_example()
    combat(["run", EXAMPLE / "the-yard.fight"])
    return combat


def test_the_example_is_under_100_lines():
    assert len((EXAMPLE / "snowballs.py").read_text(encoding="utf-8").splitlines()) < 100


def test_the_guide_quotes_the_whole_example_and_nothing_else():
    guide = (ROOT / "docs" / "writing-a-system.md").read_text(encoding="utf-8")

    def quoted(language):
        return "".join(re.findall(rf"```{language}\n(.*?)```", guide, re.DOTALL))

    def code(text):
        return [line for line in text.splitlines() if line]

    files = {"python": "*.py", "toml": "pyproject.toml", "fight": "the-yard.fight"}
    for language, pattern in files.items():
        texts = (path.read_text(encoding="utf-8") for path in sorted(EXAMPLE.glob(pattern)))
        assert code(quoted(language)) == code("".join(texts))


def test_it_keeps_secrets(yard):
    assert check_secrecy("snowballs", seeds=[0]) > 3


def test_it_is_listed_and_described(yard):
    assert "A snowball fight" in yard("rules --systems")
    assert "FIGHTER throw TARGET" in yard("rules")


def test_its_own_refusal_cites_its_rule(yard):
    yard("undo")
    yard("record Pip throw Mab hit=1")
    assert "Pip has no snowball. (Rule: throw.)" in yard("record Pip throw Mab", status=1)


def test_why_traces_a_result_to_its_rules(yard):
    explained = yard("why last")
    assert "down the neck" in explained
    assert "A target may try to catch" in explained


def test_whatif_tries_the_house_rule_without_the_neck(yard):
    result = json.loads(yard("whatif neck=0 --json"))
    assert result["first_difference"] == 6
    assert result["fighters"]["Mab"]["warmth"] == 4 - 3


def test_the_odds_are_exact(yard):
    yard("undo")
    (case,) = json.loads(yard("odds Pip throw Mab dare=brace --json"))["cases"]
    hit, four_or_more = Fraction(2, 6), Fraction(3, 6)
    assert Fraction(case["after"]["Mab"]["warmth"]["0"]) == hit * four_or_more


def test_the_story_uses_its_phrases(yard):
    story = yard("export --format md")
    assert "down her neck" in story
    assert "went in for cocoa" in story


def test_any_legal_play_verifies(site):
    site.install_example()
    fight = RandomPlay(memory_log(), "snowballs", seed=1).play(40)
    assert not fight.whatif("neck=2").drift
    assert all(sheet["warmth"] >= 0 for sheet in fight.state["fighters"].values())
