"""Makes table.png, the picture of the live table: `python -m docs.sample.table`.

It needs playwright, and Chromium on PATH.
"""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from cli.commands.demo import TABLE
from combat_es import open_log
from tests.stories import chromium
from tests.web.serving import Server

PLAY = """
Gertrude charge Raider 1 hit=37 damage=4
Wendel shoot Raider 2 hit=24 damage=3
next
Raider 1 attack Gertrude hit=18 defence=parry defend=29
next
Raider 2 charge Wendel hit=15 defence=none damage=6
next
"""
LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 340, "height": 720}
FRAME = """
<body style="margin: 0; padding: 24px; display: flex; gap: 24px; background: #ddd3bf">
<img src="{}" height="720" style="border-radius: 10px">
<img src="{}" height="720" style="border-radius: 24px">
"""


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        with open_log(path := Path(folder, "table.db"), create=True) as log:
            log.run(TABLE.read_text(encoding="utf-8") + PLAY)
            log.fight().record("Gertrude attack Chieftain")
        browser, shots = chromium.launch(playwright), []
        with Server(path) as server:
            player = f"{server.url}/enter#{server.seat('Jo', 'Gertrude')}"
            screens = ((server.referee_link, LAPTOP, "light"), (player, PHONE, "dark"))
            for link, size, scheme in screens:
                page = browser.new_page(viewport=size, color_scheme=scheme)
                page.goto(link)
                page.wait_for_selector("#turn")
                shots.append(f"data:image/png;base64,{b64encode(page.screenshot()).decode()}")
        page = browser.new_page(viewport={"width": 1692, "height": 768})
        page.set_content(FRAME.format(*shots))
        page.screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    main()
