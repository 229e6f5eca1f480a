"""The controls, questions and story that the pages are drawn from."""

import pytest
import segno

from combat_es import Actor, MovedOn, Refused
from combat_web import qr, screens
from combat_web.rendering import render
from projections.live_view import LiveView
from projections.testing import RandomPlay, memory_log
from tests.support.random_play import rule_systems
from tests.web.conftest import CAST, STARTED


def views(script, *names, rules="wfrp2"):
    fight = memory_log().run(f"fight Road rules={rules}\n{script}")[0].fight
    return LiveView(fight), *(LiveView(fight, Actor.player([name])) for name in names)


def test_an_early_die_is_asked_once_and_survives_the_others_rolling():
    referee, ann, bo = views(CAST + "start", "Ann", "Bo")
    [anns], [bos] = ann.asks(), bo.asks()
    assert [each.name for each in referee.asks()] == ["Ann", "Bo", "Orc"]
    referee.give([referee.asks()[2].id], "roll")
    bo.give([bos.id], "7")
    assert bo.asks() == []
    with pytest.raises(MovedOn):
        bo.give([bos.id], "7")
    assert ann.give([anns.id], "2").board.status.due == "Bo"


def test_a_stale_screen_answers_no_other_question_but_a_note_does_not_spoil_it():
    referee, ann = views(STARTED + "\nAnn attack Orc", "Ann")
    [to_hit] = ann.asks()
    referee.record("note Meanwhile")
    with pytest.raises(Refused, match="2 numbers"):
        ann.give([to_hit.id], "31 7")
    ann.give([to_hit.id], "5")
    with pytest.raises(MovedOn):
        ann.give([to_hit.id], "5")
    assert ann.seen.question.key == "damage"


def test_freeform_initiative_can_be_given_early_too():
    _, bo = views("add Ann hp=5\nadd Bo hp=5\nstart", "Bo", rules="freeform book=full")
    bo.give([bo.asks()[0].id], "17")
    assert bo.asks() == []


def test_a_secret_step_makes_no_players_screen_stale():
    referee, ann = views(STARTED, "Ann")
    moment = ann.moment
    referee.record("note Psst secret=yes")
    assert ann.moment == moment
    referee.undo()
    assert ann.news == ()


def test_everyone_is_told_what_was_taken_back_until_play_goes_on():
    referee, bo = views(STARTED + "\nAnn attack Orc hit=31 damage=6", "Bo")
    assert bo.news == ()
    referee.undo()
    assert bo.news[0].startswith("Undid step 5: Ann attack Orc")
    assert "Orc: wounds 3 -> 8" in bo.news[1:]
    referee.record("next")
    assert bo.news == ()


def test_a_query_is_a_note_that_names_its_step():
    referee, bo = views(STARTED, "Bo")
    bo.query("4", 'Was that a "9"?')
    [item] = referee.feed(1)
    assert (item.text, item.queried) == ('Query on step 4: Was that a "9"?', 4)


def test_a_player_is_offered_nothing_that_is_the_referees():
    referee, ann = views(STARTED, "Ann")
    inputs = [
        {each.name for each in view.controls().form("#1", "attack").control.inputs}
        for view in (referee, ann)
    ]
    assert inputs[0] - inputs[1] >= {"unaware", "outnumber", "location"}
    assert [each.name for each in ann.controls().upon("#1")] == ["test"]
    assert ann.controls().of_fighter("#2") == []


class _HiddenReds(RandomPlay):
    def add_line(self):
        line = super().add_line()
        return f"{line} secret=yes" if line.endswith("red") else line


@pytest.mark.parametrize("rules", rule_systems())
def test_hidden_enemies_take_no_legal_action_off_a_players_screen(rules):
    play = _HiddenReds(memory_log(), rules, seed=3, common=0.2)
    referee, player = LiveView(play.fight), LiveView(play.fight, Actor.player(["Fighter 2"]))
    for _ in range(25):
        for who in player.own_fighters:
            legal, offered = (
                {each.name for each in view.controls().of_fighter(who)}
                for view in (referee, player)
            )
            assert legal <= offered
        shown = screens.common(player)
        assert "Fighter" in render("parts/television", **shown, feed=player.feed(3), own=[])
        play.step()


def test_the_code_in_the_terminal_has_the_modules_of_the_link():
    link = "http://192.168.1.20:8123/join/0123456789abcdef0123"
    lines = qr.as_text(link)
    rows = [[c not in lit for c in line] for line in lines for lit in ("▀█", "▄█")]
    expected = segno.make_qr(link, error="l").matrix_iter(border=qr.BORDER)
    assert rows[:-1] == [list(map(bool, row)) for row in expected]
