"""One attack, from the roll to hit to the last of its hits."""

from collections.abc import Sequence

from combat_es.kit import Key, Rule, Sum, Target, Term, percentile, stage
from combat_es.systems.w40k_rpg.blast import CAUGHT, also_caught
from combat_es.systems.w40k_rpg.checks import FATE, TEST, attempt
from combat_es.systems.w40k_rpg.conditions import JAMS, TOXIN
from combat_es.systems.w40k_rpg.damage import FURY
from combat_es.systems.w40k_rpg.defence import DEFENCE, DEFEND, UNAWARE, hits_left
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.last_chance import BURN_KEY
from combat_es.systems.w40k_rpg.protection import FIELD, is_stopped
from combat_es.systems.w40k_rpg.qualities import DROP, JAM, SHATTER
from combat_es.systems.w40k_rpg.weapons import DAMAGE_DICE, Attack, effects, warn_of_missing_numbers
from combat_es.systems.w40k_rpg.wounding import CHART, wound

TO_HIT = Rule("to-hit", "An attack is a test on WS, or on BS for a shot.", "base")
BURSTS = Rule(
    "bursts",
    "Up to the rate of fire, full auto hits once more for each whole ten in the margin, "
    "and semi-auto for each two.",
    "base",
)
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
_HIT_KEYS = (DEFENCE, DEFEND, DAMAGE_DICE, FURY, FATE, FIELD, TEST, TOXIN, BURN_KEY)
BLOW_KEYS = (HIT, *_HIT_KEYS, SHATTER)
SHOT_KEYS = (HIT, CAUGHT, *_HIT_KEYS, JAM, DROP)

NEVER = 101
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


def for_surprise(attack: Attack, target: Character) -> Term | None:
    """The bonus for an unaware target. One who is surprised already gives it."""
    return UNAWARE.when(attack.is_unexpected and not target.surprised, "unaware target", 30)


@stage
def make_attack(table: Rpg, attack: Attack, target: Character, needed: Sum) -> None:
    if attack.is_aimed:
        attack.who.end_aim()
    hits, location, tens = _roll_to_hit(table, attack, target, needed)
    if hits:
        others = [] if attack.is_melee else also_caught(table, attack.who, target)
        land(table, attack._replace(tens=tens), (target, *others), hits, location, needed)


def land(
    table: Rpg, attack: Attack, victims: Sequence[Character], hits: int, first: str, needed: Sum
) -> None:
    """Let each victim react, and apply the hits that are left. `first` is the first's location."""
    warn_of_missing_numbers(table, attack)
    left = dict.fromkeys(victims, hits)
    for victim in victims:
        if attack.is_unexpected:
            table.resolve(UNAWARE, "unaware", victim, attack.who)
        else:
            left[victim] = hits_left(table, victim, attack.who, hits, attack.is_melee)
    landing = [
        (number, tuple(each for each in victims if left[each] >= number))
        for number in range(1, max(left.values()) + 1)
    ]
    table.fold(_land, landing, None, attack, first, needed)


def _roll_to_hit(
    table: Rpg, attack: Attack, target: Character, needed: Sum
) -> tuple[int, str, int]:
    """How many hits there are, where the first lands, and the margin's tens if they matter."""
    who, number, done = attack.who, needed.total, effects(table, attack)
    jams_at, counts_degrees = _jams_at(table, attack), any(does.counts_degrees for _, does in done)

    def read(passed: bool, roll: int) -> tuple[int, str, int]:
        if not passed:
            return 0, "jam" if roll >= jams_at else "miss", 0
        tens = percentile.degrees(roll, number)
        hits = min(1 + tens // DEGREES_A_HIT.get(attack.mode, 1), attack.rate)
        for use, does in done:
            if does.hits:
                hits = does.hits(use._replace(attack=attack._replace(tens=tens)), hits)
        location = attack.called or percentile.look_up(CHART, percentile.swapped(roll))
        return hits, location, tens if counts_degrees else 0

    against = Target(needed, never=range(jams_at, NEVER), automatic=JAMS)
    hits, result, tens = attempt(table, who, HIT, against, read)
    if hits:
        rule = BURSTS if hits > 1 else TO_HIT
        table.resolve(rule, "hit", who, target, hits=hits, location=result.replace("-", " "))
    elif result == "jam":
        _jam(table, attack, target)
    else:
        table.resolve(TO_HIT, "miss", who, target)
    return hits, result, tens


def _jams_at(table: Rpg, attack: Attack) -> int:
    if attack.is_melee or attack.who.is_thrown:
        return NEVER
    own = (does.jams_at(use) for use, does in effects(table, attack) if does.jams_at)
    return min(filter(None, own), default=JAMS_AT[attack.mode])


def _jam(table: Rpg, attack: Attack, target: Character) -> None:
    for use, does in effects(table, attack):
        if does.on_jam:
            does.on_jam(use, target)
            return
    attack.who.jammed = True
    table.resolve(JAMS, "jammed", attack.who, target)


def _land(
    table: Rpg,
    _: None,
    hit: tuple[int, tuple[Character, ...]],
    attack: Attack,
    first: str,
    needed: Sum,
) -> None:
    """Apply one hit, given as its number and its victims, to those of them who still stand."""
    number, victims = hit
    if reached := [victim for victim in victims if not victim.out]:
        with table.scope(f"hit {number}" if number > 1 else ""):
            if struck := [victim for victim in reached if not is_stopped(table, victim)]:
                wound(table, attack, location_of(first, number), needed, *struck)
