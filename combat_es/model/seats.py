"""Who may sit at a log's live table: a stream of its own, which no export holds.

A token is stored only as its hash.
"""

from typing import Literal
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from combat_es.model.actor import REFEREE, Actor
from combat_es.model.events import BaseEvent
from combat_es.spelling import folded

SeatRole = Literal["referee", "player", "watcher"]


class Seat(Struct, frozen=True):
    """The referee, a watcher, or a player.

    Attributes:
        fighters: The names of a player's fighters, as they were when he was given them.
        fight: The fight in which he was given them, if the log had one.
        ids: The id of each in that fight, or the empty string for one who was not there.
    """

    name: str
    role: SeatRole
    fighters: tuple[str, ...] = ()
    fight: UUID | None = None
    ids: tuple[str, ...] = ()

    @property
    def actor(self) -> Actor:
        """Who this seat is to a `View`."""
        return replace(
            REFEREE if self.role == "referee" else Actor.player(self.fighters), name=self.name
        )


class SeatSet(BaseEvent, frozen=True, tag="seat-set"):
    """Makes a seat, or changes it. Its tokens stay as they are."""

    name: str
    role: SeatRole
    fighters: tuple[str, ...] = ()
    fight: UUID | None = None
    ids: tuple[str, ...] = ()

    @property
    def seat(self) -> Seat:
        return Seat(self.name, self.role, self.fighters, self.fight, self.ids)


class TokenIssued(BaseEvent, frozen=True, tag="token-issued"):
    """One more token opens a seat. A referee's comes with an invitation for the players."""

    name: str
    token_hash: str
    invitation_hash: str = ""


class SeatRevoked(BaseEvent, frozen=True, tag="seat-revoked"):
    """Ends a seat, with all its tokens and invitations."""

    name: str


class SeatRequested(BaseEvent, frozen=True, tag="seat-requested"):
    """Someone with an invitation asks for a seat. His token opens nothing until he is let in."""

    name: str
    token_hash: str
    fighters: tuple[str, ...] = ()


class RequestDeclined(BaseEvent, frozen=True, tag="request-declined"):
    token_hash: str


class Served(BaseEvent, frozen=True, tag="served"):
    """The log is being served at this address, which later links point to."""

    url: str


SeatEvent = SeatSet | TokenIssued | SeatRevoked | SeatRequested | RequestDeclined | Served


class Seating:
    """The fold of the seats' events. Seats are held by their folded names."""

    def __init__(self) -> None:
        self.seats: dict[str, Seat] = {}
        self.tokens: dict[str, str] = {}
        """The seat that each token opens, by the token's hash."""
        self.invitations: dict[str, str] = {}
        """The referee's seat that each invitation is from, by the invitation's hash."""
        self.requests: dict[str, SeatRequested] = {}
        self.url = ""

    def apply(self, event: SeatEvent) -> None:
        match event:
            case SeatSet():
                self.seats[folded(event.name)] = event.seat
            case TokenIssued():
                self.requests.pop(event.token_hash, None)
                self.tokens[event.token_hash] = folded(event.name)
                if event.invitation_hash:
                    self.invitations[event.invitation_hash] = folded(event.name)
            case SeatRevoked():
                name = folded(event.name)
                self.seats.pop(name, None)
                self.tokens = {key: seat for key, seat in self.tokens.items() if seat != name}
                self.invitations = {k: seat for k, seat in self.invitations.items() if seat != name}
            case SeatRequested():
                self.requests[event.token_hash] = event
            case RequestDeclined():
                self.requests.pop(event.token_hash, None)
            case Served():
                self.url = event.url
