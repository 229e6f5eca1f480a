"""The systems that random play is run on. The player itself is shipped, for plug-ins' authors."""

from projections.testing import RandomPlay

__all__ = ["RandomPlay", "rule_systems"]


def rule_systems():
    return ["deathzap", "inquisitor", "w40k-rpg", "w40k2", "wfrp2"]
