import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from cli.main import combat as group

SHELLS = {
    "bash": (["--norc"], 'eval "$(combat completion bash)"'),
    # As in bash 3.2.
    "bash without compopt": (["--norc"], 'enable -n compopt; eval "$(combat completion bash)"'),
    "zsh": (["-f"], 'autoload -U compinit; compinit -uD; eval "$(combat completion zsh)"'),
    "fish": (["--no-config"], "combat completion fish | source"),
}


@pytest.fixture
def complete(combat):
    def replies(line, shell="fish", replaced=""):
        said = combat(["completion", shell, f"--line={line}", f"--replaced={replaced}"])
        return [reply.partition("\t")[0] for reply in said.splitlines()]

    return replies


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("combat rewi", ["rewind"]),
        ("combat record ger", ["Gertrude"]),
        ("combat odds Gertrude cha", ["charge"]),
        ("combat record Gertrude charge Goblin\\ 2 hi", ["hit="]),
        ('combat record "Gertrude charge gob2', ['Gertrude charge "Goblin 2"']),
        ("combat why Gertrude wou", ["wounds"]),
        ("combat whatif fury=of", ["fury=off"]),
        ("combat --fight d", ["Duel"]),
        ("combat show --fight=d", ["--fight=Duel"]),
        ("combat show --fol", ["--follow"]),
        ("combat roster ", ["/files/"]),
        ("combat export -o ", ["/files/"]),
        ("combat export --output=st", ["/files/"]),
        ("combat --fight Nowhere record ", []),
    ],
)
def test_commands_fights_fighters_actions_and_keys_complete(duel, complete, line, expected):
    assert complete(line) == expected


def test_answer_completes_the_choices_on_offer(duel, combat, complete):
    combat("run -", input="parrying-stance\ngob1 attack gert hit=5")
    assert complete("combat answer ") == ["parry", "none"]


@pytest.mark.parametrize(
    ("line", "replaced", "expected"),
    [
        ("combat why Ka", "Ka", r"Kal\'s\ \$\(x\)"),
        ('combat why "Ka', "Ka", r"Kal's \$(x)"),
        ("combat why 'Ka", "Ka", r"Kal'\''s $(x)"),
        ("combat record shoot gob1 with=b", "b", "bow"),
    ],
)
def test_bash_is_given_only_what_it_replaces_and_escaped(
    duel, combat, complete, line, replaced, expected
):
    combat(["record", "set", "Gertrude", "name=Kal's $(x)"])
    assert complete(line, "bash", replaced) == [expected]


@pytest.mark.parametrize("line", ["record ", "why ", "new A from=", "--fight "])
def test_with_no_log_or_a_foreign_file_it_says_nothing_and_makes_nothing(complete, line):
    assert complete(f"combat {line}") == []
    assert list(Path().iterdir()) == []
    Path("combat.db").write_text("not a log")
    assert complete(f"combat {line}") == []


def test_clicks_own_protocol_works_too(duel):
    asked = {
        "_COMBAT_COMPLETE": "bash_complete",
        "COMP_WORDS": "combat record Ge",
        "COMP_CWORD": "2",
    }
    assert CliRunner().invoke(group, env=asked, prog_name="combat").output == "plain,Gertrude\n"


@pytest.fixture(params=SHELLS)
def shell(request, terminal, duel):
    name = request.param.split()[0]
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    arguments, setup = SHELLS[request.param]
    shell = terminal(*arguments, program=shutil.which(name))
    shell.press(f"{setup}; printf 'ready%s\\n' now\r")
    shell.shows("readynow")
    return shell


def test_tab_in_a_real_shell_completes_a_file_name(shell):
    Path("last-week.md").touch()
    shell.press("combat export -o last-\t\r")
    shell.shows("Wrote last-week.md")


def test_tab_in_a_real_shell_completes_a_line_that_records(shell, state):
    shell.press("combat record Gert\tatt\tGob\t3 hi\t31 dam\t7\r")
    shell.shows("wounds 8 -> 1")
    assert state()["fighters"]["Goblin 3"]["wounds"] == 1
