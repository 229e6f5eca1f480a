"""A seat in words."""

from combat_es.errors import listed
from combat_es.model.seats import Seat


def part(seat: Seat) -> str:
    """`plays Ann and Bo`, to follow the seat's name."""
    if seat.role == "player":
        return f"plays {listed(seat.fighters, 'and')}"
    return "is a referee" if seat.role == "referee" else "watches"
