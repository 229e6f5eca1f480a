"""How much a simulation plays."""

from msgspec import Struct


class Runs(Struct, frozen=True):
    """How much to play, and with which dice.

    Attributes:
        count: How many times each case is played.
        seed: The same one gives the same answer, whatever `jobs` is.
        jobs: The most processes to use. None is one for each core.
        most_rounds: A run is undecided after this many further rounds.
    """

    count: int = 1_000
    seed: str = "0"
    jobs: int | None = None
    most_rounds: int = 100


USUAL_RUNS = Runs()
