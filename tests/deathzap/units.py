"""The units of the source's two examples."""

from tests.support.games import Game


def melee(options=""):
    return Game(f"""
        fight Melee rules=deathzap {options}
        add Templars figures=5 lv=4 ma=d10 df=d8
        add Mutants figures=5 lv=3 ma=d6 df=d6
        add Golem lv=12 ma=d12 df=d12
    """)


def standing(game, name):
    """A unit's figures, lost lives and retreat."""
    return game[name]["figures"], game[name]["lost"], game[name]["retreat"]
