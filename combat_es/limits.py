"""How large things may grow. Each limit is far above real use, and refuses quickly.

docs/limits.md says what each is of.
"""

from combat_es.errors import Refused

FILE_BYTES = 20_000_000
EVENT_BYTES = 50_000_000
FIGHT_BYTES = 500_000_000
WRITE_BYTES = 1_000_000_000
EXPORT_BYTES = WRITE_BYTES
LINE_CHARACTERS = 100_000
NAME_CHARACTERS = 200
STEPS = 100_000
FIGHTERS = 500
DICE = 1_000
FACES = 1_000
NUMBER = 1_000_000_000
CHAIN = 1_000
CONDITIONS = 100
RULINGS = 200
RULING_CHARACTERS = 1_000
RUNS = 1_000_000
ROUNDS = 1_000
JOBS = 64


def at_most(limit: int, count: int, what: str) -> None:
    if count > limit:
        raise Refused(f"That is too many {what}: the limit is {limit:,}.")
