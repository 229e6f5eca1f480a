"""Rolling a dice expression at a table, as terms that `why` can show."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from combat_es.kit.dice import COMPARISONS, D6, Dice, Expression, ExpressionPart, Faces
from combat_es.kit.fields import MissingField
from combat_es.kit.fighter import Fighter
from combat_es.kit.rule import Key, Rule
from combat_es.model.arithmetic import Term
from combat_es.model.data import Value, spelled

if TYPE_CHECKING:
    from combat_es.kit.table import Table

_PERCENTILE_PROFILE = {"s", "t", "ag"}
"""A system with these fields takes SB and TB to be the tens of S and T."""


@dataclass(frozen=True)
class _Score:
    """What a pool comes to. Equal totals compare equal, so that the odds merge them."""

    total: int
    note: str = field(default="", compare=False)


def total(
    table: "Table[Any, Any]", who: Fighter | None, key: Key, dice: Expression, rule: Rule
) -> list[Term]:
    """Roll an expression from left to right, and return the terms that add up to it."""
    # A field that is missing is reported before any die is asked for.
    for part in dice.parts:
        if part.field:
            list(_field_terms(who, part, rule))
    terms = [term for part in dice.parts for term in part_terms(table, who, key, part, rule)]
    if dice.bonus or not terms:
        terms.append(rule.term("bonus" if terms else "fixed", dice.bonus, who))
    return terms


def part_terms(
    table: "Table[Any, Any]", who: Fighter | None, key: Key, part: ExpressionPart, rule: Rule
) -> list[Term]:
    """Roll one part of an expression, and return its terms."""
    if part.dice is None:
        return list(_field_terms(who, part, rule))
    terms = []
    for score in _scores(table, who, key, part, part.dice):
        note = score.note
        if abs(part.times) != 1:
            note = "; ".join(filter(None, (note, f"{score.total} times {abs(part.times)}")))
        value, owner = part.times * score.total, who.id if who else None
        terms.append(Term(part.label, value, rule.id, owner, note, key.name))
    return terms


def _scores(
    table: "Table[Any, Any]", who: Fighter | None, key: Key, part: ExpressionPart, dice: Dice
) -> Iterator[_Score]:
    match part.notation:
        case "":
            yield _Score(table.roll(who, key, dice, sum))
        case "d66":
            for _ in range(dice.count):
                yield _Score(10 * table.roll(who, key, D6, sum) + table.roll(who, key, D6, sum))
        case "!":
            for throw in table.endless():
                rolled, again = table.roll(who, key, dice, partial(_with_highest, dice.sides))
                yield _Score(rolled, f"rolled again for a {dice.sides}" if throw > 1 else "")
                if not again:
                    return
                dice = Dice(again, dice.sides)
        case "dF":
            rolled = table.roll(who, key, dice, sum)
            yield _Score(rolled - 2 * dice.count, "1 is minus, 2 is blank and 3 is plus")
        case reading if reading in COMPARISONS:
            yield _Score(table.roll(who, key, dice, partial(_successes, part)))
        case _:
            yield table.roll(who, key, dice, partial(_kept, part))


def _with_highest(sides: int, faces: Faces) -> tuple[int, int]:
    return sum(faces), faces.count(sides)


def _successes(part: ExpressionPart, faces: Faces) -> int:
    return sum(COMPARISONS[part.notation](face, part.number) for face in faces)


def _kept(part: ExpressionPart, faces: Faces) -> _Score:
    ordered = sorted(faces, reverse=part.notation in ("kh", "dl"))
    dropped = ",".join(map(str, ordered[part.kept :]))
    return _Score(sum(ordered[: part.kept]), dropped and f"dropped {dropped}")


def _field_terms(who: Fighter | None, part: ExpressionPart, rule: Rule) -> Iterator[Term]:
    """`str-mod` is one field if the fighter has it, and otherwise `str` less `mod`."""
    if who is None:
        raise rule.refuses(
            f"Whose {part.field} is it?", "Name the fighter first, as in: roll Ann 1d20+dex"
        )
    names = part.field.split("-")
    if _value(who, part.field) is not None or any(_value(who, name) is None for name in names):
        names = [part.field]
    for place, name in enumerate(names):
        if (value := _value(who, name)) is None:
            if _is_declared(who, name) or not _declared(who) - _declared(Fighter):
                raise MissingField(who, name, "named in the dice")
            raise rule.refuses(
                f"The dice name {name}, which is not a field.", "Name one of the fighter's fields."
            )
        if isinstance(value, bool | str):
            raise rule.refuses(f"{who}'s {name} is {spelled(value)}, which is not a number.")
        # A multiplier binds to the last name, and a sign to the first.
        sign = 1 if part.times > 0 and not place else -1
        times = abs(part.times) if place == len(names) - 1 else 1
        yield rule.term(name if times == 1 else f"{name}*{times}", sign * times * value, who)


def _declared(fighter: Fighter | type[Fighter]) -> set[str]:
    return {member.name for each in fighter.declared() for member in each.members()}


def _is_declared(who: Fighter, name: str) -> bool:
    return name in _declared(who) or (
        name in ("sb", "tb") and _declared(who) >= _PERCENTILE_PROFILE
    )


def _value(who: Fighter, name: str) -> Value | None:
    declared = next((each for each in who.declared() if each.name == name), None)
    stored = who.draft.get(who.id, who.stored_name(declared) if declared else name)
    if stored is None and name in ("sb", "tb") and _declared(who) >= _PERCENTILE_PROFILE:
        return int(getattr(who, name[0])) // 10
    return declared.default if stored is None and declared else stored
