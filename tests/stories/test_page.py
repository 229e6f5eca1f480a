"""The replay page, in Chromium."""

import re

import pytest

from combat_es import open_log
from projections.export import Export, format_named
from projections.export.page.chart import chart
from tests.stories.hostile import NAME, NOTE, hostile_fight
from tests.stories.telling import exported
from tests.support.games import Game
from tests.support.random_play import RandomPlay, rule_systems

PHONE = {"width": 360, "height": 700}

# The board's words in the order that `show` prints them.
EVERY_BOARD = """() => [...document.querySelectorAll(".step")].map((step) => {
    step.querySelector("summary").click();
    const words = (selector, within = document.querySelector(".board")) =>
        [...within.querySelectorAll(selector)].map((each) => each.textContent);
    const rows = [...document.querySelectorAll(".board tbody tr")].flatMap((row) => [
        row.matches(".due") ? ">" : "",
        ...["b", "small", "td", "i"].flatMap((part) => words(part, row)),
    ]);
    const [first, ...headers] = words("thead th");
    const table = first ? [first, "side", ...headers, ...rows] : [];
    return [words("output")[0], [...words("summary span"), ...table, ...words("li, p")].join(" ")];
})"""


@pytest.fixture(scope="module")
def ferry():
    return exported(Game.fixture("the-ferry").fight, "html")


def step_shown(page):
    assert page.inner_text("[aria-current] .number") == page.inner_text("output")
    return int(page.inner_text("output"))


def test_buttons_keys_and_the_slider_step_through_the_fight(visit, ferry):
    page = visit(ferry)
    assert step_shown(page) == 4, "it opens with everyone on the board"
    for label, step in (("Next", 5), ("Last", 21), ("Previous", 20), ("First", 0)):
        page.get_by_label(f"{label} step").click()
        assert step_shown(page) == step
    for key, step in (("ArrowLeft", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        assert step_shown(page) == step
    page.get_by_role("slider").fill("12")
    page.get_by_role("slider").press("ArrowRight")
    assert step_shown(page) == 13
    assert page.url.endswith("#step-13")


def test_a_link_opens_its_step_with_the_dice_and_why(visit, ferry):
    page = visit(ferry, "#step-8")
    assert step_shown(page) == 8
    assert "5/9" in page.inner_text(".board")
    assert "51 on d100" in page.inner_text("#step-8")
    assert "51 on d100" not in visit(ferry).inner_text("#step-8")
    page.get_by_label("Link to step 12").click()
    assert step_shown(page) == 12


def test_every_link_leads_somewhere_on_the_page(visit, ferry):
    page = visit(ferry)
    links = page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
    ids = page.eval_on_selector_all("[id]", "all => all.map(each => '#' + each.id)")
    assert "#rule-to-hit" in links
    assert set(links) <= set(ids)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("rules", rule_systems())
def test_the_board_equals_show_at_every_step(visit, combat, rules):
    with open_log("combat.db", create=True) as log, log.unit_of_work.batch():
        play = RandomPlay(log, rules, seed=2)
        play.play(8).undo()
        play.play(10)
        numbers = [str(step.number) for step in play.fight.chronicle.steps]
    boards = dict(visit(combat("export --format html")).evaluate(EVERY_BOARD))
    assert list(boards) == numbers
    for number in numbers[1:]:
        _, _, shown = combat(f"show --at {number}").partition("\n")
        assert re.findall(r"[\w/>-]+", boards[number]) == re.findall(r"[\w/>-]+", shown)


def test_a_hostile_name_stays_text(visit):
    page = visit(exported(hostile_fight().fight, "html", "full"))
    page.get_by_label("Last step").click()
    assert page.title() == page.inner_text("h1") == NAME
    assert page.inner_text(".board tbody b") == NAME
    assert page.inner_text("#step-5 summary") == NOTE
    assert NAME in page.inner_text(".audit")
    assert page.locator("img, u, script:not(body > script)").count() == 0


def test_with_scripts_off_it_reads_and_shows_the_last_board(visit, ferry):
    page = visit(ferry, java_script_enabled=False)
    assert not page.locator(".controls").is_visible()
    assert "0/14" in page.inner_text(".board")
    page.click("#step-8 summary")
    assert "51 on d100" in page.inner_text("#step-8")


def test_on_a_phone_nothing_spills_sideways_and_the_controls_stay_in_reach(visit):
    page = visit(exported(hostile_fight().fight, "html", "full"), "#step-4", viewport=PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert 0 < page.locator(".controls").bounding_box()["y"] < PHONE["height"]


def test_each_fight_of_a_session_steps_by_itself(visit):
    fights = [Game.fixture(name).fight.chronicle for name in ("the-ferry", "gertrude")]
    html = b"".join(format_named("html").write(Export(fights, title="An evening"))).decode()
    page = visit(html, "#fight-2-step-4")
    page.keyboard.press("ArrowRight")
    assert page.locator("output").all_inner_texts() == ["4", "5"]


def test_the_page_holds_the_luck_the_corrections_and_the_digest():
    game = Game.fixture("the-ferry")
    game.fight.undo()
    page = exported(game.fight, "html")
    assert "Who had the luck" in page
    assert "Undid step 21" in page
    assert game.fight.digest in page


def test_the_chart_steps_down_where_the_wounds_were_lost():
    orc = chart(Game.fixture("the-bridge").fight.chronicle).strips[1]
    # From step 2 he has 12 on a scale of 14, and from step 8 none.
    assert (orc.name, orc.line, orc.fell_at) == ("Orc", "M2 14H8V100H9", 8)
