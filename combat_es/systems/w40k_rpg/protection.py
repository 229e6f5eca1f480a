"""What stands between a hit and its victim: a force field, cover, armour and toughness."""

from collections.abc import Container

from msgspec.structs import replace

from combat_es.kit import D100, Key, Rule, Sum, Target, Term, stage
from combat_es.systems.w40k_rpg.checks import bonus
from combat_es.systems.w40k_rpg.damage import UNARMED, WOUNDS, Layer
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.weapons import Attack, effects

FORCE_FIELD = Rule(
    "force-field",
    "A d100 at or under a force field's rating stops a hit. At or under `field-overload` the "
    "field then stops working.",
    "base",
)
FIELD_ORDER = Rule(
    "field-order", "A field is rolled for each hit, after any dodge and before damage.", "unchecked"
)
COVER = Rule(
    "cover",
    "Cover shields the body and legs, and takes penetration first. "
    "It loses a point to each hit that gets through it.",
    "base",
)
WEAR = Rule(
    "cover-in-use",
    "Cover stops blows as well as shots. A hit gets through it when damage and penetration "
    "together are more than its points.",
    "reading",
)

FIELD = Key("field", "the force field", sides=100)

BEHIND_COVER = ("body", "right-leg", "left-leg")
COMMON_OVERLOAD = 10


def is_stopped(table: Rpg, victim: Character) -> bool:
    """Roll the victim's force field against one hit, if he has one that works."""
    return bool(victim.field) and not victim.overloaded and _roll_field(table, victim)


@stage
def _roll_field(table: Rpg, victim: Character) -> bool:
    rating = FORCE_FIELD.term("field", victim.field or 0, victim)
    needed = Sum.of("to stop it", rating, *table.one_offs(victim, FIELD))
    stops_on, overload = needed.total, victim.field_overload
    overloads_on = min(stops_on, COMMON_OVERLOAD if overload is None else overload)
    stopped, victim.overloaded = table.roll(
        victim, FIELD, D100, lambda f: (f[0] <= stops_on, f[0] <= overloads_on), Target(needed)
    )
    outcome = "overloaded" if victim.overloaded else "stopped" if stopped else "failed"
    table.resolve(FORCE_FIELD, outcome, victim)
    return stopped


def against(table: Rpg, attack: Attack, victim: Character, location: str) -> tuple[Layer, Layer]:
    """The terms that reduce a hit: those of the victim's cover, then armour and toughness."""
    who, done, pen = attack.who, effects(table, attack), _penetration(table, attack)
    is_past_cover = location not in BEHIND_COVER or any(does.passes_cover for _, does in done)
    cover, worn = 0 if is_past_cover else victim.cover, victim.armour[location]
    doubling = [
        use.term(-worn, victim, "armour counts double")
        for use, does in done
        if worn and does.doubles_armour and does.doubles_armour(use, victim)
    ][:1]
    if attack.is_melee and who.is_unarmed:
        doubling = [UNARMED.term("armour again", -worn, victim)]
    armour, pen_on_cover = worn * (1 + len(doubling)), min(pen.value, cover)
    cited = COVER.id if pen.rule == WOUNDS.id else pen.rule
    shelter = (COVER.term("cover", -cover, victim), replace(pen, value=pen_on_cover, rule=cited))
    own = (
        WOUNDS.term("armour", -worn, victim),
        *doubling,
        replace(pen, value=min(pen.value - pen_on_cover, armour)),
        _toughness(victim),
        *(use.term(does.felling(use, victim), victim) for use, does in done if does.felling),
    )
    return shelter if cover else (), own


def unaided(victim: Character, location: str, ignore: Container[str]) -> Layer:
    """The terms that reduce damage from no weapon."""
    armour = (
        () if "armour" in ignore else (WOUNDS.term("armour", -victim.armour[location], victim),)
    )
    return armour if "toughness" in ignore else (*armour, _toughness(victim))


def _penetration(table: Rpg, attack: Attack) -> Term:
    who = attack.who
    pen = WOUNDS.term("pen", who.melee_pen if attack.is_melee else who.pen, who)
    for use, does in effects(table, attack):
        if does.pen and (more := does.pen(use, pen.value)) != pen.value:
            raised = use.term(more, note=f"it raises pen {pen.value} to {more}")
            pen = replace(raised, label=f"{use.quality} pen")
    return pen


def _toughness(victim: Character) -> Term:
    if victim.tb is None:
        return bonus(WOUNDS, "TB", victim.t, victim, sign=-1)
    return WOUNDS.term("TB", -victim.tb, victim)


def wear_cover(table: Rpg, victim: Character, force: Sum, cover: Layer) -> None:
    if cover and force.plus(*cover).total > 0:
        victim.cover -= 1
        table.resolve(WEAR, "", victim)
        table.resolve(COVER, "worn" if victim.cover else "gone", victim, left=victim.cover)
