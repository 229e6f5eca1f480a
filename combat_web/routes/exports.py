"""Downloads of the story, the replay page and the record."""

from typing import get_args
from urllib.parse import quote

from starlette.responses import Response

from combat_es import PLAYERS
from combat_es.spelling import one_of
from combat_web.visits import Routes, Visit
from projections import LogView, View
from projections.export import format_named, format_names
from projections.story import Detail

DETAILS: dict[str, Detail] = {each: each for each in get_args(Detail)}

routes = Routes()


@routes("GET /exports")
def exports(visit: Visit) -> Response:
    is_referee = visit.seat.role == "referee"
    formats = [name for name in format_names() if is_referee or not format_named(name).is_record]
    return visit.fight_page("exports", formats=formats, details=DETAILS)


@routes("GET /export", queue="reports")
def export(visit: Visit) -> Response:
    name = one_of(visit["format"] or "md", format_names(), "format")
    detail = DETAILS[one_of(visit["detail"] or "story", DETAILS, "detail")]
    is_for_players = visit["for"] == "players" and not format_named(name).is_record
    viewer = PLAYERS if is_for_players else visit.view.viewer
    # An export checks its fight afresh, which would unload the one that the screens share.
    fight = visit.log.log.fight(visit["fight"] or None)
    if visit["of"] in ("session", "log"):
        session = fight.listing.session if visit["of"] == "session" else None
        made = LogView(visit.log.log, viewer).export(name, session=session, detail=detail)
    else:
        made = View(fight, viewer).export(name, detail=detail)
    file = quote(made.title + format_named(name).suffixes[0], safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{file}"}
    return Response(b"".join(made.chunks), 200, headers, "application/octet-stream")
