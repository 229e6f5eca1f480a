"""How long work says how far it has come."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Is told how much is done, and the most that there can be."""
