"""Reading `KEY.mod=`, `FIGHTER.mod=` and `FIGHTER.KEY.mod=`: modifiers for one exchange."""

from collections.abc import Mapping

from combat_es.errors import Refused
from combat_es.kit.kinds import NUMBER
from combat_es.kit.rule import Key
from combat_es.language.answers import Nameable
from combat_es.language.words import Pair
from combat_es.model.modifiers import OneOff
from combat_es.spelling import unknown


def is_one_off(pair: Pair) -> bool:
    return "." in pair.name and pair.key.endswith(".mod")


def one_offs(keys: Mapping[str, Key], cast: Nameable, pair: Pair) -> list[OneOff]:
    """What one pair gives: a modifier for each fighter whom it names, or one for anybody."""
    value, stem = int(NUMBER.read(pair.key, pair.value)), pair.name[: -len(".mod")]
    owner, _, last = stem.rpartition(".")
    key = keys.get(Pair(last, "").key)
    if key and (key.choices or key.names_fighter):
        raise Refused(f"{key.name} is a choice, and only a roll takes a mod.")
    if key and not owner:
        return [OneOff(value, key.name)]
    try:
        owners = cast.owners(owner if key else stem)
    except Refused as refusal:
        if not refusal.message.startswith("Unknown"):
            raise
        rolls = [name for name, each in keys.items() if not (each.choices or each.names_fighter)]
        raise unknown("roll or fighter", stem, [*rolls, *cast.names.values()]) from None
    return [OneOff(value, key.name if key else "", who) for who in owners]


def merged(old: tuple[OneOff, ...], new: list[OneOff]) -> tuple[OneOff, ...]:
    """The old with the new, which take the place of any for the same roll. A 0 is dropped."""
    latest = {(each.key, each.who): each for each in (*old, *new)}
    return tuple(each for each in latest.values() if each.value)
