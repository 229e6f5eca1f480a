"""Deathzap melee, under its author's new rules and the old ones."""

from combat_es.kit import System
from combat_es.systems.deathzap import attack, bouts, melee, new_rules, old_rules, unit
from combat_es.systems.deathzap.options import DeathzapOptions
from combat_es.systems.deathzap.phrases import PHRASES

SYSTEM = System(
    "deathzap",
    "Deathzap melee, old and new",
    credit="Deathzap, and both versions of its melee rules, are the work of its author, who "
    "published them on a blog. This is unofficial.",
    fighter=unit.Unit,
    options=DeathzapOptions,
    parts=[attack, bouts, new_rules, melee, old_rules, unit],
    phrases=PHRASES,
    terms_have_owners=True,
    health="figures",
    arrive=unit.arrive,
    adjust=unit.adjust,
    harm=new_rules.Lives(),
    tactics=f"{__name__}.tactics:TACTICS",
    strict=True,
    instead={"start": "Just record the first `attack`."},
    ready_made={
        "paladins": "figures=5 lv=4 ma=d10 df=d10",
        "militia": "figures=8 lv=2 ma=d6 df=d6",
        "raiders": "figures=6 lv=3 ma=d8 df=d6",
        "swarm": "figures=12 lv=1 ma=d4 df=d4",
        "colossus": "lv=14 ma=d12 df=d10",
    },
)
