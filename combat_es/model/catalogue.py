"""The list of a log's fights: a stream of its own, so that finding one fight reads no other."""

from uuid import UUID

from combat_es.model.events import BaseEvent, Entry

CATALOGUE_ID = UUID(int=0)
SEATS_ID = UUID(int=1)


class Listed(BaseEvent, frozen=True, tag="listed"):
    """How a fight is listed from now on. A rename, a new label or archiving lists it again.

    So does its first ruling, so that looking for precedents opens only the fights that have any.
    """

    id: UUID
    name: str
    rules: str
    session: str
    archived: bool = False
    has_rulings: bool = False


class Catalogue:
    """The fights by id, in the order they were started."""

    def __init__(self) -> None:
        self.fights: dict[UUID, Listed] = {}

    def apply(self, entry: Entry[Listed]) -> None:
        self.fights[entry.event.id] = entry.event
