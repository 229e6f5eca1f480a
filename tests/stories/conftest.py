import os
from contextlib import closing
from importlib.util import find_spec

import pytest

from tests.stories import chromium


@pytest.fixture(scope="module")
def browser():
    if not find_spec("playwright") or not chromium.find():
        give_up = pytest.fail if os.environ.get("COMBAT_FULL_TESTS") == "1" else pytest.skip
        give_up("The page's tests need playwright, and Chromium on PATH.")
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
    assert requests == {file.as_uri()}
    assert not faults
