from datetime import date, timedelta

from combat_es.api import new_fight
from tests.support.games import memory_log


def test_a_fight_joins_the_game_session_of_the_last_six_hours(monkeypatch):
    log = memory_log()
    log.start('fight One rules=freeform session="The road north"')
    assert log.start("fight Two rules=freeform").listing.session == "The road north"
    monkeypatch.setattr(new_fight, "SAME_EVENING", timedelta(seconds=-5))
    days = {date.today().isoformat()}
    session = log.start("fight Three rules=freeform").listing.session
    assert session in days | {date.today().isoformat()}


def test_keep_by_itself_goes_on_from_the_fight_started_last():
    log = memory_log()
    log.run("fight One rules=freeform\nadd Mira side=party hp=3\nadd Troll")
    assert list(log.start("fight Two keep=party").state["fighters"]) == ["Mira"]
