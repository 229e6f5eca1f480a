"""Whichever SHA-256 is chosen, the digests are the standard's."""

import pytest

from combat_es.store import hashing

ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize("events", [1, 1_000_000])
def test_a_little_work_and_much_work_give_the_same_digest(events, monkeypatch):
    monkeypatch.setattr(hashing, "_hashed", 0)
    assert hashing.sha256_for(events)(b"abc").hexdigest() == ABC
