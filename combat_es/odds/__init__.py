"""The odds of a line, from the rule code that adjudicates it.

`forecast` is the way in. It plays the line at the `branching` table, which tries every reading of
every roll, or past a limit of `work` at the `sampling` table.
"""
