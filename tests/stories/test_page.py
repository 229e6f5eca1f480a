"""What the replay page shows, in Chromium."""

from pathlib import Path

import pytest

from projections.export.page.chart import chart
from projections.secrecy import for_referee
from projections.views.board import board
from projections.wording import board as words
from tests.stories import pages
from tests.stories.hostile import NAME, NOTE, hostile_fight
from tests.stories.reader import LAPTOP, PHONE, require
from tests.stories.telling import exported
from tests.support.games import Game, memory_log
from tests.support.random_play import RandomPlay, rule_systems

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"

EVERY_BOARD = """() => [...document.querySelectorAll(".step")].map((step) => {
    step.querySelector("summary").click();
    const all = (selector, within) => [...within.querySelectorAll(selector)];
    const words = (selector, within) => all(selector, within).map((each) => each.textContent);
    const board = document.querySelector(".board");
    return {
        status: words("summary span", board)[0],
        headers: words("thead th + th", board),
        rows: all("tbody tr", board).map((row) => [...words("b, td", row), ...words("i", row)]),
        due: words(".due b", board),
        places: words("li b", board),
    };
})"""


@pytest.fixture(scope="module")
def ferry():
    return exported(Game.fixture("the-ferry").fight, "html")


def step_shown(page):
    assert page.inner_text("[aria-current] .number") == page.inner_text("output")
    return int(page.inner_text("output"))


def test_a_link_opens_its_step_with_the_dice_and_why(visit, ferry):
    page = visit(ferry, "#step-8")
    assert step_shown(page) == 8
    assert "5/9" in page.inner_text(".board")
    assert "51 on d100" in page.inner_text("#step-8")
    assert "51 on d100" not in visit(ferry).inner_text("#step-8")


def test_every_link_leads_somewhere_on_the_page(visit, ferry):
    page = visit(ferry)
    links = page.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))")
    ids = page.eval_on_selector_all("[id]", "all => all.map(each => '#' + each.id)")
    assert "#rule-to-hit" in links
    assert set(links) <= set(ids)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("rules", rule_systems())
def test_the_board_is_that_of_show_at_every_step(visit, rules):
    play = RandomPlay(memory_log(), rules, seed=2)
    play.play(8).undo()
    play.play(10)
    fight = for_referee(play.fight.chronicle)
    drawn = visit(exported(play.fight, "html")).evaluate(EVERY_BOARD)
    for step, page in zip(fight.steps, drawn, strict=True):
        shown = board(fight.until(step.number))
        assert page == {
            "status": words.status(shown.status),
            "headers": [words.header(column) for column in shown.columns if shown.rows],
            "rows": [[r.name, *map(words.cell, r.cells), *words.markers(r)] for r in shown.rows],
            "due": [row.name for row in shown.rows if row.is_due and not shown.status.winner],
            "places": [f"Place {place.name}:" for place in shown.places],
        }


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


@pytest.mark.parametrize(
    ("html", "viewport", "scheme"),
    [
        (pages.amended, LAPTOP, "dark"),
        (pages.amended, PHONE, "light"),
        (pages.evening, LAPTOP, "light"),
        (pages.archers, PHONE, "dark"),
    ],
)
def test_axe_finds_nothing_serious(visit, html, viewport, scheme):
    require(AXE.exists(), "This needs axe: run `npm ci --prefix .ci`.")
    page = visit(html(), viewport=viewport, color_scheme=scheme)
    page.evaluate(AXE.read_text("utf-8"))
    step = page.locator(".step:has(td .cite), .step:last-child").last
    step.locator("summary").click()
    for cite in step.locator(".cite").all()[:2]:
        cite.click()
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert {each["id"]: each["nodes"][0]["html"] for each in serious} == {}


def test_no_text_is_under_12_pixels_and_a_step_link_fits_a_thumb(visit):
    page = visit(pages.amended(), "#step-5", viewport=PHONE)
    sizes = "all => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.eval_on_selector_all("main *", sizes)) >= 12
    sides = "all => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
    assert min(page.eval_on_selector_all(".number, .controls button", sides)) >= 44


def test_the_chart_names_everyone_in_full_in_the_order_of_the_board(visit):
    page = visit(pages.archers(), viewport=PHONE)
    names = ["Kurt", *(f"Goblin Archer {number}" for number in range(1, 9))]
    assert page.locator(".who").all_inner_texts() == names
    assert page.locator(".board tbody b").all_text_contents() == names
    assert page.eval_on_selector_all(
        ".who", "all => all.every(e => e.scrollWidth <= e.clientWidth)"
    )


def test_nobody_is_due_after_the_end(visit):
    page = visit(pages.fixture("the-riposte"), "#step-4")
    assert page.inner_text(".due b") == "Cultist"
    page.get_by_label("Last step").click()
    assert page.locator(".due").count() == 0


def test_backticks_in_a_rule_become_code(visit):
    page = visit(pages.fixture("the-riposte"), "#step-4")
    assert page.locator("#rule-riposte code").count()
    assert "`" not in page.inner_text("main")


def test_the_board_says_what_its_columns_mean(visit):
    page = visit(pages.fixture("templars"), viewport=PHONE)
    assert "lost Lives lost by figures that still stand" in page.inner_text(".glossary")


def test_an_amendment_shows_old_and_new_and_is_linked_to_its_mark(visit):
    page = visit(pages.amended())
    marks = [
        "Step 2 amended Orc's ws 35 → 38",
        "Step 4 dropped note Rain",
        "Step 6 replaced Kurt pass → Kurt aim",
    ]
    assert page.locator(".mark").all_inner_texts() == marks
    assert page.locator(".altered li").all_inner_texts()[:3] == marks
    page.click("#correction-1 a:text('Step 4 dropped')")
    assert step_shown(page) == 3
    page.click("#step-3 .mark a")
    assert page.url.endswith("#correction-1")


def test_the_page_holds_the_luck_the_corrections_and_the_digest():
    game = Game.fixture("the-ferry")
    game.fight.undo()
    page = exported(game.fight, "html")
    assert "Who had the luck" in page
    assert "Undid step 21" in page
    assert game.fight.digest in page


def test_the_chart_steps_down_where_the_wounds_were_lost():
    orc = chart(Game.fixture("the-bridge").fight.chronicle, ()).strips[1]
    # From step 2 he has 12 on a scale of 14, and from step 8 none.
    assert (orc.name, orc.line, orc.fell_at) == ("Orc", "M2 14H8V100H9", 8)
