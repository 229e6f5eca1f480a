"""What hits do: rolls to wound, saves and damage."""

from combat_es.kit import Dice, Key, Rule, Sum, Target, Term, stage
from combat_es.kit.bounds import bounds
from combat_es.kit.gathering import negated
from combat_es.kit.wounds import wounds_lost
from combat_es.systems.w40k2 import sums
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.morale import note_casualty
from combat_es.systems.w40k2.qualities import ALWAYS_WOUNDS
from combat_es.systems.w40k2.weapons import Blow, choose_blow

TO_WOUND = Rule(
    "to-wound",
    "Each hit wounds on a d6, by Toughness less Strength: 2+ at -2 or less, 3+ at -1, 4+ at 0, "
    "5+ at +1, and 6 at +2 or +3. Beyond that it cannot wound.",
    "unchecked",
)
SAVES = Rule(
    "save", "Each wound may be saved. The save modifier comes off the d6, or off the 2d6 total."
)
FIELDS = Rule(
    "field-save", "A field saves on a d6 against each wound, unmodified, before armour.", "base"
)
WOUNDS = Rule(
    "damage",
    "An unsaved wound costs the weapon's damage, or 1 if the model used its own Strength. "
    "Any excess is lost.",
    "reading",
    hurts=("lost",),
)
DEATH = Rule(
    "death", "A model with no wounds left is out, and no more dice need be rolled.", "reading"
)

WOUND = Key("wound", "wounding", sides=6)
FIELD = Key("field", "the field's save", sides=6)
SAVE = Key("save", "the armour save", sides=6)
DAMAGE = Key("damage", "damage")


@stage
def strike(table: W40k, winner: Model, loser: Model, hits: int) -> None:
    inflict(table, winner, loser, choose_blow(table, winner, loser), hits)


@stage
def inflict(table: W40k, winner: Model, loser: Model, blow: Blow, hits: int) -> None:
    """Roll to wound, to save and for damage, for hits of either kind."""
    with table.stopping_once(lambda: loser.out):
        if wounds := _past_field(table, loser, winner, _wound(table, winner, loser, blow, hits)):
            _save_or_suffer(table, winner, loser, blow, wounds)


@stage
def inflict_on_several(
    table: W40k, firer: Model, alike: tuple[Model, ...], blow: Blow, hits: int
) -> None:
    """Roll like models' hits together. They have one wound each, no field and no 2d6 save."""
    first = alike[0]
    unsaved = wounds = _wound(table, firer, first, blow, hits)
    if wounds and (needed := _save_needed(table, firer, first, blow)):
        unsaved = table.failures(first, SAVE, Dice(wounds, 6), needed)
        table.resolve(SAVES, "some", first, firer, saves=wounds - unsaved, wounds=wounds)
    for casualty in alike[:unsaved]:
        with table.scope("" if casualty is first else casualty.id):
            _suffer(table, firer, casualty, blow, 1)


def _past_field(table: W40k, loser: Model, winner: Model, wounds: int) -> int:
    if not wounds or loser.field is None:
        return wounds
    own = FIELDS.term("field", loser.field.needed, loser)
    needed = Sum.of("to save", own, *negated(table.one_offs(loser, FIELD)))
    failed = table.failures(loser, FIELD, Dice(wounds, 6), needed)
    outcome = "failed" if failed == wounds else "partly" if failed else "made"
    table.resolve(FIELDS, outcome, loser, winner, saves=wounds - failed, wounds=wounds)
    return failed


def _wound(table: W40k, winner: Model, loser: Model, blow: Blow, hits: int) -> int:
    def of_both(label: str, value: int, note: str) -> Term:
        return Term(label, value, TO_WOUND.id, winner.id, note, other=loser.id)

    if blow.always_wounds:
        table.resolve(ALWAYS_WOUNDS.rule, "wounds", winner, loser, wounds=hits)
        return hits
    pairing = f"{blow.strength.label} {blow.strength.value} against T {loser.t}"
    if (least := blow.wounds_on(table, loser)) is None:
        gap = of_both("T less S", loser.t - blow.strength.value, pairing)
        table.resolve(TO_WOUND, "cannot", winner, loser, Sum.of("T less S", gap))
        return 0
    charted = of_both(pairing, least, "from the chart")
    needed = table.gather(sums.TO_WOUND, winner, loser, charted)
    wounds = table.successes(winner, WOUND, Dice(hits, 6), needed)
    outcome = "volley" if blow.is_volley else "wounds" if wounds else "none"
    table.resolve(TO_WOUND, outcome, winner, loser, wounds=wounds)
    return wounds


def _save_needed(table: W40k, winner: Model, loser: Model, blow: Blow) -> Sum | None:
    """The roll that would save a wound, or None if there is none."""
    if (save := blow.save_of(loser)) is None:
        return None
    armour = SAVES.term("armour", save.needed, loser)
    needed = table.gather(sums.SAVE, loser, winner, armour, blow.piercing)
    if needed.total > 6 * save.dice:
        table.resolve(SAVES, "pierced", loser, winner, Sum("it would need", needed.terms))
        return None
    return needed


@stage
def _save_or_suffer(table: W40k, winner: Model, loser: Model, blow: Blow, wounds: int) -> None:
    save, needed = blow.save_of(loser), _save_needed(table, winner, loser, blow)
    if not (save and needed):
        _suffer(table, winner, loser, blow, wounds)
    elif save.dice == 1:
        failed = table.failures(loser, SAVE, Dice(wounds, 6), needed)
        outcome = "failed" if failed else "made"
        table.resolve(SAVES, outcome, loser, winner, saves=failed or wounds)
        _suffer(table, winner, loser, blow, failed)
    else:
        table.fold(_save_on_two_dice, range(1, wounds + 1), None, winner, loser, blow, needed)


def _save_on_two_dice(
    table: W40k, _: None, wound: int, winner: Model, loser: Model, blow: Blow, needed: Sum
) -> None:
    """Roll one wound's 2d6 save and its damage. Such saves are rolled one wound at a time."""
    if loser.out:
        return
    with table.scope(f"wound {wound}" if wound > 1 else ""):
        is_saved = table.test(loser, SAVE, Dice(2, 6), Target(needed, over=True))
        table.resolve(SAVES, "made" if is_saved else "failed", loser, winner, saves=1)
        _suffer(table, winner, loser, blow, 0 if is_saved else 1)


@stage
def _suffer(table: W40k, winner: Model, loser: Model, blow: Blow, unsaved: int) -> None:
    # The first wound usually settles them all, and then the odds need no fold.
    if unsaved and not _take_damage(table, False, 1, winner, loser, blow, unsaved):
        table.fold(_take_damage, range(2, unsaved + 1), False, winner, loser, blow, unsaved)


def _take_damage(
    table: W40k, is_over: bool, wound: int, winner: Model, loser: Model, blow: Blow, unsaved: int
) -> bool:
    """Roll one wound's damage, or settle all that are left if no die can matter."""
    if is_over:
        return True
    (least, most), left = bounds(blow.damage), unsaved - wound + 1
    added = table.modifiers(sums.DAMAGE, winner, loser)
    if not added and (least == most or least * left >= loser.wounds):
        label = f"{left} unsaved, at {least}{'' if least == most else ' or more'} each"
        damage = Sum.of("damage", WOUNDS.term(label, least * left, winner))
        _lose(table, winner, loser, blow, damage)
        return True
    with table.scope(f"wound {wound}" if wound > 1 else ""):
        rolled = table.total(winner, DAMAGE, blow.damage, WOUNDS)
    _lose(table, winner, loser, blow, Sum.of("damage", *rolled, *added))
    return loser.out


def _lose(table: W40k, winner: Model, loser: Model, blow: Blow, damage: Sum) -> None:
    damage = damage.at_least(0, WOUNDS.id)
    lost = min(damage.total, loser.wounds)
    loser.wounds -= lost
    working = wounds_lost(WOUNDS, damage, lost, winner, loser)
    credited = None if blow.is_volley else winner
    table.resolve(WOUNDS, "lost" if lost else "none", credited, loser, *working, lost=lost)
    if not loser.wounds:
        loser.out, loser.breaking_off = True, False
        table.resolve(DEATH, "killed", credited, loser)
        note_casualty(table, loser)
