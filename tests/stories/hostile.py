"""A fight in which everything that a user can name looks like markup."""

from combat_es.spelling import quote
from tests.support.games import Game

NAME = "</template></script><img src=x onerror=alert(1)> **[url]x[/url]** @everyone {{7*7}}"
NOTE = "# [link](x.html) <!-- `code` ~~gone~~ ||spoiler|| <@&123> @here [/quote] &amp; \\"
CODES = "red \x1b[31m bell \x07 backwards \u202e"


def hostile_fight():
    name = quote(NAME)
    game = Game(f"fight {name} rules=wfrp2 session={name}")
    game(
        f"add {name} side={name} weapon={name} pronouns=<b>/<i>/<u> ws=50 s=30 t=30 w=9 ag=30",
        "add Kim ws=50 s=30 t=30 w=9 ag=20",
        "start init=9,1",
        f"{name} attack Kim hit=1 damage=3 reason={name}",
        f"note {quote(NOTE)}",
        f"note {quote(CODES)}",
        f"ruling fury=off reason={name}",
        f"note {name}",
    )
    game.fight.undo()
    return game
