"""The replay page: one file that works offline."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from projections.export import Export, Format
from projections.export.templating import environment
from projections.text import printable

ASSETS = Path(__file__).parents[1] / "templates" / "page"
STYLESHEETS = ("theme.css", "why.css", "layout.css", "board.css", "screens.css")
SCRIPTS = ("player.js", "citations.js", "page.js")


def write(export: Export) -> Iterator[bytes]:
    from base64 import b64encode
    from hashlib import sha256

    from markupsafe import Markup

    from combat_es.model.data import spelled
    from projections.export.page.replay import replay
    from projections.story.evening import evening
    from projections.views.luck import luck
    from projections.wording import amendments, board
    from projections.wording.chances import long_shot

    script, style = (
        _joined(SCRIPTS),
        _joined((*STYLESHEETS, *["chances.css"] * bool(export.chances))),
    )
    replays = [
        replay(
            fight, f"fight-{number}-" if export.title else "", export.chances.get(fight.listing.id)
        )
        for number, fight in enumerate(export.chronicles, 1)
    ]
    engine = environment(_without_codes, autoescape=True)
    engine.filters["spelled"] = spelled
    engine.globals |= {"words": board, "amendments": amendments, "long_shot": long_shot}
    page = engine.get_template("page/page.html.jinja").render(
        title=export.title or replays[0].story.title,
        is_collection=bool(export.title),
        replays=replays,
        evening=evening([each.story.totals for each in replays]) if len(replays) > 1 else "",
        anchors={each.story.title: each.anchor for each in replays},
        luck=luck(export.chronicles),
        is_unfolded=export.detail in ("dice", "full"),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        style=Markup(style),
    )
    yield f"{page}\n".encode()


def _joined(names: Sequence[str]) -> str:
    return "\n".join((ASSETS / name).read_text("utf-8") for name in names)


def _without_codes(value: object) -> object:
    """The page may be printed to a terminal too. Markup is ours, and is no plain `str`."""
    return printable(value) if type(value) is str else value


FORMAT = Format((".html", ".htm"), write)
