"""The referee's page of seats: letting players in, private links, and revoking."""

from contextlib import suppress

from starlette.responses import Response

from combat_es import Refused
from combat_es.errors import NoFight
from combat_es.model.seats import SeatRole
from combat_web import qr
from combat_web.links import invitation_link, seat_link
from combat_web.visits import Routes, Visit

routes = Routes()


@routes("GET /seats", "referee")
def seats(visit: Visit) -> Response:
    fight = None
    with suppress(NoFight):
        fight = visit.log.fight(None)
    invitation = invitation_link(visit.site.url, visit.received.token)
    return visit.page(
        "seats",
        seats=visit.log.seats.all(fight),
        requests=visit.log.seats.requests(),
        names=list(fight.peek().state.names.values()) if fight else [],
        invitation=invitation,
        code=qr.as_svg(invitation),
        is_shared=visit.site.is_shared,
    )


@routes("POST /seats", "referee")
def make(visit: Visit) -> Response:
    fighters = visit.all("fighter")
    role: SeatRole = "referee" if visit["referee"] else "player" if fighters else "watcher"
    if taken := visit.log.seats.named(visit["name"]):
        raise Refused(f"{taken.name} already has a seat.", "Revoke it, or choose another name.")
    seat, token = visit.log.seats.make(visit["name"], role, fighters if role == "player" else ())
    address = seat_link(visit.site.url, token)
    return visit.page("seat_link", made=seat, address=address, code=qr.as_svg(address))


@routes("POST /seats/admit", "referee")
def admit(visit: Visit) -> Response:
    visit.log.seats.admit(visit["request"], visit.all("fighter"))
    return visit.done()


@routes("POST /seats/decline", "referee")
def decline(visit: Visit) -> Response:
    visit.log.seats.decline(visit["request"])
    return visit.done()


@routes("POST /seats/reassign", "referee")
def reassign(visit: Visit) -> Response:
    visit.log.seats.reassign(visit["name"], visit.all("fighter"))
    return visit.done()


@routes("POST /seats/revoke", "referee")
def revoke(visit: Visit) -> Response:
    visit.log.seats.revoke(visit["name"])
    return visit.done()
