"""What `seat` and `serve` print with `--json`."""

from collections.abc import Iterable
from typing import TypedDict

from combat_es.model.seats import Seat, SeatRole
from projections.json.shapes import printed_by


class SeatData(TypedDict):
    seat: str
    role: SeatRole
    fighters: list[str]


@printed_by("seat")
class SeatMadeData(SeatData):
    token: str
    link: str


@printed_by("seat")
class SeatRevokedData(TypedDict):
    seat: str
    revoked: bool


@printed_by("seat")
class SeatsData(TypedDict):
    seats: list[SeatData]


@printed_by("demo", "serve")
class ServedData(TypedDict):
    url: str


@printed_by("demo", "serve")
class LinksData(TypedDict):
    referee: str
    players: str


def seat(shown: Seat) -> SeatData:
    return SeatData(seat=shown.name, role=shown.role, fighters=list(shown.fighters))


def made(shown: Seat, token: str, link: str) -> SeatMadeData:
    return SeatMadeData(token=token, link=link, **seat(shown))


def seats(shown: Iterable[Seat]) -> SeatsData:
    return SeatsData(seats=list(map(seat, shown)))
