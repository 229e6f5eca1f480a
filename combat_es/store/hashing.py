"""The cheapest SHA-256 for the work at hand.

`hashlib`'s is the faster, but loading OpenSSL for it takes longer than checking a usual fight with
the one that is built into CPython. Both give the same digests.
"""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

Sha256 = Callable[[bytes], Any]

_WORTH_LOADING = 2_000
"""About how many events are hashed before OpenSSL would have paid for itself."""

_hashed = 0


def sha256_for(events: int) -> Sha256:
    """The function with which to hash so many more events."""
    global _hashed
    _hashed += events
    return _loaded(_hashed <= _WORTH_LOADING)


@cache
def _loaded(is_little_work: bool) -> Sha256:
    built_in = "_sha2" if sys.version_info >= (3, 12) else "_sha256"
    try:
        module = import_module(built_in if is_little_work else "hashlib")
    except ImportError:
        module = import_module("hashlib")
    function: Sha256 = module.sha256
    return function
