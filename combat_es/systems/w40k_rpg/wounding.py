"""What one hit does: damage, cover and armour, righteous fury, and critical damage."""

from collections.abc import Container

from combat_es.kit import (
    D10,
    Dice,
    Expression,
    Faces,
    Harm,
    Health,
    Key,
    Rule,
    Sum,
    Term,
    percentile,
    stage,
)
from combat_es.kit.bounds import bounds
from combat_es.kit.rolling import part_terms
from combat_es.kit.wounds import wounds_lost
from combat_es.systems.w40k_rpg import sums
from combat_es.systems.w40k_rpg.checks import bonus
from combat_es.systems.w40k_rpg.fighter import LOCATIONS, Character, Rpg

WOUNDS = Rule(
    "damage",
    "A hit costs its dice, less the Toughness Bonus and the armour that penetration leaves. "
    "A blow in melee adds the Strength Bonus.",
    "base",
    hits=("wounds", "beyond", "none", "harmless"),
    hurts=("wounds", "beyond"),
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
RIGHTEOUS = Rule(
    "fury",
    "On a natural 10 for damage, the first edition tests the attack again, and a pass adds a d10. "
    "In only-war a hit that hurts gains a critical effect, on a d5, and any other costs 1 wound.",
    "base",
)
MORE_FURY = Rule("further-fury", "A 10 on a fury die adds another, with no new test.", "reading")
CRITICALS = Rule(
    "critical",
    "Damage beyond the wounds left adds up as critical damage. The referee looks up its effect.",
    "base",
)
DEATH = Rule(
    "dies-at",
    "Critical damage of `dies-at` or more puts a fighter out. This one number stands in for the "
    "books' tables: in Dark Heresy's second edition, 6 to 10 kills, by damage type and location.",
    "reading",
)

DAMAGE = Key("damage", "damage")
FURY = Key("fury", "Righteous Fury")

CHART = tuple(zip((10, 20, 30, 70, 85, 100), LOCATIONS, strict=True))
"""The highest roll for each location."""

D5 = Dice(1, 5)
BEHIND_COVER = ("body", "right-leg", "left-leg")


@stage
def wound(
    table: Rpg, who: Character, location: str, to_hit: Sum, melee: bool, *victims: Character
) -> None:
    """One hit, with one damage roll for all its victims."""
    # Reading the profiles first reports a missing field before the die is asked for.
    dice, pen = (who.melee_damage, who.melee_pen) if melee else (who.damage, who.pen)
    names_sb = any(part.field == "sb" for part in dice.parts)
    added = (
        WOUNDS.term(who.wielded or "weapon", dice.bonus, who),
        *([bonus(WOUNDS, "SB", who.s, who)] if melee and not names_sb else []),
    )
    tags = ("melee" if melee else "shot",)
    added += tuple(table.modifiers(sums.DAMAGE, who, victims[0], tags))
    protection = {victim: _protection(who, pen, victim, location) for victim in victims}

    if all(_is_harmless(dice, added, *layers) for layers in protection.values()):
        # Dice that were typed are still taken, or they would go to the next hit.
        for _, handful in dice.handfuls:
            table.roll(who, DAMAGE, handful, lambda faces: None)
        for victim in victims:
            table.resolve(WOUNDS, "harmless", who, victim, location=_spoken(location))
        return
    force, is_only_war_fury = _force(table, who, dice, added, to_hit)

    hurt = []
    for victim, (cover, own) in protection.items():
        damage = force.plus(*cover, *own).at_least(0, WOUNDS.id)
        if damage.total:
            hurt.append(victim)
        elif is_only_war_fury:
            damage = damage.plus(RIGHTEOUS.term("righteous fury", 1))
        _suffer(table, who, victim, location, damage)
        _wear_cover(table, victim, force, cover)
    if is_only_war_fury:
        _critical_effect(table, who, [victim for victim in hurt if not victim.out], location)


Layer = tuple[Term, ...]


def _wear_cover(table: Rpg, victim: Character, force: Sum, cover: Layer) -> None:
    if cover and force.plus(*cover).total > 0:
        victim.cover -= 1
        table.resolve(WEAR, "", victim)
        table.resolve(COVER, "worn" if victim.cover else "gone", victim, left=victim.cover)


def _protection(
    who: Character | None, pen: int, victim: Character, location: str, ignore: Container[str] = ()
) -> tuple[Layer, Layer]:
    """The terms that reduce a hit: those of the victim's cover, then armour and toughness."""
    cover = victim.cover if location in BEHIND_COVER else 0
    armour, pen_on_cover = 0 if "armour" in ignore else victim.armour[location], min(pen, cover)
    shelter = (COVER.term("cover", -cover, victim), COVER.term("pen", pen_on_cover, who))
    own: Layer = (
        WOUNDS.term("armour", -armour, victim),
        WOUNDS.term("pen", min(pen - pen_on_cover, armour), who),
    )
    if "toughness" not in ignore:
        own += (bonus(WOUNDS, "TB", victim.t, victim, sign=-1),)
    return shelter if cover else (), own


def _is_harmless(dice: Expression, added: Layer, cover: Layer, own: Layer) -> bool:
    """Whether no roll can give fury, or beat the cover (without cover, armour and toughness)."""
    if not dice.has_dice or not all(part.is_plain for part in dice.parts):
        return False
    if any(handful.sides == 10 for _, handful in dice.handfuls):
        return False
    highest = bounds(dice)[1] - dice.bonus
    return highest + sum(term.value for term in (*added, *(cover or own))) <= 0


@stage
def _force(
    table: Rpg, who: Character, dice: Expression, added: Layer, to_hit: Sum
) -> tuple[Sum, bool]:
    """The damage before any protection, and whether it brings the fury of only-war."""
    rolled, has_ten = _roll(table, who, dice)
    is_only_war_fury = has_ten and table.options.edition == "only-war"
    if has_ten and not is_only_war_fury:
        rolled += _further_dice(table, who, to_hit)
    return Sum.of("damage", *rolled, *added), is_only_war_fury


def _total_and_ten(faces: Faces) -> tuple[int, bool]:
    return sum(faces), 10 in faces


def _roll(table: Rpg, who: Character, dice: Expression) -> tuple[Layer, bool]:
    """The dice as terms, and whether a d10 among them shows a natural 10."""
    terms, has_ten = [], False
    for part in dice.parts:
        if part.dice and part.dice.sides == 10 and part.times > 0:
            if not part.is_plain:
                raise WOUNDS.refuses(
                    f"Righteous Fury has no rule for {part.label}.", "`set` damage in plain d10s."
                )
            total, ten = table.roll(who, DAMAGE, part.dice, _total_and_ten)
            has_ten |= ten
            terms.append(WOUNDS.die(DAMAGE, part.dice, total, who))
        else:
            terms += part_terms(table, who, DAMAGE, part, WOUNDS)
    return tuple(terms), has_ten


@stage
def _further_dice(table: Rpg, who: Character, to_hit: Sum) -> Layer:
    """The extra damage dice of righteous fury in the first edition, if it is confirmed."""
    confirmed = percentile.passes(table, who, FURY, to_hit.plus(*table.one_offs(who, FURY)))
    table.resolve(RIGHTEOUS, "confirmed" if confirmed else "failed", who)
    dice: list[Term] = []
    if confirmed:
        for _ in table.endless():
            with table.scope("Righteous Fury"):
                face = table.roll(who, DAMAGE, D10, sum)
            dice.append((MORE_FURY if dice else RIGHTEOUS).die(DAMAGE, "fury d10", face, who))
            if dice[-1].value < 10:
                break
    return tuple(dice)


def _critical_effect(table: Rpg, who: Character, victims: list[Character], location: str) -> None:
    """Roll the critical effect of righteous fury in only-war."""
    if victims:
        effect = table.roll(who, FURY, D5, sum)
        for victim in victims:
            table.resolve(
                RIGHTEOUS, "effect", who, victim, effect=effect, location=_spoken(location)
            )


def _suffer(
    table: Rpg, who: Character | None, victim: Character, location: str, damage: Sum
) -> None:
    lost, place = min(damage.total, victim.wounds), _spoken(location)
    victim.wounds -= lost
    outcome = "none" if not damage.total else "wounds" if lost else "beyond"
    working = wounds_lost(WOUNDS, damage, lost, who, victim)
    table.resolve(WOUNDS, outcome, who, victim, *working, lost=lost, location=place)
    if damage.total > lost:
        critical = Sum.of(
            "critical damage",
            CRITICALS.term("beyond the wounds left", damage.total - lost, victim),
            *(table.modifiers(sums.CRITICAL, who, victim) if who else ()),
        )
        before = CRITICALS.term("already taken", victim.critical, victim)
        critical = critical.at_least(0, CRITICALS.id).plus(before)
        victim.critical = critical.total
        table.resolve(
            CRITICALS, "taken", who, victim, critical, critical=critical.total, location=place
        )
        check_death(table, victim, who)


class Wounds(Health):
    """Damage from no weapon meets toughness and armour, but not cover. It has no fury."""

    protections = ("armour", "toughness")
    locations = LOCATIONS
    usual_location = "body"

    def locate(self, table: Rpg, roll: int) -> str:
        return percentile.look_up(CHART, roll)

    def hurt(self, table: Rpg, victim: Character, harm: Harm) -> None:
        _, own = _protection(None, 0, victim, harm.location, harm.ignore)
        damage = harm.amount.plus(*own).at_least(0, WOUNDS.id)
        _suffer(table, harm.by, victim, harm.location, damage)


def check_death(table: Rpg, victim: Character, killer: Character | None = None) -> None:
    if victim.critical >= table.options.dies_at:
        victim.out = True
        table.resolve(DEATH, "out", killer, victim)


def _spoken(location: str) -> str:
    return location.replace("-", " ")
