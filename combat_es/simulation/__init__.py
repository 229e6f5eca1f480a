"""Playing a fight to its end many times, with the same rule code that records it.

Start at `experiment`. Each run takes a `Scenario` through any recorded steps that are left, and
then a `Player` finishes it by tactics at a `PlayingTable`, which rolls and records nothing.
"""
