"""The odds of a line, found by running the same rule code that decides it.

Start at `forecast`. It plays the line at a `BranchingTable`, which tries every result of every
roll. If that goes over its `Budget`, a `SamplingTable` estimates the odds with seeded dice.
"""
