"""What the pages offer a WFRP wizard, a healer and a monster."""

import re

import pytest

from tests.web.conftest import STARTED, begin

TALENTED = f"""{STARTED}
set Ann weapon=staff offhand=shield mag=2 wp=50 int=40 skills=channelling,heal
set Orc talents=frightening
"""


@pytest.fixture
def page(server):
    begin(server, TALENTED)
    referee = server.client(server.referee)
    return lambda path="/action", **query: referee.get(path, params=query).text


def test_specialties_come_before_the_attacks(page):
    shown = page("/").partition("More actions")[0]
    assert re.findall(r'(?:action=|"action" value=")([\w-]+)', shown)[:4] == [
        *("cast", "channel", "treat", "attack")
    ]


def test_an_action_against_nobody_does_not_ask_which_weapon(page):
    assert '<button name="action" value="channel"' in page("/")
    assert 'name="value:with"' in page(who="#1", action="attack")


def test_casting_asks_for_the_spell_and_lists_the_known_ones(page):
    form = page(who="#1", action="cast")
    assert "Which spell?" in form
    assert 'name="answer" value="fire ball"' in form


def test_healing_lists_allies_first(page):
    form = page(who="#1", action="treat")
    assert re.findall(r'name="target" [^>]*><b>(\w+)', form) == ["Bo", "Orc"]
    assert "Treat yourself" in form


def test_the_button_with_no_target_says_whom_it_affects(page):
    assert "Frighten every enemy" in page(who="#3", action="frighten")


def test_the_board_says_who_can_still_defend(page):
    assert re.findall(r"(?s)<b>(\w+)</b>(?:(?!</li>).)*can parry", page("/")) == ["Ann"]


def test_the_sheet_names_a_weapon_once(page):
    assert page("/fighter", who="#1").count("<dd>staff</dd>") == 1


def test_a_fight_that_is_won_leads_to_the_next(server, page):
    assert "Set up the next fight" not in page("/")
    begin(server, f"{STARTED}\nset Orc out=yes")
    assert re.search(r'href="/fights/new\?[^"]*rules=wfrp2">Set up the next fight', page("/"))


def test_what_only_an_ally_is_near_enough_for_is_put_away(server, page):
    begin(server, STARTED.replace("w=", "bs=30 melee-damage=d10 w="), "w40k-rpg")
    first, _, more = page("/").partition("More actions")
    assert "action=close-on" in first
    for action in ("approach", "engage", "charge"):
        assert f"action={action}" not in first
        assert f"action={action}" in more
