"""A small fight in each system. Its lines are forced, so that nobody has to wait for a turn."""

from tests.support.games import Game

SCRIPTS = {
    "wfrp2": """
        fight Road rules=wfrp2
        add Ana side=party ws=42 bs=30 s=40 t=30 ag=35 w=12 a=2 fortune=1
        add Orc side=orcs ws=35 s=30 t=40 ag=25 w=5 armour-head=2 offhand=shield skills=dodge-blow
        """,
    "inquisitor": """
        fight Hall rules=inquisitor
        add Ana side=party ws=70 s=60 t=60 speed=4 reach=3 parry-penalty=15 damage=d6 aside=2
        add Orc side=orcs ws=50 s=50 t=25 speed=3 reach=1 damage=d3 armour-head=2 aside=1
        Ana turn actions=5,4,1,1
        set Ana has-initiative=yes
        """,
    "w40k2": """
        fight Field rules=w40k2
        add Ana side=party ws=3 s=4 t=4 i=4 w=2 save=5+ parries=1
        add Orc side=orcs ws=3 s=3 t=4 i=2 w=3 save=6+
        """,
    "deathzap": """
        fight Waste rules=deathzap
        add Ana side=party figures=3 lv=2 ma=d4 df=d4
        add Orc side=orcs figures=2 lv=2 ma=d3 df=d3
        """,
    "w40k-rpg": """
        fight Pad rules=w40k-rpg apart=nearby
        add Ana side=party ws=40 bs=45 s=30 t=35 ag=35 wp=35 w=12 range=60 damage=d4+3 rof=S/2/3
        set Ana grenade.damage=d6+2 grenade.blast=1 grenade.range=20
        set Ana lasgun.damage=d10 lasgun.range=60
        add Orc side=orcs squad=mob ws=37 s=45 t=34 ag=30 wp=26 w=4 armour-body=1
        add Grot side=orcs squad=mob ws=18 s=18 t=19 ag=44 wp=22 w=3
        """,
}


def game(rules, *more):
    found = Game(SCRIPTS[rules])
    if more:
        found(*more)
    return found
