from contextlib import closing, contextmanager
from importlib.util import find_spec

import pytest

from tests.stories import chromium, firefox
from tests.stories.reader import require


@pytest.fixture(scope="module")
def browser():
    with _chromium() as launched:
        yield launched


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def tab(request, tmp_path_factory):
    """One tab, of each browser in turn."""
    if request.param == "chromium":
        with _chromium() as launched:
            yield launched.new_page(offline=True)
    else:
        require(find_spec("websockets") and firefox.find(), "This needs websockets, and Firefox.")
        with firefox.launch(tmp_path_factory.mktemp("profile")) as launched:
            yield launched


@contextmanager
def _chromium():
    require(find_spec("playwright") and chromium.find(), "This needs playwright, and Chromium.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, closing(chromium.launch(playwright)) as launched:
        yield launched


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a page from a file. It must ask for nothing else, and raise no error or dialog."""
    file, contexts, requests, faults = tmp_path / "replay.html", [], set(), []

    def open_page(html, link="", **settings):
        file.write_text(html, encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **settings))
        page = contexts[-1].new_page()
        page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
        for trouble in ("pageerror", "console", "dialog"):
            page.on(trouble, lambda fault: faults.append(str(fault)))
        page.goto(file.as_uri() + link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert requests <= {file.as_uri()}
    assert not faults
