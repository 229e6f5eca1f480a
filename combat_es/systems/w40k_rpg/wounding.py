"""What one hit does: wounds lost, critical damage, and what the weapon's qualities add."""

from combat_es.kit import Caption, Dice, Expression, Harm, Health, Rule, Sum, percentile, stage
from combat_es.kit.bounds import bounds
from combat_es.kit.wounds import wounds_lost
from combat_es.systems.w40k_rpg import protection, sums
from combat_es.systems.w40k_rpg.damage import FURY, RIGHTEOUS, WOUNDS, Layer, force, weapon_damage
from combat_es.systems.w40k_rpg.death import Lethal, check_death, lethal_at
from combat_es.systems.w40k_rpg.fighter import LOCATIONS, Character, Rpg
from combat_es.systems.w40k_rpg.last_chance import BURN_KEY
from combat_es.systems.w40k_rpg.weapons import DAMAGE_DICE, Attack, Quality, Struck, Use, effects

CRITICALS = Rule(
    "critical",
    "Damage beyond the wounds left adds up as critical damage. The referee looks up its effect.",
    "base",
)

CHART = tuple(zip((10, 20, 30, 70, 85, 100), LOCATIONS, strict=True))
"""The highest roll for each location."""

D5 = Dice(1, 5)


@stage
def wound(table: Rpg, attack: Attack, location: str, to_hit: Sum, *victims: Character) -> None:
    """One hit, with one damage roll for all its victims."""
    who = attack.who
    # Reading the profiles first reports a missing field before the die is asked for.
    dice, added = weapon_damage(table, attack, victims[0])
    layers = [protection.against(table, attack, victim, location) for victim in victims]
    done, place = effects(table, attack), _spoken(location)

    if not done and all(_is_harmless(dice, added, *each) for each in layers):
        # Dice that were typed are still taken, or they would go to the next hit.
        for _, handful in dice.handfuls:
            table.roll(who, DAMAGE_DICE, handful, lambda faces: None)
        for victim in victims:
            table.resolve(WOUNDS, "harmless", who, victim, location=place)
        return
    protected = tuple(
        (victim, victim.armour[location], *each)
        for victim, each in zip(victims, layers, strict=True)
    )
    lethal = lethal_at(attack.damage_type, location) if attack.damage_type else None
    lingering = tuple(use.quality for use, does in done if does.after_hit)
    _deal(table, attack, dice, added, to_hit, Caption(place), protected, lethal, lingering)


@stage
def _deal(
    table: Rpg,
    attack: Attack,
    dice: Expression,
    added: Layer,
    to_hit: Sum,
    location: Caption,
    protected: tuple[tuple[Character, int, Layer, Layer], ...],
    lethal: Lethal | None,
    lingering: tuple[Quality, ...],
) -> None:
    """Roll the damage, take it off each victim, and apply the qualities that follow a hit."""
    who, place = attack.who, location.text
    rolled, is_only_war_fury = force(table, attack, dice, added, to_hit)
    hurt, hits = [], []
    for victim, armour, cover, own in protected:
        damage = rolled.plus(*cover, *own).at_least(0, WOUNDS.id)
        if damage.total:
            hurt.append(victim)
        elif is_only_war_fury:
            damage = damage.plus(RIGHTEOUS.term("righteous fury", 1))
        is_critical = damage.total > victim.wounds
        _suffer(table, who, victim, place, damage, lethal)
        if is_critical and not victim.out and (damage_type := attack.damage_type):
            entry = f"{damage_type}, {place}, {victim.critical}"
            table.warn(CRITICALS, f"Look up {victim}'s critical effect: {entry}.", who)
        protection.wear_cover(table, victim, rolled, cover)
        hits.append(Struck(victim, armour, damage.total))
    if is_only_war_fury:
        _critical_effect(table, who, [victim for victim in hurt if not victim.out], place)
    for quality in lingering:
        for hit in hits:
            if quality.does.after_hit and not hit.victim.out:
                with table.scope(str(quality)):
                    quality.does.after_hit(Use(table, attack, quality), hit)


def _is_harmless(dice: Expression, added: Layer, cover: Layer, own: Layer) -> bool:
    """Whether no roll can give fury, or beat the cover (without cover, armour and toughness)."""
    if not dice.has_dice or not all(part.is_plain for part in dice.parts):
        return False
    if any(handful.sides == 10 for _, handful in dice.handfuls):
        return False
    highest = bounds(dice)[1] - dice.bonus
    return highest + sum(term.value for term in (*added, *(cover or own))) <= 0


def _critical_effect(table: Rpg, who: Character, victims: list[Character], place: str) -> None:
    """Roll the critical effect of righteous fury in only-war."""
    if victims:
        effect = table.roll(who, FURY, D5, sum)
        for victim in victims:
            table.resolve(RIGHTEOUS, "effect", who, victim, effect=effect, location=place)


def _suffer(
    table: Rpg,
    who: Character | None,
    victim: Character,
    place: str,
    damage: Sum,
    lethal: Lethal | None = None,
) -> None:
    total, left = damage.total, victim.wounds
    lost = min(total, left)
    victim.wounds = left - lost
    outcome = "none" if not total else "wounds" if lost else "beyond"
    working = wounds_lost(WOUNDS, damage, lost, who, victim)
    table.resolve(WOUNDS, outcome, who, victim, *working, lost=lost, location=place)
    if total > lost:
        critical = Sum.of(
            "critical damage",
            CRITICALS.term("beyond the wounds left", total - lost, victim),
            *(table.modifiers(sums.CRITICAL, who, victim) if who else ()),
        )
        before = CRITICALS.term("already taken", victim.critical, victim)
        critical = critical.at_least(0, CRITICALS.id).plus(before)
        victim.critical = taken = critical.total
        table.resolve(CRITICALS, "taken", who, victim, critical, critical=taken, location=place)
        check_death(table, victim, who, lethal)


class Wounds(Health):
    """Damage from no weapon meets toughness and armour, but no cover or field, and has no fury."""

    protections = ("armour", "toughness")
    locations = LOCATIONS
    usual_location = "body"
    keys = (BURN_KEY,)

    def locate(self, table: Rpg, roll: int) -> str:
        return percentile.look_up(CHART, roll)

    def hurt(self, table: Rpg, victim: Character, harm: Harm) -> None:
        own = protection.unaided(victim, harm.location, harm.ignore)
        damage = harm.amount.plus(*own).at_least(0, WOUNDS.id)
        _suffer(table, harm.by, victim, _spoken(harm.location), damage)


def _spoken(location: str) -> str:
    return location.replace("-", " ")
