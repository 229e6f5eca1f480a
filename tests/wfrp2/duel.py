"""Two plain fighters. Ann goes first; each has SB 3 and TB 3, so a blow costs just its d10."""

from tests.support.games import Game

PLAIN = {"ws": 40, "bs": 30, "s": 35, "t": 35, "ag": 30, "w": 12}


def profile(extra):
    given = {pair.partition("=")[0] for pair in extra.split()}
    return " ".join(f"{k}={v}" for k, v in PLAIN.items() if k not in given) + f" {extra}"


def duel(ann="", bob="", options="", more=""):
    return Game(f"""
        fight Duel rules=wfrp2 {options}
        add Ann side=blue initiative=50 {profile(ann)}
        add Bob side=red initiative=40 {profile(bob)}
        {more}
        start
    """)
