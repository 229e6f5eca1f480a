"""Whole fights in real browsers."""

import re

import pytest

from tests.web.conftest import begin, stored

PHONE = {"viewport": {"width": 320, "height": 568}}
SETTLE_MS = 420
"""Longer than the page takes a tap for the second half of a double tap."""


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. No script may fail, and no policy be broken."""
    contexts, faults = [], []

    def open_page(url, **settings):
        contexts.append(browser.new_context(**settings))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: faults.extend(re.findall(".*Security Policy.*", said.text)))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


def control(page, name):
    """The button or link whose name begins so."""
    pattern = re.compile(rf"^{re.escape(name)}(?!\w)")
    within = page.locator("dialog") if page.locator("dialog[open]").count() else page
    return (
        page.get_by_role("button", name=pattern)
        .or_(page.get_by_role("link", name=pattern))
        .and_(within.locator("*"))
        .first
    )


def tap(page, *names):
    for name in names:
        page.locator("[aria-busy=true]").first.wait_for(state="detached")
        page.wait_for_timeout(SETTLE_MS)
        control(page, name).click()


def shows(page, text):
    page.get_by_text(text).locator("visible=true").first.wait_for()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def join(visit, server, referee, name, fighter):
    page = visit(server.invitation, **PHONE)
    page.get_by_label("Your name").fill(name)
    page.get_by_label(fighter).check()
    tap(page, "Ask to join")
    tap(referee, "Let in")
    shows(page, f"Seated as {name}")
    return page


def test_a_referee_and_two_players_fight_and_argue(server, visit):
    referee = visit(server.referee_link)
    tap(referee, "Start a fight", "Warhammer Fantasy")
    referee.get_by_label("What is it called?").fill("The <b>ford</b>")
    tap(referee, "Begin")
    shows(referee, "The <b>ford</b>")
    tap(referee, "Add the first fighters")
    rows = "name,side,ws,s,t,ag,w\nAnn,party,40,30,30,30,12\nBo,party,35,30,30,30,10\n"
    roster = (rows + "Orc,foes,30,40,40,20,8\n").encode()
    referee.get_by_label("A roster file").set_input_files(
        {"name": "cast.csv", "mimeType": "text/csv", "buffer": roster}
    )
    tap(referee, "Add them all")
    jo, kit = join(visit, server, referee, "Jo", "Ann"), join(visit, server, referee, "Kit", "Bo")

    # Initiative comes in any order, and wipes nothing that the referee is typing.
    tap(referee, "Start the fight")
    referee.get_by_label("Orc", exact=True).fill("1")
    tap(kit, "5")
    shows(kit, "Ann rolls")
    tap(jo, "9")
    shows(referee, "Waiting for Orc")
    tap(referee, "1")

    # An attack is three taps and its dice.
    referee.get_by_label("Type a line").fill("note half typ")
    shows(jo, "Your turn: Ann")
    tap(jo, "Attack")
    shows(jo, "hurt 36%")  # 40% to hit, and any d10 but a 1 gets past TB 4 with SB 3.
    tap(jo, "Orc")
    shows(jo, "needing 40 or less")
    assert fits(jo)
    tap(jo, "4", "1", "Enter")
    shows(kit, "rolled 41")
    assert referee.get_by_label("Type a line").input_value() == "note half typ"

    # The miss is queried, and amended.
    jo.locator("#step-3 a").press("Enter")
    jo.get_by_label("Say why").fill("It was 14")
    tap(jo, "Query this step")
    referee.get_by_text("Query on step 3: It was 14").click()
    referee.get_by_label("hit", exact=True).fill("14")
    referee.get_by_label("any other change").fill("damage=6")
    tap(referee, "Compare")
    shows(referee, "As recorded")
    tap(referee, "Amend")
    shows(kit, "Orc: wounds 8 → 3")

    # A double tap ends one turn, and a phone that was offline catches up.
    kit.context.set_offline(True)
    tap(jo, "End the turn")
    shows(referee, "Bo is due")
    kit.context.set_offline(False)
    shows(kit, "Your turn: Bo")
    kit.wait_for_timeout(SETTLE_MS)
    control(kit, "End the turn").dblclick()
    shows(referee, "Orc is due")

    referee.get_by_label("Type a line").fill("set Orc ou")
    shows(referee, "out=")
    referee.keyboard.press("Tab")
    referee.keyboard.type("yes\n")
    for page in (referee, jo, kit):
        shows(page, "only one side is left standing (party)")
    texts = [step.text for step in stored(server).steps]
    assert texts[-3:] == ["next", "next", "set Orc out=yes"]

    tap(referee, "Players")
    referee.get_by_text("plays Bo").click()
    tap(referee, "Revoke")
    shows(kit, "You have no seat")


def test_a_turn_is_played_with_no_script(server, visit):
    begin(server)
    page = visit(f"{server.url}/enter", java_script_enabled=False, **PHONE)
    page.get_by_label("paste your link").fill(f"{server.url}/enter#{server.seat('Post', 'Ann')}")
    for name in ("Sit down", "Attack", "Orc"):
        control(page, name).click()
    page.get_by_label("What the dice show").fill("31")
    for name in ("Enter", "6"):
        control(page, name).click()
    shows(page, "wounds 8 → 3")
