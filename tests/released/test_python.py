"""The documented imports and signatures, the manual's bot, and what the API's results hold."""

import re
from fractions import Fraction

import pytest

import combat_es
from combat_es import Changes, CheckFailed, Damaged, LogError, MovedOn, Refused, kit, open_log
from tests.released.frozen import bot
from tests.released.reports import FOLDER, observe, released


@pytest.fixture(scope="module")
def today():
    return observe("signatures")


@pytest.fixture
def log(tmp_path):
    with open_log(tmp_path / "club.db", create=True, author="referee") as log:
        log.run((FOLDER / "frozen/scripts/gertrude.fight").read_text(encoding="utf-8"))
        yield log


def broken_calls(old, new):
    """Why a call that fitted the `old` parameters might not fit the `new`."""

    def by_place(parameters):
        return [each.partition("=")[0] for each in parameters if each[0] not in ".*"]

    def by_name(parameters):
        return dict(each.lstrip(".").partition("=")[::2] for each in parameters)

    was, now = by_name(old), by_name(new)
    if by_place(new)[: None if "*" in old else len(by_place(old))] != by_place(old):
        yield "its positional parameters have changed"
    for name, default in was.items():
        if name not in now:
            yield f"{name} is gone"
        elif default and not (now[name] == default or (default == "..." and now[name])):
            yield f"the default of {name} has changed"
    for name in now.keys() - was.keys() - {"*", "**"}:
        if not now[name]:
            yield f"{name} is new and required"


@pytest.mark.parametrize("owner", released("signatures"))
def test_every_name_is_there_and_takes_the_same_calls(today, owner):
    for name, old in released("signatures")[owner].items():
        assert name in today[owner]
        if isinstance(old, list):
            assert list(broken_calls(old, today[owner][name])) == [], name
        elif old is not None:
            assert today[owner][name] == old, name


@pytest.mark.parametrize("module", [combat_es, kit])
def test_a_star_import_gives_the_same_names(module):
    assert released("signatures")[module.__name__].keys() <= set(module.__all__)


def test_the_manuals_bot_plays_the_manuals_fight(tmp_path, monkeypatch):
    def numbers(text, author="player"):
        return set(re.findall(r"\d+", bot.on_message("tavern", author, text)))

    monkeypatch.chdir(tmp_path)
    assert bot.on_message("tavern", "referee", "new rules=wfrp2") == "Started tavern."
    numbers("add Gertrude side=party ws=38 s=31 t=33 ag=37 w=12", "referee")
    numbers("add Goblin side=goblins ws=25 s=30 t=30 ag=25 w=8", "referee")
    assert numbers("start init=7,4", "referee") >= {"44", "29"}
    assert numbers("Gertrude attack Goblin hit=31") >= {"4", "31", "38", "10"}
    assert "11" in numbers("answer 11")
    assert numbers("answer 7") >= {"7", "8", "1"}

    with open_log("club.db") as log:
        fight = log.fight("tavern")
        assert (fight.state["fighters"]["Goblin"]["wounds"], fight.state["turn"]) == (1, "Gertrude")
        steps = fight.chronicle.steps[-2:]
        assert [(step.number, step.by) for step in steps] == [(3, "referee"), (4, "player")]
        assert type(list(fight.events())[-1].event).__name__ == "Settled"
        assert "aim" in [each.text for each in fight.suggest("Gertrude ai")]
        assert fight.whatif("4:damage=3").after.summary()["fighters"]["Goblin"]["wounds"] == 5

    assert numbers("undo") >= {"12", "8"}
    assert bot.on_message("tavern", "referee", "note Rotten secret=yes") == "Noted."
    numbers("add Ogre side=goblins ag=20 w=73 init=1 secret=yes", "referee")
    board = bot.on_message("tavern", "player", "show")
    assert "Ogre" in board
    assert not re.search(r"\b73\b", board)


def test_a_log_lists_finds_and_relists_its_fights(log):
    fight = log.start("fight Ford rules=freeform session=Friday")
    log.relist(log.fights()[-1].id, name="Weir", session="Sunday", archived=True)
    listed = log.fights()[-1]
    assert (listed.name, listed.rules, listed.session) == ("Weir", "freeform", "Sunday")
    assert listed.archived
    assert log.fight(str(listed.id)).digest == log.fight("We").digest == fight.digest
    assert [each.name for each in log.session("Sunday")] == ["Weir"]
    log.author = "Mo"
    assert log.fight("Gertrude").record("note Dusk").by == log.author == "Mo"


def test_questions_say_what_they_need(log):
    fight = log.fight()
    fight.rewind(7)
    assert fight.question is None
    roll = fight.record("Sergeant charge Gertrude").question
    assert (roll.kind, roll.count, roll.sides, roll.needed.total) == ("roll", 1, 100, 42 + 10)
    assert fight.chronicle.state.name(roll.who) == "Sergeant"
    choice = fight.answer("48", ask=True, if_digest=fight.digest).question
    assert (choice.kind, choice.key) == ("choice", "defence")
    assert {"parry", "none"} <= set(choice.choices)
    assert choice.default in (None, *choice.choices)
    fight.back()
    assert fight.question == roll
    fight.undo()
    fight.record("add Page side=outlaws ag=20 init=1")
    assert fight.record("Sergeant attack Page hit=10 damage=5").question.kind == "field"


def test_a_fight_is_read_revised_and_verified(log):
    fight = log.fight()
    assert fight.record("# a comment") is fight.record("expect Gertrude wounds=12") is None
    last = list(fight.events())[-1]
    assert (last.digest, last.by, bool(last.at.tzinfo)) == (fight.digest, "referee", True)
    assert all(isinstance(each.about, str) for each in fight.suggest("Gertrude a"))
    changes = Changes(["8:defend=77"], drop=[4], insert=[(5, "note Hush")], drop_illegal=True)
    revision = fight.whatif(changes)
    assert revision.before.summary() == fight.state
    fight.amend(fight.whatif(["8:defend=77"]), reason="misread")
    assert fight.state["fighters"]["Gertrude"]["wounds"] == 12 - (6 + 4 - 3)
    assert revision.after.summary()["fighters"]["Gertrude"]["wounds"] == 5
    fight.undo(2)
    fight.redo(2)
    assert len(fight.chronicle.audit) == 9 + 1 + 4
    assert fight.verify().ok


def test_odds_are_fractions(log):
    odds = log.fight().odds("Gertrude attack Sergeant", at=8, variants=["fury=off"])
    case = odds.cases[-1]
    assert (odds.step, case.exact, case.unresolved, case.choices) == (8, True, 0, {})
    # A hit is 38 in 100, and then a d10 of 4 or more gets through armour 3.
    assert case.after["Sergeant"]["wounds"][13] == 1 - Fraction(38, 100) * Fraction(7, 10)


def test_a_roster_gives_its_step_and_its_warnings(log):
    fight = log.start("fight Ford rules=wfrp2")
    step, warnings = fight.add_roster("name,ws\nAnn,31\n", source="party.csv")
    assert (step.number, warnings, fight.state["fighters"]["Ann"]["ws"]) == (1, [], 31)


def test_errors_are_refusals_of_the_documented_kinds(log, tmp_path):
    assert all(issubclass(kind, Refused) for kind in (MovedOn, CheckFailed, LogError))
    assert issubclass(Damaged, LogError)
    fight = log.fight()
    with pytest.raises(Refused) as refused:
        fight.record("Sergeant attack Gertrude")
    assert refused.value.rule == "turns"
    assert refused.value.message in str(refused.value)
    assert refused.value.hint in str(refused.value)
    with pytest.raises(CheckFailed):
        fight.record("expect Gertrude wounds=1")
    with pytest.raises(LogError):
        open_log(tmp_path / "missing.db")
    with open_log(tmp_path / "club.db") as other:
        other.fight().record("note Dusk")
    with pytest.raises(MovedOn):
        fight.undo()
    assert (fight.refresh(), fight.refresh()) == (True, False)
