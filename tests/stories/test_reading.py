"""Where the reader of a replay page is after each thing that he does, in both browsers."""

import pytest

from tests.stories import pages
from tests.stories.reader import LAPTOP, PHONE, Reader

TERM = "#step-4 .why > div:nth-last-of-type(3) .cite"
SENTENCE = "[aria-current] summary"


def button(name, fight=1):
    return f".fight:nth-of-type({fight}) [aria-label='{name} step']"


def near(point):
    return pytest.approx(point, abs=1.5)


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def reader(tab, tmp_path, request):
    return Reader(tab, tmp_path / "replay.html", request.param)


@pytest.fixture
def phone(tab, tmp_path):
    return Reader(tab, tmp_path / "replay.html", PHONE)


def test_a_rule_opens_beside_its_term_and_back_returns_to_the_same_row(reader):
    reader.open(pages.fixture("the-riposte"))
    reader.scroll_to("#step-4 summary")
    reader.click("#step-4 summary")
    reader.scroll_to(TERM)
    reader.scroll_by(150)
    reader.click(TERM)
    row = reader.middle(TERM)
    rule = reader.ask(TERM, "(link) => link.hash")
    assert reader.texts(f"{rule} dd")[0] in reader.texts(".rule")[0]
    assert reader.sees(".rule")
    assert 0 < reader.box(".rule")["top"] - row[1] < 100
    assert reader.sees(TERM)
    assert reader.link == "#step-4"

    reader.click(".rule a")
    assert reader.sees(f"{rule} dt")
    reader.travel(-1)
    assert reader.middle(TERM) == near(row)
    reader.reload()
    assert reader.middle(TERM) == near(row)
    assert reader.sees(".rule")
    reader.travel(1)
    assert reader.sees(f"{rule} dt")


def test_a_number_links_to_its_step_through_a_reload_and_back(reader):
    reader.open(pages.fixture("the-riposte"), "#step-4")
    assert reader.sees(SENTENCE)
    reader.scroll_to("#step-5 .number")
    reader.click("#step-5 .number")
    place = reader.middle(SENTENCE)
    reader.reload()
    assert (reader.steps, reader.unfolded, reader.link) == ([5], [4, 5], "#step-5")
    assert reader.middle(SENTENCE) == near(place)
    assert reader.sees(SENTENCE)
    reader.travel(-1)
    assert (reader.steps, reader.unfolded, reader.link) == ([4], [4], "#step-4")


def test_back_from_a_step_returns_to_the_link_that_led_there(reader):
    reader.open(pages.fixture("the-bridge"))
    reader.scroll_to(".shots a")
    place = reader.middle(".shots a")
    reader.click(".shots a")
    assert reader.texts(".shots a")[0] == f"step {reader.steps[0]}"
    assert reader.unfolded == reader.steps
    assert reader.sees(SENTENCE)
    reader.travel(-1)
    assert reader.middle(".shots a") == near(place)


def test_each_control_goes_to_its_step_and_brings_it_into_view(reader):
    reader.open(pages.fixture("the-ferry"))
    assert reader.steps == [4], "it opens with everyone on the board"
    for name, step in (("Next", 5), ("Last", 21), ("Previous", 20), ("First", 0)):
        reader.click(button(name))
        assert (reader.steps, reader.link) == ([step], f"#step-{step}")
        assert reader.sees(SENTENCE)
    reader.click("input")
    (middle,) = reader.steps
    assert middle in (10, 11)
    reader.press("ArrowRight", "Enter")
    assert reader.steps == reader.unfolded == [middle + 1]
    reader.scroll_to(".plot")
    reader.scroll_by(100)
    assert reader.sees(".plot")
    plot = reader.box(".plot")
    reader.click_at((plot["x"] + plot["width"] * 7.5 / 22, plot["y"] + 9))
    assert reader.steps == [7]
    assert reader.sees(SENTENCE)


@pytest.mark.parametrize("fight", [1, 2])
def test_next_stays_under_the_pointer(reader, fight):
    reader.open(pages.evening())
    reader.scroll_to(f"#fight-{fight}-step-0")
    pointer = reader.middle(button("Next", fight))
    for step in range(reader.steps[fight - 1] + 1, {1: 22, 2: 16}[fight]):
        reader.tab.mouse.click(*pointer)
        assert reader.middle(button("Next", fight)) == near(pointer), step
    assert reader.steps[fight - 1] == step
    assert reader.sees(SENTENCE if fight == 1 else "#fight-2-step-15 summary")


def test_the_arrows_move_the_fight_that_was_last_used_until_it_is_scrolled_away(reader):
    reader.open(pages.evening())
    reader.scroll_to("#fight-2-top", "start")
    reader.scroll_by(-150 if reader.is_on_phone else -450)
    first, second = reader.steps
    reader.click(button("Next", 2))
    reader.press("ArrowRight")
    assert reader.steps == [first, second + 2]
    reader.scroll_to("#fight-1-step-3")
    reader.press("ArrowLeft")
    assert reader.steps == [first - 1, second + 2]


def test_the_keyboard_opens_the_highlighted_step_and_its_rules(reader):
    reader.open(pages.fixture("the-ferry"))
    reader.scroll_to("#step-6 summary")
    reader.click("#step-6 summary")
    reader.press("Enter", "ArrowRight", "ArrowRight", "Enter")
    assert reader.steps == reader.unfolded == [8]
    reader.press("Tab", "Enter")
    assert reader.sees(":focus")
    assert reader.sees("#step-8 .rule")
    reader.press("Escape")
    assert reader.texts(".rule") == []
    for _ in range(8):
        reader.press("Tab")
        assert reader.sees(":focus")


def test_paper_has_the_grey_steps_that_are_unfolded_and_the_last_board(tab, tmp_path):
    reader = Reader(tab, tmp_path / "replay.html", LAPTOP)
    reader.open(pages.fixture("the-bridge"), "#step-1")
    paper = reader.printed()
    assert "add Kurt" in paper
    assert "Added: Orc" not in paper
    assert "0/12" in paper
    assert reader.steps == [1]
    reader.open(pages.fixture("the-bridge", "dice"))
    assert reader.unfolded == list(range(9))


def test_the_dock_shows_who_changed_and_the_places(phone):
    phone.open(pages.fixture("landing-pad"))
    changed = set()
    for _ in range(phone.steps[0], 15):
        phone.click(button("Next"))
        names = phone.texts(".changed b")
        changed.update(names)
        for place in range(1, len(names) + 1):
            assert phone.sees(f"tbody > :nth-child({place} of .changed)")
        assert phone.sees(".places li:last-child")
        assert phone.sees(SENTENCE)
    assert {"Ork", "Brann"} <= changed, "both were wounded"
    phone.click(".expand")
    assert all(phone.sees(f".board tbody > :nth-child({place})") for place in (1, 2, 3, 4))


def test_a_dock_that_is_cut_off_says_so(phone):
    is_cued = "(cue) => !cue.hidden"
    phone.open(pages.archers(), "#step-1")
    assert phone.ask(".cue.down", is_cued)
    phone.click(button("Last"))
    assert phone.texts(".changed b") == ["Goblin Archer 8"]
    assert phone.sees(".changed")
    assert not phone.ask(".cue.down", is_cued)


def test_a_sentence_unfolds_clear_of_the_dock(phone):
    phone.open(pages.fixture("the-ferry"))
    phone.scroll_by(phone.box("#step-8")["bottom"] - phone.box(".panel")["top"])
    phone.click("#step-8 summary")
    assert phone.sees(SENTENCE)
    assert phone.sees("#step-8 .why .outcome")
