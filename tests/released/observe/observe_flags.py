"""Each command's flags, from `--help`, with the number of values that each takes."""

import re

from program import run


def observe():
    commands = re.findall(r"^  ([a-z]+)  ", run("--help")[1].partition("Commands:")[2], re.M)
    return {f"combat {command}".strip(): _flags(command) for command in ("", *commands)}


def _flags(command):
    flags = {}
    for usage in re.findall(r"^  (-\S+(?: \S+)*)", run(f"{command} --help")[1], re.M):
        words = usage.replace(",", "").replace(" / ", " ").split()
        names = [word for word in words if word.startswith("-")]
        flags |= dict.fromkeys(names, len(words) - len(names))
    return flags
