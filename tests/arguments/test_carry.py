"""An amendment reaches the later fights that kept a fighter whom it changes."""

import json
import shutil

import pytest

from combat_es import Changes, Refused
from combat_es.api import new_fight
from tests.support.games import FIXTURES, Game

EVENING = """
fight Road rules=wfrp2
add Ann side=party ws=40 s=30 t=30 ag=30 w=12 initiative=20
add "Big Orc" side=foes ws=40 s=40 t=30 ag=30 w=12 initiative=50
start
"Big Orc" attack Ann hit=10 damage=5
fight Inn keep=party
add Thug side=foes ws=40 s=30 t=30 ag=30 w=10 initiative=50
start Ann.init=1
Thug attack Ann hit=10 damage=2
fight Cellar keep=party
"""


@pytest.fixture
def evening(combat):
    combat("run -", input=EVENING)
    return combat


def wounds(combat):
    shown = (combat(f"show --json --fight {name}") for name in ("Road", "Inn", "Cellar"))
    return [json.loads(each)["fighters"]["Ann"]["wounds"] for each in shown]


def test_an_amendment_names_the_fight_that_it_leaves_stale(evening):
    assert wounds(evening) == [6, 4, 4]
    said = " ".join(evening("amend 4:damage=1 --yes --fight Road").split())
    assert '"Inn" kept values from "Road" that are out of date: Ann\'s wounds 6, now 10' in said
    assert "amend --carry" in said
    assert wounds(evening) == [10, 4, 4]


def test_verify_reports_a_stale_fight_from_either_end_until_it_is_mended(evening):
    evening("amend 4:damage=1 --yes --fight Road")
    for name in ("Road", "Inn"):
        found = json.loads(evening(f"verify --json --fight {name}", status=1))
        assert found["chain_holds"]
        field = {"fighter": "Ann", "field": "wounds", "kept": 6, "now": 10}
        assert found["stale"] == [{"fight": "Inn", "kept_from": "Road", "fields": [field]}]
    assert "Stale" not in evening("verify --fight Inn --for players")
    evening("amend --carry --yes --fight Road")
    assert wounds(evening) == [10, 8, 8]
    assert "No later fight is stale" in evening("amend --carry --yes --fight Road", status=1)


def test_carry_mends_every_fight_down_the_line(evening):
    made = json.loads(evening("amend 4:damage=1 Ann.ws=45 --carry --yes --json --fight Road"))
    assert [each["fight"] for each in made["carried"]] == ["Inn", "Cellar"]
    assert wounds(evening) == [10, 8, 8]
    assert json.loads(evening("show --json"))["fighters"]["Ann"]["ws"] == 45
    for name in ("Road", "Inn", "Cellar"):
        evening(f"verify --fight {name}")


def test_undoing_a_carried_amendment_leaves_the_later_fight_stale_again(evening):
    evening("amend 4:damage=1 --carry --yes --fight Road")
    evening("undo --fight Road")
    assert "wounds 10, now 6" in " ".join(evening("verify --fight Inn", status=1).split())


def test_a_carry_that_cannot_be_replayed_stores_nothing(evening):
    # Left on 1 wound, Ann would take a critical at the inn, which nobody rolled.
    said = evening("amend Ann.w=7 --carry --yes --fight Road", status=1)
    assert 'cannot be carried into "Inn"' in said
    assert "critical" in said
    assert wounds(evening) == [6, 4, 4]


def test_later_play_and_the_referees_own_values_are_not_stale(evening):
    evening("record set Ann wounds=1 --fight Road")
    evening("amend 0:Ann.wounds=12 --carry --yes --fight Inn")
    evening("amend 4:damage=1 --yes --fight Road")
    evening("verify --fight Inn")


def test_a_lasting_condition_is_carried_both_ways():
    game = Game("fight One rules=wfrp2\nadd Ann w=9\ncondition Ann lame\nnote Later")
    first, second = game.fight, game.log.start("fight Two keep=Ann")
    assert second.state["conditions"] == {"Ann": {"lame": None}}
    first.amend(first.whatif(Changes(replace=[(2, "condition Ann deaf")])), carry=True)
    second.refresh()
    assert second.state["conditions"] == {"Ann": {"deaf": None}}
    assert not first.stale_fights()


def test_a_fight_that_does_not_say_where_it_kept_from_is_still_found(monkeypatch):
    monkeypatch.setattr(new_fight, "_kept_from", lambda earlier: None)
    log = Game(EVENING).log
    road = log.fight("Road")
    log.relist(road.id, name="Highway")
    assert [each.name for each in road.stale_fights(road.whatif("4:damage=1"))] == ["Inn"]


def test_nothing_in_the_first_releases_log_is_stale(combat):
    shutil.copy(FIXTURES / "format-1.db", "combat.db")
    for fight in json.loads(combat("fights --all --json"))["fights"]:
        assert json.loads(combat(["verify", "--json", "--fight", fight["id"]]))["stale"] == []


def test_a_change_that_stops_the_replay_is_not_carried():
    road = Game(EVENING).log.fight("Road")
    revision = road.whatif(Changes(drop=[1]))
    with pytest.raises(Refused, match="the replay stops"):
        road.amend(revision, carry=True)
