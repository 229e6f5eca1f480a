"""Simulated dice. Each fighter has a stream of them for each key, seeded from the run.

So a fighter's fifth roll to hit is the same in every case of a run, whatever else has differed.
"""

from hashlib import blake2b

from combat_es.kit.dice import Faces
from combat_es.simulation.live_draft import LiveDraft

# Knuth's 64-bit linear congruential generator. Its whole state is one number, which a draft can
# save and restore with its fields. Only the high half is used.
MULTIPLIER, INCREMENT, MASK = 6364136223846793005, 1442695040888963407, 2**64 - 1


def number_from(text: str) -> int:
    """A 64-bit number that looks random, and is the same for the same text on every machine."""
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


class Streams:
    """The dice of one run at a time. Their positions are slots of the draft."""

    def __init__(self, draft: LiveDraft) -> None:
        self.seed = ""
        self._draft, self._slots = draft, draft.slots
        self._by_name: dict[str, int] = {}
        self._names: dict[int, str] = {}

    def of(self, who: str | None, key: str) -> int:
        """The stream for a fighter's key."""
        name = f"{who}/{key}"
        if name not in self._by_name:
            self._by_name[name] = stream = self._draft.new_slot(None)
            self._names[stream] = name
        return self._by_name[name]

    def face(self, stream: int, sides: int) -> int:
        position: int | None = self._slots[stream]
        if position is None:
            position = number_from(f"{self.seed}/{self._names[stream]}")
        self._slots[stream] = position = (position * MULTIPLIER + INCREMENT) & MASK
        return 1 + ((position >> 32) * sides >> 32)

    def faces(self, stream: int, count: int, sides: int) -> Faces:
        return tuple([self.face(stream, sides) for _ in range(count)])
