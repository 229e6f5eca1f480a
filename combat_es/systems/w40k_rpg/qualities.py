"""The qualities that change an attack or its damage. `afflictions` has those that follow a hit.

"Later" is `edition=only-war`, which takes its qualities from Dark Heresy's second edition.
"""

from combat_es.kit import D10, D100, Harm, Key, Modifier, Situation, Sum, percentile
from combat_es.systems.w40k_rpg.ammunition import rest
from combat_es.systems.w40k_rpg.conditions import aim_bonus
from combat_es.systems.w40k_rpg.fighter import Character
from combat_es.systems.w40k_rpg.sums import DAMAGE, PARRY, TO_HIT
from combat_es.systems.w40k_rpg.weapons import DAMAGE_DICE, Effects, Quality, Use

JAM = Key("jam", "whether a reliable gun jams", sides=10)
DROP = Key("drop", "whether to drop an overheating gun", choices=("yes", "no"))
SHATTER = Key("shatter", "whether a power field breaks the weapon", sides=100)

SHORT_RANGES = ("engaged", "point-blank", "close")
SHATTERS_ON = 26


def _is_later(at: Situation) -> bool:
    return bool(at.options.edition == "only-war")


# Hitting


def _accurate_dice(use: Use) -> int:
    attack = use.attack
    is_basic = attack.who.weapon_class in (None, "basic")
    applies = attack.is_aimed and attack.mode == "single" and is_basic
    return min(attack.tens // 2, 2) if applies and use.table.options.accurate_dice else 0


ACCURATE = Quality(
    "accurate",
    "A further +10 when aimed. An aimed single shot from a basic weapon adds a d10 for each two "
    "whole tens in the margin, 2d10 at most. Later, those dice give no fury.",
    Effects(extra_d10s=_accurate_dice, counts_degrees=True),
    modifiers=[Modifier(TO_HIT, 10, only="aimed")],
)
INACCURATE = Quality(
    "inaccurate",
    "Aiming gives no bonus.",
    modifiers=[Modifier(TO_HIT, lambda at: -aim_bonus(at), only="aimed")],
)


def _scatter_hits(use: Use, hits: int) -> int:
    applies = use.attack.range == "point-blank" and not use.is_later
    return hits + (use.degrees // 2 if applies else 0)


SCATTER = Quality(
    "scatter",
    "At point blank, one more hit for each two degrees; at long or extreme, armour counts double. "
    "Later: +10 to hit and +3 damage at point blank, +10 at close, and -3 damage further off.",
    Effects(
        hits=_scatter_hits,
        counts_degrees=True,
        doubles_armour=lambda use, _: use.attack.range in ("long", "extreme") and not use.is_later,
    ),
    modifiers=[
        Modifier(TO_HIT, 10, only="point-blank", when=_is_later),
        Modifier(TO_HIT, 10, only="close", when=_is_later),
        Modifier(DAMAGE, 3, only="point-blank", when=_is_later),
        Modifier(
            DAMAGE,
            -3,
            only="shot",
            when=lambda at: _is_later(at) and set(SHORT_RANGES).isdisjoint(at.tags),
        ),
    ],
)


def _storm_hits(use: Use, hits: int) -> int:
    if use.attack.is_melee:
        return hits
    is_capped = use.is_later and use.table.options.storm_cap == "rate"
    return max(hits, min(2 * hits, use.attack.rate)) if is_capped else 2 * hits


STORM = Quality(
    "storm",
    "Doubles the hits and the ammunition spent. Later, the hits stop at the rate of fire.",
    Effects(hits=_storm_hits, ammunition=2),
)
TWIN_LINKED = Quality(
    "twin-linked",
    "+20 to hit, and one more hit at two degrees. Ammunition and reloading are doubled.",
    Effects(
        hits=lambda use, hits: hits + (use.degrees >= 2 and not use.attack.is_melee),
        counts_degrees=True,
        ammunition=2,
        reload=2,
    ),
    modifiers=[Modifier(TO_HIT, 20, only="shot")],
)
SPRAY = Quality(
    "spray",
    "There is no roll to hit: those in the cone test Agility, or are hit on the body, past any "
    "cover. The gun jams on a damage die of 9.",
    Effects(is_cone=lambda use: True, passes_cover=True, jams_on_die=9),
)
RECHARGE = Quality("recharge", "Fires only every other round.", Effects(rests=True))

# Jamming


def _overheat(use: Use, target: Character) -> None:
    table, who, rule = use.table, use.attack.who, use.quality.rule
    rest(table, who)
    table.resolve(rule, "overheated", who, target)
    if table.choose(who, DROP, DROP.choices, rule) == "yes":
        who.dropped = True
        table.resolve(rule, "dropped", who)
    else:
        burn = Sum("damage", tuple(table.total(who, DAMAGE_DICE, who.damage, rule)))
        table.system.harm.hurt(table, who, Harm(burn, "right-arm"))


OVERHEATS = Quality(
    "overheats",
    "It never jams, but on 91 or more it misses and takes a round to cool. Unless it is dropped, "
    "the firer's arm takes its damage, with no penetration.",
    Effects(jams_at=lambda use: 91, on_jam=_overheat),
)


def _jam(use: Use, target: Character) -> None:
    use.attack.who.jammed = True
    use.table.resolve(use.quality.rule, "jammed", use.attack.who, target)


def _jam_on_a_ten(use: Use, target: Character) -> None:
    who = use.attack.who
    if use.is_later or use.table.roll(who, JAM, D10, lambda faces: faces[0] == 10):
        _jam(use, target)
    else:
        use.table.resolve(use.quality.rule, "spared", who, target)


UNRELIABLE = Quality(
    "unreliable", "Jams on 91 or more.", Effects(jams_at=lambda use: 91, on_jam=_jam)
)
RELIABLE = Quality(
    "reliable",
    "A jam is only a miss, unless a d10 shows 10. Later, it jams only on 100.",
    Effects(jams_at=lambda use: 100 if use.is_later else None, on_jam=_jam_on_a_ten),
)

# Damage

TEARING = Quality(
    "tearing", "One more damage die is rolled, and the lowest dropped.", Effects(spare_dice=1)
)
PROVEN = Quality(
    "proven",
    "With Proven (X), a damage die under X counts as X.",
    Effects(face=lambda use, face: max(face, use.x())),
    needs_number=lambda use: True,
)
PRIMITIVE = Quality(
    "primitive",
    "Armour counts double, unless it is `primitive-armour`. Later, with Primitive (X), a damage "
    "die over X counts as X instead, though a 10 still gives fury.",
    Effects(
        doubles_armour=lambda use, victim: not (use.is_later or victim.primitive_armour),
        face=lambda use, face: min(face, use.x(face)) if use.is_later else face,
    ),
    needs_number=lambda use: use.is_later,
)
VENGEFUL = Quality(
    "vengeful",
    "With Vengeful (X), a damage die of X or more gives fury.",
    Effects(fury_on=lambda use: use.x(10)),
    needs_number=lambda use: True,
)


def _felled(use: Use, victim: Character) -> int:
    natural = percentile.bonus(victim.t)
    unnatural = max(0, (natural if victim.tb is None else victim.tb) - natural)
    return min(unnatural, use.x(1) * (1 if use.is_later else natural))


FELLING = Quality(
    "felling",
    "Felling (X) ignores X multiples of Unnatural Toughness, which is what `tb` has above the "
    "tens of T. Later, it ignores X points of it.",
    Effects(felling=_felled),
)
RAZOR_SHARP = Quality(
    "razor-sharp",
    "Penetration is doubled at two degrees, or later at three.",
    Effects(pen=lambda use, pen: pen * (2 if use.attack.tens >= 2 else 1), counts_degrees=True),
)
MELTA = Quality(
    "melta",
    "A shot's penetration is doubled at close range or nearer.",
    Effects(
        pen=lambda use, pen: (
            pen * (2 if use.attack.range in SHORT_RANGES and not use.attack.is_melee else 1)
        )
    ),
)
LANCE = Quality(
    "lance",
    "Penetration grows by its own value for each degree.",
    Effects(pen=lambda use, pen: pen * (1 + use.degrees), counts_degrees=True),
)

# Parrying

BALANCED = Quality("balanced", "+10 to parry.", modifiers=[Modifier(PARRY, 10)])
DEFENSIVE = Quality(
    "defensive",
    "+15 to parry, and -10 to hit.",
    modifiers=[Modifier(PARRY, 15), Modifier(TO_HIT, -10, only="melee")],
)
UNBALANCED = Quality("unbalanced", "-10 to parry.", modifiers=[Modifier(PARRY, -10)])
UNWIELDY = Quality("unwieldy", "Cannot parry.", forbids=["parry"])
FLEXIBLE = Quality("flexible", "Cannot be parried.")


def _shatter(use: Use, attacker: Character) -> None:
    table, who = use.table, use.attack.who
    is_natural = any(each.startswith("natural-weapon") for each in attacker.talents)
    is_proof = attacker.qualities & {"power-field", "force", "warp-weapon"}
    if not (is_natural or is_proof or attacker.is_unarmed):
        attacker.destroyed = table.roll(who, SHATTER, D100, lambda faces: faces[0] >= SHATTERS_ON)
        table.resolve(use.quality.rule, "broke" if attacker.destroyed else "held", who, attacker)


POWER_FIELD = Quality(
    "power-field",
    "A parry with it destroys the other weapon on a d100 of 26 or more, unless that is a power, "
    "force, warp or natural weapon.",
    Effects(after_parry=_shatter),
)
