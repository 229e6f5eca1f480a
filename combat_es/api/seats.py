"""Making, finding and ending the seats at a log's live table."""

import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256

from msgspec.structs import replace

from combat_es import limits
from combat_es.api.fight import Fight
from combat_es.api.log import Log
from combat_es.api.seat_fighters import present_names
from combat_es.errors import NoFight, Refused
from combat_es.kit.kinds import NAME
from combat_es.language.who import group, sides_of
from combat_es.language.words import storable
from combat_es.model.seats import (
    RequestDeclined,
    Seat,
    SeatEvent,
    Seating,
    SeatRequested,
    SeatRevoked,
    SeatRole,
    SeatSet,
    Served,
    TokenIssued,
)
from combat_es.spelling import exact, folded, unknown
from combat_es.store.seats import SeatStream

TOKEN_BYTES = 24
INVITATION_LENGTH = 20
MOST_REQUESTS = 30
MOST_FOLLOWED = 1_000
HOST = "Referee"


def invitation_of(token: str) -> str:
    """The code that lets players ask for a seat. It is made from a referee's token, one way."""
    return _hashed(f"invitation {token}")[:INVITATION_LENGTH]


class Seats:
    """A log's seats. Each look-up reads the log first, so a revocation holds at once."""

    def __init__(self, log: Log) -> None:
        self._log, self._stream = log, SeatStream(log.unit_of_work)
        self._followed: dict[object, tuple[dict[str, str], tuple[str, ...]]] = {}

    # Reading

    def all(self, fight: Fight | None = None) -> list[Seat]:
        """Every seat. Given a fight, their fighters have the names that they now have in it."""
        seats = self._stream.catch_up().seats.values()
        return [self.in_fight(seat, fight) if fight else seat for seat in seats]

    def in_fight(self, seat: Seat, fight: Fight) -> Seat:
        """The seat, with its fighters under the names that they now have in a fight."""
        if not seat.fighters:
            return seat
        whole = fight.peek()
        # Following them reads every step, so it is done again only when some name has changed.
        key, names = (seat, fight.id), whole.state.nameable
        if key not in self._followed or self._followed[key][0] != names:
            found = present_names(seat, whole, lambda id: self._log.fight(str(id)).peek())
            self._followed[key] = names, found
            if len(self._followed) > MOST_FOLLOWED:
                del self._followed[next(iter(self._followed))]
        return replace(seat, fighters=self._followed[key][1], fight=None, ids=())

    def requests(self) -> list[SeatRequested]:
        """Those who have asked for a seat, and wait for the referee."""
        return list(self._stream.catch_up().requests.values())

    def named(self, name: str) -> Seat | None:
        return self._stream.catch_up().seats.get(folded(name))

    def opened_by(self, token: str) -> Seat | None:
        self._stream.catch_up()
        return self.as_last_read(token)

    def as_last_read(self, token: str) -> Seat | None:
        """`opened_by` without reading the log again, for checking many tokens in a row."""
        seating = self._stream.fold
        return seating.seats.get(seating.tokens.get(_hashed(token), ""))

    def request_of(self, token: str) -> SeatRequested | None:
        return self._stream.catch_up().requests.get(_hashed(token))

    def is_invitation(self, code: str) -> bool:
        return _hashed(code) in self._stream.catch_up().invitations

    @property
    def url(self) -> str:
        """Where the log was last served, or the empty string."""
        return self._stream.catch_up().url

    @property
    def version(self) -> int:
        """A number that grows with every change to the seats."""
        self._stream.catch_up()
        return self._stream.version

    @property
    def table_id(self) -> str:
        """A few letters that tell this log's seats from another's. They are no secret."""
        self._stream.catch_up()
        return self._stream.first_digest[:8]

    def fighters_named(self, who: str, fight: str | None = None) -> list[str]:
        """The names of a WHO in a fight. In a log with no fight yet, the names as typed."""
        try:
            state = self._log.fight(fight).peek().state
        except NoFight:
            if fight is not None:
                raise
            return [name for name in who.split(",") if name.strip()]
        return [state.name(each) for each in group(who, state.names, sides_of(state))]

    # Writing

    def make(
        self, name: str, role: SeatRole, fighters: Iterable[str] = (), fight: str | None = None
    ) -> tuple[Seat, str]:
        """Make a seat, and return it with its token. It replaces any seat of the same name.

        The `fighters` are named as in `fight`, which by default is the one started last.
        """
        made, token = self._seating(_name(name), role, fighters, fight), _new_token()
        self._write(lambda _: [SeatRevoked(made.name), made, _issued(made.name, role, token)])
        return made.seat, token

    def host(self, url: str) -> str:
        """Note where the log is served, and return one more token for the referee's seat."""
        token = _new_token()

        def events(seating: Seating) -> list[SeatEvent]:
            name, number = HOST, 1
            while (taken := seating.seats.get(folded(name))) and taken.role != "referee":
                number += 1
                name = f"{HOST} {number}"
            return [Served(url), SeatSet(name, "referee"), _issued(name, "referee", token)]

        self._write(events)
        return token

    def reassign(self, name: str, fighters: Iterable[str]) -> None:
        """Change a seat's fighters, and keep its link. With no fighters, it watches."""
        changed = self._seating(name, None, fighters)

        def events(seating: Seating) -> list[SeatEvent]:
            seat = _existing(seating, name)
            if seat.role == "referee":
                raise Refused(f"{seat.name} is a referee, and so plays every fighter.")
            return [replace(changed, name=seat.name)]

        self._write(events)

    def revoke(self, name: str) -> None:
        self._write(lambda seating: [SeatRevoked(_existing(seating, name).name)])

    def request(self, name: str, fighters: Iterable[str]) -> str:
        """Ask for a seat. Returns the token that will open it, once the referee agrees."""
        token = _new_token()
        asked = SeatRequested(_name(name), _hashed(token), _names(fighters))

        def events(seating: Seating) -> list[SeatEvent]:
            _check_is_no_referee(seating, asked.name)
            if len(seating.requests) >= MOST_REQUESTS:
                raise Refused("Too many people are waiting to be let in.", "Tell the referee.")
            return [asked]

        self._write(events)
        return token

    def admit(self, token_hash: str, fighters: Iterable[str]) -> None:
        """Grant a request, with the fighters given here. It replaces a seat of the same name."""
        made = self._seating("", None, fighters)

        def events(seating: Seating) -> list[SeatEvent]:
            name = _waiting(seating, token_hash).name
            _check_is_no_referee(seating, name)
            return [SeatRevoked(name), replace(made, name=name), TokenIssued(name, token_hash)]

        self._write(events)

    def decline(self, token_hash: str) -> None:
        self._write(lambda seating: [RequestDeclined(_waiting(seating, token_hash).token_hash)])

    def _seating(
        self, name: str, role: SeatRole | None, fighters: Iterable[str], fight: str | None = None
    ) -> SeatSet:
        """The event that gives a seat its fighters. With no `role`, it plays if it has any."""
        names = _names(fighters)
        event = SeatSet(name, role or ("player" if names else "watcher"), names)
        if names:
            with suppress(NoFight):
                whole = self._log.fight(fight).peek()
                ids = tuple(exact(each, whole.state.names) or "" for each in names)
                return replace(event, fight=whole.listing.id, ids=ids)
        return event

    def _write(self, events: Callable[[Seating], list[SeatEvent]]) -> None:
        self._log.retrying(lambda: self._stream.append(*events(self._stream.catch_up())))


def _new_token() -> str:
    # Chat programs and shells leave letters and digits alone.
    return secrets.token_hex(TOKEN_BYTES)


def _hashed(token: str) -> str:
    return sha256(token.encode("utf-8", "replace")).hexdigest()


def _issued(name: str, role: SeatRole, token: str) -> TokenIssued:
    invitation = _hashed(invitation_of(token)) if role == "referee" else ""
    return TokenIssued(name, _hashed(token), invitation)


def _name(typed: str) -> str:
    return str(NAME.read("The name", storable(typed)))


def _names(fighters: Iterable[str]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(map(_name, fighters)))
    limits.at_most(limits.FIGHTERS, len(names), "fighters for one seat")
    # An `Actor` would take it for an id, which is someone else in every fight.
    if odd := [name for name in names if name[0] == "#" and name[1:].replace(".", "").isdigit()]:
        raise Refused(f'"{odd[0]}" is not the name of a fighter.')
    return names


def _existing(seating: Seating, name: str) -> Seat:
    if seat := seating.seats.get(folded(name)):
        return seat
    raise unknown("seat", name, [each.name for each in seating.seats.values()])


def _waiting(seating: Seating, token_hash: str) -> SeatRequested:
    if request := seating.requests.get(token_hash):
        return request
    raise Refused("That request has already been answered.")


def _check_is_no_referee(seating: Seating, name: str) -> None:
    if (seat := seating.seats.get(folded(name))) and seat.role == "referee":
        raise Refused(f"{seat.name} is the name of a referee's seat.", "Choose another name.")
