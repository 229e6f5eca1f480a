"""Someone reading a page in either browser, with a real mouse and keyboard."""

import json
import os
from io import BytesIO

import pytest

LAPTOP = {"width": 1280, "height": 700}
PHONE = {"width": 360, "height": 700}

# Scroll events are run before a frame is drawn, and the mouse is aimed by what has been drawn.
DRAWN = """(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
})()"""
IS_UNCOVERED = """(element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const found = (y) => document.elementFromPoint((left + right) / 2, y);
    return element.contains(found(top + 3)) && element.contains(found(bottom - 3));
}"""


def require(is_present, message):
    """Skip a test that lacks a tool, or fail it where nothing may be skipped."""
    if not is_present:
        (pytest.fail if os.environ.get("COMBAT_FULL_TESTS") == "1" else pytest.skip)(message)


class Reader:
    """A selector means its first match."""

    def __init__(self, tab, file, size):
        self.tab, self._file, self.is_on_phone = tab, file, size == PHONE
        tab.set_viewport_size(size)

    def open(self, html, link=""):
        self._file.write_text(html, encoding="utf-8")
        self.tab.goto(self._file.as_uri() + link)
        self._settle()

    def reload(self):
        self.tab.reload()
        self._settle()

    def travel(self, entries):
        """Back is -1, and Forward 1."""
        arrived = "new Promise((done) => addEventListener('popstate', () => done()))"
        self.tab.evaluate(f"Promise.all([{arrived}, history.go({entries})])")
        self._settle()

    def scroll_to(self, selector, block="center"):
        self.ask(selector, f"(element) => element.scrollIntoView({{block: '{block}'}})")
        self._settle()

    def scroll_by(self, pixels):
        self.tab.evaluate(f"scrollBy(0, {pixels})")
        self._settle()

    def click(self, selector):
        assert self.sees(selector), f"{selector} is out of sight"
        self.click_at(self.middle(selector))

    def click_at(self, point):
        self.tab.mouse.click(*point)
        self._settle()

    def press(self, *keys):
        for key in keys:
            self.tab.keyboard.press(key)
        self._settle()

    def printed(self):
        from pypdf import PdfReader

        pages = PdfReader(BytesIO(self.tab.pdf())).pages
        return " ".join(word for page in pages for word in page.extract_text().split())

    def ask(self, selector, function):
        return self.tab.evaluate(f"({function})(document.querySelector({json.dumps(selector)}))")

    def texts(self, selector):
        matches = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.tab.evaluate(f"{matches}.map((each) => each.textContent)")

    def box(self, selector):
        return self.ask(selector, "(element) => element.getBoundingClientRect().toJSON()")

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def sees(self, selector):
        """Whether it is in the window from top to bottom, with nothing over it."""
        return self.ask(selector, IS_UNCOVERED)

    @property
    def steps(self):
        """The step that each fight is at, on which its story and its board agree."""
        assert self.texts("[aria-current] .number") == self.texts("output")
        return list(map(int, self.texts("output")))

    @property
    def unfolded(self):
        return list(map(int, self.texts(".step:has([open]) .number")))

    @property
    def link(self):
        return self.tab.evaluate("location.hash")

    def _settle(self):
        self.tab.evaluate(DRAWN)
