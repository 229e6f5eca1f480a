"""Other ways to write a header, in any game. Each leads to words that a field's summary may use."""

NAME_HEADERS = ("fighter", "character", "fighter name", "character name")

STAND_INS_FOR_NAME = (
    "names", "fighters", "characters", "combatant", "combatants", "creature", "monster", "enemy",
    "npc", "pc", "hero", "model", "unit", "troop type", "unit name", "model name", "creature name",
    "monster name", "npc name", "player", "players", "player name", "who", "profile", "title",
    "imię", "nazwa", "nom", "nombre", "nome", "race", "species", "type",
)  # fmt: skip
"""Headers that name the fighter where no column is headed name, the likeliest first."""

STAGES = ("starting", "advance", "advances", "current")
"""The labels of a character sheet's rows."""

WORDS = {
    "agi": "agility", "armor": "armour", "att": "attacks", "fs": "fellowship", "hp": "wounds",
    "fp": "fate points", "health": "wounds", "move": "movement", "mv": "movement",
    "perc": "perception", "pts": "points", "str": "strength", "sv": "save",
    "tg": "toughness", "tgh": "toughness", "torso": "body", "tou": "toughness",
    "tough": "toughness", "wil": "willpower", "dmg": "damage", "dam": "damage",
    "max": "", "maximum": "", "total": "",
}  # fmt: skip
"""Words of a header, each with what it stands for."""

PHRASES = {
    "hit points": "wounds",
    "saving throw": "save",
    "will": "willpower",
    "special qualities": "qualities",
}

POLISH = {
    "ww": "weapon skill", "us": "ballistic skill", "k": "strength", "odp": "toughness",
    "zr": "agility", "sw": "willpower", "ogd": "fellowship", "żyw": "wounds",
    "s": "strength bonus", "wt": "toughness bonus", "sz": "movement", "po": "insanity points",
    "pp": "fate points", "ps": "fortune points",
}  # fmt: skip
POLISH_MARKS = frozenset({"ww", "k", "odp"})
"""A profile is Polish only if it has all of these, since its S is not an English S."""

USUAL_STATISTICS = frozenset({
    "ac", "ag", "agility", "armour", "armour class", "attacks", "bs", "cha", "charisma", "con",
    "constitution", "dex", "dexterity", "initiative", "int", "intelligence", "ld", "level", "sb",
    "speed", "strength", "tb", "toughness", "wis", "wisdom", "wounds", "wp", "ws",
})  # fmt: skip
"""These show which way a sheet runs, even to a system that declares no fields."""
