"""One attack, from the roll to hit to the last of its hits."""

from combat_es.kit import D100, Faces, Key, Rule, Sum, Target, percentile, stage
from combat_es.systems.w40k_rpg.blast import CAUGHT, also_caught
from combat_es.systems.w40k_rpg.defence import DEFENCE, DEFEND, hits_left
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.wounding import CHART, DAMAGE, FURY, wound

TO_HIT = Rule("to-hit", "An attack is a test on WS, or on BS for a shot.", "base")
BURSTS = Rule(
    "bursts",
    "Up to the rate of fire, full auto hits once more for each whole ten in the margin, "
    "and semi-auto for each two.",
    "base",
)
JAMS = Rule("jam", "A gun jams on 96 or more, or 94 in a burst, and the shot misses.", "base")
LOCATION = Rule(
    "location",
    "The roll to hit, with its digits swapped, says where the first hit lands. "
    "Further hits follow a chart.",
    "base",
)
LIMBS = Rule(
    "further-limbs",
    "Further hits on a limb keep to the side of the first hit, or else to the right.",
    "reading",
)

HIT = Key("hit", "the attack", sides=100)
BLOW_KEYS = (HIT, DEFENCE, DEFEND, DAMAGE, FURY)
SHOT_KEYS = (HIT, CAUGHT, DEFENCE, DEFEND, DAMAGE, FURY)

MELEE = "melee"
"""An attack's mode is this, or a mode of fire."""

JAMS_AT = {"single": 96, "semi": 94, "full": 94}
DEGREES_A_HIT = {"semi": 2, "full": 1}

# The second hit and onwards, by where the first landed. The last repeats.
FURTHER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}


def location_of(first: str, number: int) -> str:
    """Where hit `number` lands, counting from 1."""
    if number == 1:
        return first
    side, _, part = first.rpartition("-")
    row = FURTHER_HITS[part]
    part = row[min(number - 2, len(row) - 1)]
    return f"{side or 'right'}-{part}" if part in ("arm", "leg") else part


@stage
def make_attack(table: Rpg, who: Character, target: Character, needed: Sum, mode: str) -> None:
    melee = mode == MELEE
    hits, location = _roll_to_hit(table, who, target, needed, mode)
    if hits:
        victims = (target, *([] if melee else also_caught(table, who, target)))
        landing = tuple((each, hits_left(table, each, who, hits, melee)) for each in victims)
        table.fold(_land, range(1, hits + 1), None, who, location, needed, melee, landing)


def _roll_to_hit(
    table: Rpg, who: Character, target: Character, needed: Sum, mode: str
) -> tuple[int, str]:
    """How many hits there are, and where the first lands."""
    number, jams_at = needed.total, JAMS_AT.get(mode, 101)
    most = who.rof[mode] if mode in DEGREES_A_HIT else 1
    against = Target(needed, never=range(jams_at, 101), automatic=JAMS)
    passes = against.judge()

    def read(faces: Faces) -> tuple[int, str]:
        (roll,) = faces
        if not passes(roll):
            return 0, "jam" if roll >= jams_at else "miss"
        further = percentile.degrees(roll, number) // DEGREES_A_HIT.get(mode, 1)
        return min(1 + further, most), percentile.look_up(CHART, percentile.swapped(roll))

    hits, result = table.roll(who, HIT, D100, read, against)
    if hits:
        rule = BURSTS if hits > 1 else TO_HIT
        table.resolve(rule, "hit", who, target, hits=hits, location=result.replace("-", " "))
    elif result == "jam":
        who.jammed = True
        table.resolve(JAMS, "jammed", who, target)
    else:
        table.resolve(TO_HIT, "miss", who, target)
    return hits, result


def _land(
    table: Rpg,
    _: None,
    number: int,
    who: Character,
    first: str,
    needed: Sum,
    melee: bool,
    landing: tuple[tuple[Character, int], ...],
) -> None:
    """Apply hit `number` to each standing victim who takes at least that many hits."""
    if struck := [victim for victim, hits in landing if hits >= number and not victim.out]:
        with table.scope(f"hit {number}" if number > 1 else ""):
            wound(table, who, location_of(first, number), needed, melee, *struck)
