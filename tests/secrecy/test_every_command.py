"""No command that takes `--for players` prints a marked secret, under any system."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import combat as combat_group
from combat_es import installed, open_log
from combat_es.language.recruits import ready_made
from combat_es.model.data import spelled
from docs.generate import commands
from projections.export.script import script
from tests.secrecy.support import SecretPlay
from tests.support.random_play import rule_systems

MARKS = re.compile(r"hush|\b73[0-9]{3}\b", re.IGNORECASE)
"""Every secret word has "hush" in it, and every marked number is seventy-three thousand odd."""
WRITES = {"new", "record", "answer", "undo", "redo", "rewind", "run", "roster"}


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
        # A refusal may repeat what was typed, and a player would not type a secret name.
        lines = (game.line() for _ in range(20))
        open_lines = (line for line in lines if line and not MARKS.search(line))
        return fight.chronicle, next(open_lines, '"Fighter 1" pass')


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
        if takes(command, "--for") and name not in WRITES:
            yield [name]


def takes(command, flag):
    return any(flag in option.opts for option in command.params)


def for_players(words, *, input=None):
    """Runs it, and searches what it prints. A refused write is explained to the referee alone."""
    typed = [*map(str, words), "--for", "players"]
    result = CliRunner().invoke(combat_group, typed, input=input, catch_exceptions=False)
    assert result.exit_code in (0, 1), result.output
    assert not MARKS.findall(result.stdout if typed[0] in WRITES else result.output), typed
    return result.exit_code == 0


@pytest.mark.parametrize("rules", rule_systems())
def test_no_report_for_players_holds_a_secret(combat, rules):
    fight, line = play(rules)
    assert MARKS.search(combat("replay"))
    for words in reports(fight, line):
        for form in ([], ["--json"]):
            for_players([*words, *form])


def test_every_write_that_takes_an_audience_is_searched():
    both = {n for n, c in commands().items() if takes(c, "--for") and takes(c, "--if-digest")}
    assert both - {"fights"} == WRITES


@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize("rules", rule_systems())
def test_no_write_for_players_prints_a_secret(combat, rules, form):
    fight, _ = play(rules)
    for _ in fight.steps[3:]:
        assert for_players(["undo", *form])
    assert for_players(["redo", 5, *form])
    assert for_players(["rewind", 0, *form])
    assert for_players(["redo", *form])

    Path("all.fight").write_text(script_of(fight), encoding="utf-8")
    assert for_players(["run", "all.fight", "--log", "whole.db", *form])
    opening, *lines = script_of(fight).splitlines()
    assert for_players(["run", "-", "--log", "each.db", *form], input=opening)
    for line in lines:
        assert for_players(["record", line, "--log", "each.db", *form]), line

    assert for_players(["new", "Next", "keep=red", "seed=hushseed", *form])
    system = installed.system(rules)
    pairs = (pair.split("=") for pair in marked(system, min(system.ready_made)).split()[:-1])
    cells = {"name": "Lurker", "secret": "yes"} | dict(pairs)
    roster = f"{','.join(cells)}\n{','.join(cells.values())}\n"
    assert for_players(["roster", "-", *form], input=roster)


@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
def test_an_exchange_with_a_hidden_fighter_can_be_played_by_post(combat, form):
    combat("new Road rules=wfrp2")
    combat("record add Ogre like=brute ws=73501 w=73502 weapon=hushblade secret=yes")
    combat("record add Kurt like=sellsword ag=20")
    for words in (
        ["record", "start"],
        ["answer", "10", "1"],
        ["record", "Ogre attack Kurt"],
        ["record", 'note "hush" secret=yes'],
        ["answer", "50"],
        ["answer", "back"],
        ["answer", "50", "later"],
    ):
        assert for_players([*words, *form]), words
    assert MARKS.search(combat("replay --from last"))


def script_of(fight):
    lines = script([fight]).splitlines()
    return "\n".join(line for line in lines if line and not line.startswith("#"))


@pytest.mark.parametrize("name", ["script", "jsonl"])
def test_the_record_itself_is_refused_to_players(combat, name):
    combat("new Road rules=freeform")
    combat(f"export --format {name} --for players", status=1)
