"""The front door to a log's seats."""

from combat_es.api.seats import Seats
from combat_es.model.seats import Seat, SeatRole

__all__ = ["Seat", "SeatRole", "Seats"]
