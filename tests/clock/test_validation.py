"""A system's strings are checked when it is built, and its source can be checked by a test."""

import importlib
import sys

import pytest

from combat_es import installed
from combat_es.kit.source_checks import source_mistakes
from combat_es.kit.validation import SystemMistake
from tests.plug_in import EXAMPLE
from tests.support.random_play import rule_systems


@pytest.fixture
def example_with(tmp_path, monkeypatch):
    """Imports the example system, with some of its text replaced."""
    monkeypatch.syspath_prepend(tmp_path)

    def load(*edits):
        source = (EXAMPLE / "snowballs.py").read_text(encoding="utf-8")
        for old, new in edits:
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "edited_snowballs.py").write_text(source, encoding="utf-8")
        importlib.invalidate_caches()
        return importlib.import_module("edited_snowballs").SYSTEM

    yield load
    sys.modules.pop("edited_snowballs", None)


@pytest.mark.parametrize("rules", [*rule_systems(), "freeform"])
def test_no_built_in_system_has_a_mistake_in_its_source(rules):
    assert source_mistakes(installed.system(rules)) == []


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('health="warmth"', 'health="heat"', "heat"),
        ('starts_as="coat"', 'starts_as="cape"', "cape"),
        ('catch", 2, 0)', 'catch", 2, 9)', "neck cannot be 9"),
        ('"catching.caught"', '"caching.caught"', "belongs to no rule"),
        ('"scoop": Phrase', '"scope": Phrase', "belongs to no action"),
        ('Phrase("It is on target")', 'Phrase("", when={"after=throw.mis": ()})', "throw.mis"),
        ('keys=["hit"]', 'keys=["hitt"]', "hitt"),
        ('eyes",', 'eyes", forbids=["thrw"],', "thrw"),
    ],
)
def test_a_strict_system_with_a_mistake_is_not_built(example_with, old, new, named):
    with pytest.raises(SystemMistake, match=named):
        example_with((old, new))


def test_any_other_system_is_built_with_a_warning(example_with):
    with pytest.warns(SystemMistake, match="heat"):
        system = example_with(('health="warmth"', 'health="heat"'), ("strict=True,", ""))
    assert system.name == "snowballs"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"caught" if', '"cought" if', "catching.cought has no phrase"),
        ("loses {lost} warmth", "loses {loss} warmth", "the slot loss"),
        ("if dares else 0", 'if yard.options.dice == "rolled" else 0', "never rolled"),
    ],
)
def test_a_mistake_inside_a_function_is_found_in_the_source(example_with, old, new, named):
    (mistake,) = source_mistakes(example_with((old, new)))
    assert named in mistake
