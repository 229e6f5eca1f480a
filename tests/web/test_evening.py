"""What an evening of WFRP needs from the pages, so that nobody reaches for the terminal."""

import re

import pytest

from tests.web.conftest import CAST, STARTED, begin, stored


class Browser:
    """One seat's pages and forms, without the script."""

    def __init__(self, client):
        self.client = client

    def page(self, path="/", **query):
        return self.client.get(path, params=query).text

    def post(self, path, files=None, **values):
        moment = re.search(r'name="moment" value="(\w+)"', self.page())[1]
        sent = self.client.post(path, data={"moment": moment, **values}, files=files)
        assert sent.status_code in (200, 303), sent.text

    def offers(self):
        """The actions in the panel: those in sight, and those under More actions."""
        panel = self.page().partition('id="board"')[0]
        first, _, more = panel.partition("More actions")
        pattern = r'(?:action=|"action" value=")([\w-]+)'
        return re.findall(pattern, first), re.findall(pattern, more)


@pytest.fixture
def referee(server):
    return Browser(server.client(server.referee))


@pytest.fixture
def ann(server):
    return Browser(server.client(server.seat("Jo", "Ann")))


def field(server, name, field):
    return stored(server).summary()["fighters"][name].get(field)


@pytest.mark.parametrize(
    ("given", "offered", "not_offered"),
    [
        ("gear=rapier", "attack", "shoot reload swift-attack free-attack stand"),
        ("gear=rapier a=2", "swift-attack", "shoot"),
        ("weapon=rapier damage=sb-1", "attack", "shoot"),
        ("gear=bow bs=40 a=2", "shoot aim", "reload"),
        ("gear=bow bs=40 unloaded=yes", "reload", "shoot"),
        ("weapon=arquebus bs=40", "attack shoot", ""),
        ("prone=yes", "stand", ""),
    ],
)
def test_only_actions_that_suit_the_fighter_are_offered(server, ann, given, offered, not_offered):
    begin(server, f"{STARTED}\nset Ann {given}")
    first, more = ann.offers()
    assert set(offered.split()) <= set(first)
    assert set(not_offered.split()).isdisjoint(first + more)


def test_an_action_that_needs_another_weapon_comes_last_and_names_it(server, ann):
    begin(server, f'{STARTED}\nset Ann bs=40 gear="bow, dagger"')
    assert "attack" in ann.offers()[1]
    assert 'name="value:with" value="dagger" checked' in ann.page(
        "/action", who="#1", action="attack"
    )


def test_an_option_that_needs_a_talent_is_offered_only_with_it(server, ann):
    begin(server, f"{STARTED}\nset Ann talents=disarm")
    form = ann.page("/action", who="#1", action="attack")
    assert 'name="value:disarm"' in form
    assert 'name="value:stun"' not in form


def test_a_swift_attack_takes_one_tapped_target_or_several_ticked(server, ann):
    for given, targets in (({"target": "#3", "ticked": "#2"}, 1), ({"ticked": ["#3", "#2"]}, 2)):
        begin(server, f"{STARTED}\nset Ann a=2")
        assert "/odds?" in ann.page("/action", who="#1", action="swift-attack")
        ann.post("/moves", who="#1", action="swift-attack", **given)
        assert stored(server).steps[-1].line.targets == ("#3", "#2")[:targets]


def test_the_odds_on_a_button_follow_its_form(server, referee):
    begin(server, f"{STARTED}\nset Ann mag=1 wp=40")
    attack = {"who": "#1", "action": "attack", "target": "#3", "value:mod": "20"}
    # 60% to hit, and any d10 but a 1 gets past TB 4 with SB 3.
    assert referee.page("/odds", **attack).startswith("hurt 54%")
    # A 6 or more on one d10, and then any d10 but a 1 with Damage 3.
    cast = {"who": "#1", "action": "cast", "target": "#3", "answer": "magic dart"}
    assert referee.page("/odds", **cast).startswith("hurt 45%")


def test_a_question_says_what_it_is_for_and_names_no_key(server, ann):
    begin(server, f"{STARTED}\nset Orc talents=frightening\nset party wp=30 fortune=1")
    ann_rolls = "Ann rolls d100 for the test, needing 30 or less"
    Browser(server.client(server.referee)).post("/moves", who="#3", action="frighten")
    panel = ann.page().partition('id="board"')[0]
    assert "Orc is a dreadful sight" in panel
    assert ann_rolls in panel


def test_one_who_cannot_act_is_told_why(server, ann):
    begin(server, f"{STARTED}\ncondition Ann afraid")
    panel = ann.page().partition('id="board"')[0]
    for words in ("Your turn: Ann", "Can neither act nor dodge", "End the turn"):
        assert words in panel


def test_an_ambusher_is_marked_for_the_referee_and_revealed_at_a_tap(server, referee, ann):
    lurker = "add Lurker side=foes like=sneak unseen=yes initiative=60"
    begin(server, f"{CAST}{lurker}\nstart Ann.init=9 Bo.init=5 Orc.init=1")
    assert "<i>unseen</i>" in referee.page()
    assert "Lurker" not in ann.page()
    assert ann.offers() == ([], [])
    assert 'name="value:unseen" value="no"' in referee.page("/fighter", who="#4")
    referee.post("/fighter/edit", who="#4", **{"value:unseen": "no"})
    assert "Lurker is due" in ann.page()


def test_monsters_on_auto_who_are_due_together_play_at_one_tap(server, referee):
    rats = 'add "Big rat" count=2 side=foes like=sneak auto=yes initiative=60'
    begin(server, f"{CAST}{rats} tactics=defensive-stance\nstart Ann.init=9 Bo.init=5 Orc.init=1")
    assert "Let the program play Big rat 1 and the next 1" in referee.page()
    referee.post("/auto", name=["Big rat 1", "Big rat 2"])
    assert stored(server).state.turn == "#1"


def test_a_die_is_amended_by_editing_it(server, referee):
    begin(server, f"{STARTED}\nset Ann a=2\nAnn swift-attack Orc hit=11,12 damage=3,4")
    assert 'name="die:damage" value="3,4"' in referee.page("/step", step="last")
    dice = {"die:hit": "11,12", "was:hit": "11,12", "die:damage": "3 2", "was:damage": "3,4"}
    referee.post("/amendments", step="6", **dice)
    assert field(server, "Orc", "wounds") == 8 - (3 + 3 - 4) - (2 + 3 - 4)


def test_some_of_a_bestiary_are_added(server, referee):
    begin(server)
    bestiary = "name,ws,s,t,ag,w,initiative\nGor,40,35,45,35,12,20\nUngor,30,30,35,35,9,20\n"
    referee.post(
        "/rosters", {"file": ("beasts.csv", bestiary)}, only="Ungor", count="2", side="herd"
    )
    assert list(stored(server).state.names.values())[3:] == ["Ungor 1", "Ungor 2"]


def test_the_winners_are_kept_for_the_next_fight_unless_the_referee_says(server, referee):
    begin(server, f"{STARTED}\nset Orc out=yes")
    assert "<option selected>party" in referee.page("/fights/new", rules="wfrp2")


def test_a_tally_on_the_board_is_explained(server, referee):
    begin(server, "add A like=paladins", "deathzap")
    assert "lost: Lives lost by figures that sti" in referee.page()


D20_GAME = "add Ann side=party hp=20 initiative=9\nadd Orc side=foes hp=15 initiative=1\nstart"


def test_in_a_game_with_no_rules_the_words_are_the_verb(server, ann):
    begin(server, D20_GAME, "freeform book=full")
    ann.post("/moves", who="#1", action="declare", target="#2", answer="attack", text="trip")
    line = stored(server).steps[-1].line
    assert (line.action, line.targets, line.text) == ("trip", ("#2",), "")


@pytest.mark.parametrize(("bonus", "total"), [("5", 18), ("-2", 11), ("", 13)])
def test_a_die_is_rolled_with_a_bonus_and_its_total_shown(server, ann, bonus, total):
    begin(server, D20_GAME, "freeform book=full")
    assert "Roll dice" in ann.page()
    ann.post("/rolls", who="#1", pick="d20", bonus=bonus)
    ask = re.search(r'name="ask" value="(\w+)"', ann.page())[1]
    ann.client.post("/answers", data={"ask": ask, "reply": "13"})
    assert f"Ann gets {total}." in ann.page().partition('id="board"')[0]


def test_a_game_with_no_rules_shows_full_health_and_offers_no_tactics(server, referee):
    begin(server, f"{D20_GAME}\nhurt Orc 4", "freeform book=full")
    page = referee.page()
    assert "11/15" in page
    assert "Simulate" not in page
    assert "Let the program" not in page
    assert 'name="value:hp"' in referee.page("/fighters/new")


def test_the_line_box_keeps_a_party_from_a_fight_that_is_not_on_the_screen(server, referee):
    earlier = begin(server)
    begin(server, D20_GAME, "freeform")
    referee.post("/lines", line=f"fight Sequel from={earlier} keep=party")
    assert list(stored(server).state.names.values()) == ["Ann", "Bo"]
