import json

import pytest

from tests.plug_in import EXAMPLE

READING = ["show", "replay", "history", "why last", "why Mab warmth"]
EXPORTS = [f"export --format {each}" for each in ("md", "html", "script", "jsonl")]


@pytest.fixture
def slush(site, combat):
    """A fight under a copy of the example that is installed nowhere else."""
    site.install_example("slush")
    script = (EXAMPLE / "the-yard.fight").read_text(encoding="utf-8")
    combat("run -", input=script.replace("rules=snowballs", "rules=slush"))
    return combat


@pytest.mark.parametrize("command", READING + EXPORTS)
def test_a_fight_reads_the_same_without_its_system(slush, site, command):
    before = slush(command)
    site.uninstall_all()
    assert slush(command) == before


@pytest.mark.parametrize("command", ["record Pip scoop", "whatif neck=0", "odds Pip scoop"])
def test_deciding_anything_says_what_to_install(slush, site, command):
    site.uninstall_all()
    assert "Install the package that provides slush" in slush(command, status=1)


@pytest.mark.parametrize("command", ["rules", "rules slush", "rules slush neck"])
def test_its_rules_are_read_from_the_fight(slush, site, command):
    site.uninstall_all()
    shown = slush(command)
    assert "the rules as stored" in shown
    assert "The extra chill after a fumbled catch" in shown


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda code: "import no_such_library\n" + code, "'no_such_library' (slush.py, line 1)"),
        (lambda code: "def (:\n" + code, "SyntaxError"),
        (lambda code: "raise SystemExit(3)\n" + code, "SystemExit"),
        (lambda code: code.replace("SYSTEM =", "RULES ="), "no attribute 'SYSTEM'"),
        (lambda code: code + "SYSTEM = 7\n", "is of type int, not a System"),
        (lambda code: code.replace('"slush",', '"sleet",'), 'calls itself "sleet"'),
        (lambda code: code.replace('"chilling",', '"catching",'), "Two different rules"),
        (
            lambda code: code.replace("[scoop,", '[Action("duck", "Ducks."), scoop,'),
            "the action duck is not declared above a function",
        ),
    ],
)
def test_a_broken_system_is_named_with_its_fault(site, combat, tmp_path, edit, fault):
    site.install_example("slush", edit)
    refusal = combat("new Yard rules=slush", status=1)
    assert fault in refusal
    assert "combat-slush" in refusal
    assert not list(tmp_path.iterdir())


def test_a_broken_system_hinders_no_other(site, combat):
    site.install_example("slush", lambda code: "1 / 0")
    faults = {s["system"]: s["fault"] for s in json.loads(combat("rules --json"))["systems"]}
    assert "ZeroDivisionError" in faults["slush"]
    assert faults["wfrp2"] is None
    combat("new Road rules=wfrp2")


def test_two_packages_that_claim_one_name_are_both_named(site, combat):
    site.install("club-rules", "club", "", {"slush": "club:SYSTEM"})
    site.install_example("slush")
    assert "club-rules and combat-slush" in combat("rules slush", status=1)
