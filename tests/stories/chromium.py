"""Starting the Chromium that is on PATH, for pages that are local files."""

import shutil

FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def find():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(), args=FLAGS)
