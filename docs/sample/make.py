"""Make story.md and replay.png from a fixture. Run `python -m docs.sample.make` in the checkout.

The picture needs playwright, and Chromium on PATH.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.stories import chromium

HERE = Path(__file__).parent
FIXTURE = HERE.parents[1] / "fixtures" / "the-ferry.fight"
OPEN_STEP = 9


def combat(log: Path, *arguments: object) -> None:
    command = [sys.executable, "-m", "cli", "--log", log, *arguments]
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)


def photograph(page: Path, picture: Path) -> None:
    with sync_playwright() as playwright:
        tab = chromium.launch(playwright).new_page(viewport={"width": 1180, "height": 1260})
        tab.goto(f"{page.as_uri()}#step-{OPEN_STEP}")
        tab.locator(f"#step-{OPEN_STEP} td .cite").first.click()
        tab.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
        tab.screenshot(path=picture)


def main() -> None:
    with TemporaryDirectory() as folder:
        log, page = Path(folder, "combat.db"), Path(folder, "replay.html")
        combat(log, "run", FIXTURE)
        combat(log, "export", "-o", HERE / "story.md")
        combat(log, "export", "-o", page)
        photograph(page, HERE / "replay.png")


if __name__ == "__main__":
    main()
