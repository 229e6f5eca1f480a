"""The Python API, as docs/python.md describes it."""

import doctest
import re
from functools import partial

import pytest

from combat_es import Fight, Log, MovedOn, Refused, open_log
from projections import View
from tests.support.games import FIXTURES
from tests.table.conftest import DUEL

PAGE = (FIXTURES.parent / "docs" / "python.md").read_text(encoding="utf-8")


@pytest.fixture
def bot(tmp_path, monkeypatch):
    """The names that the page's example defines."""
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    return names


def test_the_pages_sessions_print_what_it_says(bot):
    sessions = doctest.DocTestParser().get_doctest(PAGE, bot, "python.md", None, 0)
    results = doctest.DocTestRunner().run(sessions)
    assert (results.failed, results.attempted) == (0, 6)


def test_the_bot_keeps_secrets_and_keeps_channels_apart(bot):
    say = bot["on_message"]
    say("cellar", "mo", "new rules=wfrp2")
    say("road", "mo", "new rules=freeform")
    said = say("cellar", "mo", "add Troll w=29 secret=yes")
    said += say("cellar", "mo", "note Ambush secret=yes") + say("cellar", "jo", "show")
    assert "Troll" in said
    assert not re.search("29/29|Ambush", said)
    assert "Troll" not in say("road", "jo", "show")


def test_the_bot_checks_who_is_speaking_and_leaks_nothing(bot):
    say = partial(bot["on_message"], "cellar")
    say("mo", "new rules=wfrp2")
    say("mo", "add Gertrude like=sellsword side=party")
    say("mo", "add Troll like=brute w=29 secret=yes")
    say("mo", "start init=10,1")
    say("mo", "set Gertrude stunned=yes secret=yes")
    for text in ("undo", "new rules=wfrp2", "expect Troll wounds=1"):
        assert "referee" in say("jo", text)
    assert "only for your own fighters" in say("jo", "Troll pass")
    assert "no fighter" in say("stranger", "note Hello")
    said = say("jo", "Gertrude attack Troll") + say("mo", "expect Troll wounds=1")
    said += say("jo", "why 2") + say("jo", "why") + say("jo", "story")
    assert "Troll" in said
    assert not re.search(r"stunned|\b29\b", said)


def test_every_call_that_the_page_names_exists():
    named = set(re.findall(r"`(log|fight|view)\.(\w+)", PAGE))
    classes = {"log": Log, "fight": Fight, "view": View}
    assert len(named) > 40
    assert [name for of, name in named if not hasattr(classes[of], name)] == []


def test_a_late_reply_cannot_land_on_another_question(tmp_path):
    with open_log(tmp_path / "club.db", create=True) as log:
        fight = log.run(f"{DUEL}attack gob1")[0].fight
        asked_at, other = fight.digest, log.fight()
        other.answer("5")
        with pytest.raises(MovedOn):
            fight.answer("7")
        assert fight.refresh()
        with pytest.raises(MovedOn):
            fight.answer("7", if_digest=asked_at)
        assert fight.question.key == "damage"


def test_one_open_log_serves_many_authors(tmp_path):
    with open_log(tmp_path / "club.db", create=True, author="mo") as log:
        fight = log.start("fight A rules=freeform")
        log.author = "jo"
        assert [fight.chronicle.steps[0].by, fight.record("add Ana").by] == ["mo", "jo"]


def test_a_fight_is_relisted_by_its_id_as_text_or_by_its_name(tmp_path):
    with open_log(tmp_path / "club.db", create=True) as log:
        fight = log.start("fight Road rules=freeform")
        log.relist(fight.state["id"], session="Spring")
        assert log.relist("Road", archived=True).session == "Spring"
        with pytest.raises(Refused, match="Unknown fight"):
            log.relist("Cellar", archived=True)
