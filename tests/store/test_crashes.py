from benchmarks.soak import KINDS, soak
from tests.store.support import is_postgres


def test_a_killed_writer_loses_nothing_acknowledged_and_leaves_nothing_half(tmp_path, new_location):
    kills = 12 if is_postgres(new_location()) else 32
    tally = soak(kills, tmp_path, new_location)
    killed = {key: count for key, count in tally.items() if key[1] != "not killed"}
    assert sum(killed.values()) == kills
    assert {kind for kind, _ in killed} <= set(KINDS)
