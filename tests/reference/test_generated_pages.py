import re

import pytest

from docs import generate

AGAIN = "Run `python -m docs.generate`."


def test_the_generated_pages_are_fresh():
    stale = [
        path.name
        for path, text in generate.pages().items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    assert not stale, AGAIN


def test_no_page_is_left_of_a_system_that_has_gone():
    assert set(generate.DOCS.glob("rules/*.md")) <= generate.pages().keys(), AGAIN


@pytest.mark.parametrize("name", generate.commands())
def test_a_command_says_what_it_does_and_gives_an_example(combat, name):
    summary = generate.commands()[name].help.strip().splitlines()[0]
    assert summary.endswith(".")
    _, heading, examples = combat([name, "--help"]).partition("Example:")
    assert heading
    assert re.search(rf"combat\b.* {name}\b", examples.partition("Options:")[0])


@pytest.mark.parametrize("name", generate.commands())
def test_every_option_has_help(name):
    options = [
        each for each in generate.commands()[name].params if each.param_type_name == "option"
    ]
    assert not [option.name for option in options if not option.help]
