"""What release 1.0.0 (commit 0aa6275) promised: additions pass, removals and changes fail.

`frozen/` holds programs and scripts written against that release. `observe/` reports what an
installed `combat` does with them, and `expected/` is that report from the release itself, written
by `record.py`. Wording meant for people is left out. Never edit `frozen/` or `expected/` to make a
test pass.
"""
