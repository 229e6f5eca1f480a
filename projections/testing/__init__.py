"""Tests that the author of a rule system can run on it. See docs/writing-a-system.md."""

from projections.testing.non_interference import Leak, check_secrecy
from projections.testing.random_play import RandomPlay, memory_log

__all__ = ["Leak", "RandomPlay", "check_secrecy", "memory_log"]
