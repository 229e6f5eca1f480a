"""The templates, and the stylesheet and script that every page loads."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from importlib.resources import files
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from combat_es.model.data import spelled
from combat_es.spelling import folded
from projections.story.feed import FeedItem
from projections.wording import board, seats
from projections.wording.chances import percent
from projections.wording.words import capitalised

_OURS, _REPLAY = files("combat_web") / "static", files("projections.export") / "templates" / "page"
_ASSETS = {
    "/style.css": ("text/css", [_REPLAY / "theme.css", _REPLAY / "why.css", _OURS / "table.css"]),
    "/table.js": ("text/javascript", [_OURS / "table.js"]),
    "/icon.svg": ("image/svg+xml", [_OURS / "icon.svg"]),
}


def render(template: str, **context: object) -> str:
    return _engine().get_template(f"{template}.html.jinja").render(context)


def asset_routes() -> Iterator[Route]:
    async def send(content: bytes, kind: str, _: Request) -> Response:
        return Response(content, media_type=kind)

    for path, (kind, parts) in _ASSETS.items():
        yield Route(path, partial(send, b"\n".join(part.read_bytes() for part in parts), kind))


def link(path: str, **query: object) -> str:
    """An address on this server. Empty values are left out."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def label(name: str) -> str:
    """`all-out-attack` as `All out attack`."""
    return capitalised(name.replace("-", " "))


def code(text: str) -> Markup:
    """Text whose `backticks` mark what can be typed."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@lru_cache(maxsize=2_048)
def _told(item: FeedItem, fight: str) -> Markup:
    """Most steps look the same on every screen, and the same after the next step."""
    return Markup(render("parts/step", item=item, fight=fight))


@cache
def _engine() -> jinja2.Environment:
    packages = ("combat_web", "projections.export")
    engine = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(name) for name in packages]),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    engine.filters |= {
        "arrows": lambda text: text.replace(" -> ", " → "),
        "code": code,
        "folded": folded,
        "label": label,
        "percent": percent,
        "spelled": spelled,
    }
    engine.globals |= {"link": link, "part": seats.part, "told": _told, "words": board}
    return engine
