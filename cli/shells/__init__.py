"""Completion at a shell. Each script hands over the command line, and is told what may end it.

The scripts are our own because fighters' names hold spaces and apostrophes, and keys end in `=`.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import click
from click.shell_completion import CompletionItem, split_arg_string

from cli.completing import completions
from cli.context import LogContext

FILES = "/files/"
"""The one reply that tells a script to complete file names itself."""

_MARK = "\ue000"
_SPECIAL_IN_BASH = re.compile(r"""[ '"\\$`!&|;<>(){}\[\]*?#~]""")


def script(shell: str) -> str:
    return Path(__file__).with_name(f"combat.{shell}").read_text(encoding="utf-8")


def replies(group: click.Command, shell: str, line: str, replaced: str) -> Iterator[str]:
    """`line` runs up to the cursor. bash will replace only its end, which is `replaced`."""
    words, partial = _split(line)
    items = completions(group, words[1:], partial, LogContext())
    if any(item.type != "plain" for item in items):
        yield FILES
        return
    # Of `--for=pl`, click completes only the value.
    option = re.match(r"--[^=]*=|", partial)
    for item in items:
        word = f"{option[0] if option else ''}{item.value}"
        if shell == "bash":
            yield _for_bash(word, line.removesuffix(replaced))
        elif shell == "zsh":
            yield re.sub(r"[\\:]", r"\\\g<0>", word) + _about(":", item)
        else:
            yield word + _about("\t", item)


def _split(line: str) -> tuple[list[str], str]:
    """The finished words, and the one at the cursor, which may be empty or inside quotes."""
    *words, partial = split_arg_string(line + _MARK) or [""]
    return words, partial.removesuffix(_MARK)


def _about(separator: str, item: CompletionItem) -> str:
    return separator + item.help if item.help else ""


def _for_bash(word: str, kept: str) -> str:
    """bash keeps what comes before an `=` or an open quotation mark, and escapes nothing."""
    rest = word[len(_split(kept)[1]) :]
    if _split(f"{kept} ")[1] == "":
        return _SPECIAL_IN_BASH.sub(r"\\\g<0>", rest)
    if kept.endswith("'"):
        return rest.replace("'", "'\\''")
    return re.sub(r'["\\$`]', r"\\\g<0>", rest).replace("!", '"\\!"')
