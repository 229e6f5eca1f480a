"""The damage of one hit before any protection: its dice, and righteous fury."""

from collections.abc import Callable
from typing import NamedTuple

from combat_es.kit import D10, Dice, Expression, Faces, Key, Rule, Sum, Term, stage
from combat_es.kit.dice import ExpressionPart, expression
from combat_es.kit.rolling import part_terms
from combat_es.systems.w40k_rpg import sums
from combat_es.systems.w40k_rpg.checks import bonus, passes
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.weapons import DAMAGE_DICE, Attack, Use, effects

WOUNDS = Rule(
    "damage",
    "A hit costs its dice, less the Toughness Bonus and the armour that penetration leaves. "
    "A blow in melee adds the Strength Bonus.",
    "base",
    hits=("wounds", "beyond", "none", "harmless"),
    hurts=("wounds", "beyond"),
)
RIGHTEOUS = Rule(
    "fury",
    "On a natural 10 for damage, the first edition tests the attack again, and a pass adds a d10. "
    "In only-war a hit that hurts gains a critical effect, on a d5, and any other costs 1 wound.",
    "base",
)
MORE_FURY = Rule("further-fury", "A 10 on a fury die adds another, with no new test.", "reading")
UNARMED = Rule(
    "unarmed", "A blow with=unarmed is d5-3 plus the Strength Bonus, against double armour.", "base"
)

FURY = Key("fury", "Righteous Fury")

Layer = tuple[Term, ...]


class Throw(NamedTuple):
    """A handful of damage dice: the total of those kept, and what each quality changed it by."""

    total: int
    changes: tuple[int, ...]
    has_fury: bool
    jams: bool


def weapon_damage(table: Rpg, attack: Attack, victim: Character) -> tuple[Expression, Layer]:
    """The weapon's dice, and all that is added to them."""
    who = attack.who
    if attack.is_melee and who.is_unarmed:
        dice, rule = expression("d5-3"), UNARMED
    else:
        dice, rule = who.melee_damage if attack.is_melee else who.damage, WOUNDS
    adds_sb = attack.is_melee and not any(part.field == "sb" for part in dice.parts)
    return dice, (
        rule.term(who.wielded or "weapon", dice.bonus, who),
        *([_strength(who)] if adds_sb else []),
        *table.modifiers(sums.DAMAGE, who, victim, attack.tags),
    )


def _strength(who: Character) -> Term:
    return bonus(WOUNDS, "SB", who.s, who) if who.sb is None else WOUNDS.term("SB", who.sb, who)


@stage
def force(
    table: Rpg, attack: Attack, dice: Expression, added: Layer, to_hit: Sum
) -> tuple[Sum, bool]:
    """The damage before any protection, and whether it brings the fury of only-war."""
    rolled, has_fury = _roll(table, attack, dice)
    is_only_war_fury = has_fury and table.options.edition == "only-war"
    further = _further_dice(table, attack.who, to_hit) if has_fury and not is_only_war_fury else ()
    return Sum.of("damage", *rolled.terms, *further, *added), is_only_war_fury


@stage
def _roll(table: Rpg, attack: Attack, dice: Expression) -> tuple[Sum, bool]:
    """The dice, and whether a d10 among them gives fury."""
    who, done = attack.who, effects(table, attack)
    spare = next((use for use, does in done if does.spare_dice), None)
    terms: list[Term] = []
    has_fury = False
    for part in dice.parts:
        if part.dice and part.times > 0 and (part.dice.sides == 10 or (done and part.is_plain)):
            _check_plain(part)
            thrown, gives_fury = _throw(table, attack, part.dice, spare, None)
            terms, has_fury, spare = terms + thrown, has_fury or gives_fury, None
        else:
            terms += part_terms(table, who, DAMAGE_DICE, part, WOUNDS)
    for use, does in done:
        if count := does.extra_d10s and does.extra_d10s(use):
            thrown, gives_fury = _throw(table, attack, Dice(count, 10), None, use)
            terms, has_fury = terms + thrown, has_fury or (gives_fury and not use.is_later)
    return Sum("dice", tuple(terms)), has_fury


def _check_plain(part: ExpressionPart) -> None:
    if not part.is_plain:
        raise WOUNDS.refuses(
            f"Righteous Fury has no rule for {part.label}.",
            "`set` damage in plain d10s. For a die that is dropped, give qualities=tearing.",
        )


def _throw(
    table: Rpg, attack: Attack, dice: Dice, spare: Use | None, added_by: Use | None
) -> tuple[list[Term], bool]:
    """Roll one handful, with any `spare` dice. Returns its terms, and whether it gives fury."""
    who, done = attack.who, effects(table, attack)
    refacing = [(use, does.face) for use, does in done if does.face]
    fury_on = min((does.fury_on(use) for use, does in done if does.fury_on), default=10)
    jamming = next((use for use, does in done if does.jams_on_die and not attack.is_melee), None)
    jams_on = jamming.quality.does.jams_on_die if jamming else 0

    def read(faces: Faces) -> Throw:
        kept = sorted(faces)[-dice.count :]
        changes = tuple(_change(use, face, kept) for use, face in refacing)
        return Throw(sum(kept), changes, dice.sides == 10 and kept[-1] >= fury_on, jams_on in kept)

    rolled = Dice(dice.count + spare.quality.does.spare_dice, dice.sides) if spare else dice
    throw = table.roll(who, DAMAGE_DICE, rolled, read)
    if jamming and throw.jams:
        who.jammed = True
        table.resolve(jamming.quality.rule, "jammed", who)
    if cause := spare or added_by:
        label = f"best {dice.count} of {rolled}" if spare else f"{cause.quality} {dice}"
        die = cause.quality.rule.die(DAMAGE_DICE, label, throw.total, who)
    else:
        die = WOUNDS.die(DAMAGE_DICE, dice, throw.total, who)
    changes = (use.term(by) for (use, _), by in zip(refacing, throw.changes, strict=True))
    return [die, *changes], throw.has_fury


def _change(use: Use, face: Callable[[Use, int], int], kept: list[int]) -> int:
    return sum(face(use, each) - each for each in kept)


@stage
def _further_dice(table: Rpg, who: Character, to_hit: Sum) -> Layer:
    """The extra damage dice of righteous fury in the first edition, if it is confirmed."""
    confirmed = passes(table, who, FURY, to_hit.plus(*table.one_offs(who, FURY)))
    table.resolve(RIGHTEOUS, "confirmed" if confirmed else "failed", who)
    dice: list[Term] = []
    if confirmed:
        for _ in table.endless():
            with table.scope("Righteous Fury"):
                face = table.roll(who, DAMAGE_DICE, D10, sum)
            rule = MORE_FURY if dice else RIGHTEOUS
            dice.append(rule.die(DAMAGE_DICE, "fury d10", face, who))
            if face < 10:
                break
    return tuple(dice)
