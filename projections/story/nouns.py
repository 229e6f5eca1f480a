"""The English of names and numbers: which names take "the", and how several are counted."""

import re
from functools import lru_cache

_CREATURES = """
    abomination alien ape basilisk bat bear beast beastman boar bugbear centaur chimera
    construct creature crocodile cyclops daemon demon devil dog dragon drake drone elemental
    fiend gargoyle gaunt genestealer ghost ghoul giant gnoll goblin golem gor gorgon gretchin
    griffon grot hag harpy hobgoblin horror horse hound hulk hydra imp kobold lich lion
    lizard lizardman manticore mimic minotaur monster mummy mutant nob ogre ogryn ooze orc ork
    owlbear rat ratman robot scorpion serpent servitor shark skeleton snake snotling spawn spectre
    spider squig stirge swarm troll ungor vampire werewolf wight wolf worm wraith wyvern zombie
"""
_CALLINGS = """
    acolyte adept apothecary assassin bandit barbarian berserker bodyguard boss brigand brute
    captain champion chaplain chief chieftain cleric commander commissar crossbowman cultist
    cutthroat druid enforcer fanatic footpad ganger guard guardsman henchman heretic innkeeper
    inquisitor leader librarian lieutenant mage magus marauder marine mercenary monk necromancer
    officer outlaw paladin pirate poacher priest priestess psyker raider robber rogue ruffian scout
    sentry sergeant shaman smuggler sniper soldier sorcerer spearman swordsman templar terminator
    thief thug traitor trooper veteran warboss warlock warlord warrior watchman witch wizard zealot
"""
_FOLK = "boy dwarf elf gnome gunner halfling militia mob stalker tyrant"
_SURNAMES_TOO = "archer bear champion hunter king knight monk priest ranger scout walker wolf"
_ENDINGS = ("beast", "fiend", "hound", "warden")
_NOUNS = frozenset(f"{_CREATURES} {_CALLINGS} {_FOLK} {_SURNAMES_TOO}".split())

_PLURAL_ENDINGS = (
    (r"(?<![Hh]u)(?<![Ss]ha)man$", "men"),
    (r"(?<=l|e)f$", "ves"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(ss|x|ch|sh)$", r"\1es"),
    (r"(?<![sz])$", "s"),
)
_UP_TO_19 = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"


def plural(noun: str) -> str:
    """`Gors`, `Beastmen`, `Wolves`, `Hounds of Ruin`. One that ends like a plural is unchanged."""
    head, of, rest = noun.partition(" of ")
    for ending, replacement in _PLURAL_ENDINGS:
        if re.search(ending, head):
            return re.sub(ending, replacement, head, count=1) + of + rest
    return noun


def singular(noun: str) -> str:
    """`wound`, `life`. It is for the names of fields, which are seldom irregular."""
    return noun if noun.endswith("ss") else re.sub(r"ives$", "ife", noun).removesuffix("s")


_PLURALS = frozenset(map(plural, _NOUNS))


@lru_cache(maxsize=4096)
def is_common_noun(name: str) -> bool:
    """Whether a name says what a fighter is, as `Minotaur` and `Goblin Archer` do."""
    words = name.lower().split()
    if not words or not {"the", "a", "an"}.isdisjoint(words) or "'" in name:
        return False
    if len(words) > 1 and words[-1] in _SURNAMES_TOO.split():
        return words[0] in _NOUNS
    return words[-1] in _NOUNS or words[-1].endswith(_ENDINGS) or is_plural_noun(name)


def is_creature(name: str) -> bool:
    """Whether a name, less any number, is a kind of monster or animal, and not of person."""
    kind = name.rstrip("0123456789 ")
    return is_common_noun(kind) and kind.lower().rpartition(" ")[2] in _CREATURES.split()


def is_plural_noun(name: str) -> bool:
    return name.lower().rpartition(" ")[2] in _PLURALS


def in_words(number: int) -> str:
    """`seven`, `twenty-four`. Below 1 and from 100 it is in figures."""
    if not 0 < number < 100:
        return str(number)
    small, (tens, units) = _UP_TO_19.split(), divmod(number, 10)
    if number < 20:
        return small[number - 1]
    return _TENS.split()[tens - 2] + (f"-{small[units - 1]}" if units else "")
