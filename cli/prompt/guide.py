"""What `help` says at the prompt."""

from collections.abc import Collection, Iterable
from textwrap import wrap

from cli.commands import show
from combat_es import Fight
from projections.text import TextLine, columns, dim, indented, strong

OWN_COMMANDS = {
    "help": "How the prompt works, or one command.",
    "?": "",
    "switch": "Go to another fight.",
    "quit": "Leave. Everything is already stored.",
    "exit": "",
    **dict.fromkeys(show.OTHER_NAMES, ""),
}
"""Those that only the prompt has. One with no summary is another spelling."""

_LINES = (
    ("FIGHTER ACTION [TARGET]", "gob3 is short for Goblin 3"),
    ("add NAME side=SIDE ...", "also count=8, like=READY-MADE and any field"),
    ("set NAME FIELD=VALUE", "also FIELD-=3 and FIELD+=3"),
    ("hurt WHO AMOUNT", "also heal; WHO is a fighter, Ann,Bo, a side or all Goblin"),
    ("condition WHO NAME", "also rounds=3 or off; `next` ends a turn"),
    ('note "TEXT"', "also roll, ruling, remove, expect and fight"),
)
_REPLIES = (
    ("31   4,9   KEY=VALUE", "the dice or the choice; Enter takes a [default]"),
    ("r   ?", "auto-roll it; show the odds of each choice"),
    ("back   later", "take back an answer; leave the exchange waiting"),
)


def lines(fight: Fight | None, commands: Collection[str]) -> list[TextLine]:
    listed = sorted(name for name in commands if OWN_COMMANDS.get(name) != "")
    told: list[TextLine] = [strong("Lines"), *_table(_LINES)]
    if fight and not fight.system.any_action:
        told += [strong("Actions"), *_list(fight.system.actions)]
        told += ["  Leave out the name of whoever is due. Tab offers those that are legal now."]
    told += [strong("At a question"), *_table(_REPLIES)]
    told += [strong("Commands"), *_list(listed)]
    told += ["  `help COMMAND` says more. /WORD is always a command, never an action."]
    return told


def _table(rows: Iterable[tuple[str, str]]) -> list[TextLine]:
    return indented(columns([[f"{typed:24}", dim(meaning)] for typed, meaning in rows]))


def _list(words: Iterable[str]) -> list[TextLine]:
    return indented(wrap(", ".join(words), 76, break_on_hyphens=False))
