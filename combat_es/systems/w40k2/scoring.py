"""Rolling the attack dice, and making a score of them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from combat_es.kit import Dice, Faces, Key, Rule, Sum, Term, stage
from combat_es.systems.w40k2.model import Model, W40k
from combat_es.systems.w40k2.parrying import parry

ATTACK_DICE = Rule(
    "attack-dice", "A model rolls a d6 for each Attack, and one more for a second weapon."
)
SCORE = Rule("score", "A model's score is its WS, plus its best die, plus any modifiers.")
CRITICALS = Rule("criticals", "Each 6 after the first adds 1 to the score.")
FUMBLES = Rule("fumbles", "Each 1 adds 1 to the opponent's score.")
AFTER_REROLLS = Rule(
    "after-rerolls", "Fumbles and criticals are counted once the parries are over.", "base"
)

DICE = Key("dice", "attack dice", sides=6)


class Contender(NamedTuple):
    """A model as it goes into a fight. `parried` is how many of its dice may be rerolled."""

    model: Model
    dice: Sum
    parried: int
    skill_and_modifiers: tuple[Term, ...]


class Hand(NamedTuple):
    """The parts of a roll of attack dice that count towards the score."""

    best: int
    criticals: int
    fumbles: int


Read = TypeVar("Read", Hand, Faces)
"""A reading of the attack dice. Each kind begins with the best die."""


def _hand(faces: Faces) -> Hand:
    return Hand(max(faces), max(0, faces.count(6) - 1), faces.count(1))


def _in_order(faces: Faces) -> Faces:
    return tuple(sorted(faces, reverse=True))


@stage
def scores(table: W40k, first: Contender, second: Contender) -> tuple[int, int]:
    one, other = _hands(table, first, second)
    return _score(table, first, one, other), _score(table, second, other, one)


def _hands(table: W40k, first: Contender, second: Contender) -> tuple[Hand, Hand]:
    """Both roll before any parry. Parries cancel out, so only one of the two can be parried."""
    if first.parried:
        return _hands_with_first_parried(table, first, second)
    one = _roll(table, first, _hand)
    if second.parried:
        return one, _roll_and_be_parried(table, second, first.model)
    return one, _roll(table, second, _hand)


@stage
def _hands_with_first_parried(
    table: W40k, first: Contender, second: Contender
) -> tuple[Hand, Hand]:
    faces = _roll(table, first, _in_order)
    other = _roll(table, second, _hand)
    return _after_parries(table, first, second.model, faces), other


@stage
def _roll_and_be_parried(table: W40k, contender: Contender, parrier: Model) -> Hand:
    return _after_parries(table, contender, parrier, _roll(table, contender, _in_order))


@stage
def _after_parries(table: W40k, contender: Contender, parrier: Model, faces: Faces) -> Hand:
    return _hand(parry(table, parrier, contender.model, faces, contender.parried))


def _roll(table: W40k, contender: Contender, read: Callable[[Faces], Read]) -> Read:
    model, dice = contender.model, Dice(contender.dice.total, 6)
    reading = table.roll(model, DICE, dice, read)
    if dice.count == 1:
        table.resolve(ATTACK_DICE, "one", model, face=reading[0])
    else:
        working = [contender.dice] if len(contender.dice.terms) > 1 else []
        table.resolve(ATTACK_DICE, "several", model, None, *working, dice=dice.count)
    return reading


def _score(table: W40k, contender: Contender, own: Hand, opposing: Hand) -> int:
    model = contender.model
    skill, *modifiers = contender.skill_and_modifiers
    score = Sum.of(
        "score",
        skill,
        SCORE.die(DICE, "best die", own.best, model),
        CRITICALS.when(own.criticals, "criticals", own.criticals),
        _fumbles(table, own, opposing),
        *modifiers,
    )
    model.score = total = score.total
    table.resolve(SCORE, "made", model, None, score, score=total)
    return total


def _fumbles(table: W40k, own: Hand, opposing: Hand) -> Term | None:
    if not own.fumbles and not opposing.fumbles:
        return None
    if table.options.fumbles == "add":
        return FUMBLES.term("opponent's fumbles", opposing.fumbles)
    return FUMBLES.term("fumbles", -own.fumbles)
