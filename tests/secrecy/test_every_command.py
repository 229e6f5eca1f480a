"""No command that takes `--for players` prints a marked secret, under any system."""

import re

import pytest
from click.testing import CliRunner

from cli.main import combat as combat_group
from combat_es import open_log
from combat_es.language.recruits import ready_made
from combat_es.model.data import spelled
from docs.generate import commands
from tests.secrecy.support import SecretPlay
from tests.support.random_play import rule_systems

MARKS = re.compile(r"hush|\b73[0-9]{3}\b", re.IGNORECASE)
"""Every secret word has "hush" in it, and every marked number is seventy-three thousand odd."""


def marked(system, like):
    """Health and percentile skills too large to miss, and a weapon with a marked name."""
    fields = ready_made(system, like)
    full = system.book.fields[system.health].starts_as
    large = [name for name in ("ws", "ag") if fields.get(name, 0) > 10] + [full] * bool(full)
    pairs = [f"{name}={73500 + n}" for n, name in enumerate(large)]
    weapon = ["weapon=hushblade"] if "weapon" in system.fields else []
    return " ".join((*pairs, *weapon, "reason=hush-hush"))


def play(rules):
    with open_log(create=True) as log:
        game = SecretPlay(log, rules, 1, marked)
        fight = game.play(6)
        option = next(o for o in game.system.options.values() if not o.entry.housekeeping)
        for line in (
            "ruling seed=hushseed",
            'note "hush, a trap" secret=yes',
            'roll "Fighter 1" d20+73901 faces=5 secret=yes reason=hush',
            'set "Fighter 2" name=Hushby secret=yes reason=hush',
            f"ruling {option.name}={spelled(option.default)} secret=yes reason=hush",
            'note "hush, a slip"',
        ):
            fight.record(line)
        fight.undo()
        game.play(6)
        return fight.chronicle, game.line() or '"Fighter 1" pass'


def reports(fight, line):
    numbers = [step.number for step in fight.steps]
    yield from (["show", "--at", number] for number in numbers[::3])
    yield from (["why", number] for number in numbers)
    yield from (["why", name] for name in fight.state.names.values() if not MARKS.search(name))
    yield ["why", "Fighter 1", fight.book.health]
    yield from (["whatif", "--drop", number] for number in numbers[1::2])
    yield from (["export", "--format", f, "--detail", "full"] for f in ("md", "txt", "bbcode"))
    yield from (["export", "--format", f] for f in ("html", "script", "jsonl"))
    yield from (["history", "--all"], ["odds", line])
    for name, command in commands().items():
        if any("--for" in option.opts for option in command.params):
            yield [name]


@pytest.mark.parametrize("rules", rule_systems())
def test_no_report_for_players_holds_a_secret(combat, rules):
    fight, line = play(rules)
    assert MARKS.search(combat("replay"))
    for words in reports(fight, line):
        for form in ([], ["--json"]):
            typed = [*map(str, words), "--for", "players", *form]
            result = CliRunner().invoke(combat_group, typed, catch_exceptions=False)
            assert result.exit_code in (0, 1), result.output
            assert not MARKS.findall(result.output), typed


@pytest.mark.parametrize("name", ["script", "jsonl"])
def test_the_record_itself_is_refused_to_players(combat, name):
    combat("new Road rules=freeform")
    combat(f"export --format {name} --for players", status=1)
