"""Where everyone is. Only this module writes `ranges`, which keeps them symmetric."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, product
from string import ascii_uppercase

from combat_es.kit import Rule
from combat_es.spelling import folded
from combat_es.systems.w40k_rpg.fighter import FAR, NEAR, Character, Rpg

PLACES = Rule(
    "places",
    "Fighters in one place are nearby or closer. All others are far, long or extreme: "
    "each keeps a band, and the further one counts. A band goes back to far when an enemy "
    "closes on that place, or leaves it with `move-far`.",
    "reading",
)
STARTING = Rule(
    "starting-places",
    "Each side begins in a place of its own, or all in one if they begin nearby "
    "or there is no room to be far away.",
)

NEARER = {"nearby": "close", "close": "point-blank"}


def together(one: Character, other: Character) -> bool:
    return one.ranges[other] in NEAR


def around(table: Rpg, fighter: Character) -> list[Character]:
    """The others who are standing in the fighter's place."""
    return [each for each in table.standing if each is not fighter and together(fighter, each)]


def engaged_with(table: Rpg, fighter: Character) -> list[Character]:
    return [each for each in table.standing if fighter.ranges[each] == "engaged"]


def band_would_show(table: Rpg, fighter: Character, band: str) -> bool:
    """Whether keeping at this band would change his range to anyone in another place."""
    return any(
        _range_between(band, other.band) != fighter.ranges[other]
        for other in table.standing
        if other.place != fighter.place
    )


def _range_between(band: str, other: str) -> str:
    """Of two in different places, the further band counts."""
    return max(band, other, key=FAR.index)


def set_range(one: Character, other: Character, range: str) -> None:
    one.ranges[other] = other.ranges[one] = range
    one.approaches_behind[other] = other.approaches_behind[one] = 0


def firing_range(who: Character, target: Character) -> str:
    """The range for `who`'s shots. It leaves out approaches that help only the target."""
    range = who.ranges[target]
    behind = who.approaches_behind[target]
    return NEAR[NEAR.index(range) + behind] if behind else range


def step_nearer(table: Rpg, who: Character, target: Character) -> None:
    """Improve `who`'s firing range by a step, and the target's too if approaches help both."""
    if who.approaches_behind[target]:
        who.approaches_behind[target] -= 1
        return
    behind = target.approaches_behind[who]
    set_range(who, target, NEARER[who.ranges[target]])
    if table.options.approach_helps == "mover":
        target.approaches_behind[who] = behind + 1


def end_enemy_bands(table: Rpg, fighter: Character) -> None:
    """Return to far the band of each enemy in the fighter's place, who has been caught up with."""
    for other in around(table, fighter):
        if other.is_enemy_of(fighter) and other.band != "far":
            keep_at(table, other, "far")


def go_to(table: Rpg, fighter: Character, place: str | None) -> None:
    """Move a fighter to `place`, or to a new one if it is None, nearby to all who are there."""
    fighter.place, fighter.band = place or _new_place(table.fighters), "far"
    _measure(fighter, table.fighters)


def keep_at(table: Rpg, fighter: Character, band: str) -> None:
    """Set a fighter's band, and update the ranges to those in other places."""
    fighter.band = band
    _measure(fighter, (each for each in table.fighters if each.place != fighter.place))


def _measure(fighter: Character, others: Iterable[Character]) -> None:
    place, band = fighter.place, fighter.band
    for other in others:
        if other is not fighter:
            apart = "nearby" if other.place == place else _range_between(band, other.band)
            set_range(fighter, other, apart)


def _new_place(fighters: Sequence[Character]) -> str:
    """The first unused name for a place, from A, B ... Z, AA, AB."""
    taken = {name.upper() for each in fighters for name in (each.place, each.home) if name}
    names = ("".join(name) for size in count(1) for name in product(ascii_uppercase, repeat=size))
    return next(name for name in names if name not in taken)


# Positions given by `add` and `set`


def place_newcomers(table: Rpg, newcomers: Sequence[Character]) -> None:
    """Put each newcomer where their side began, unless the `add` line gives a place or ranges."""
    arriving = set(newcomers)
    placed = [each for each in table.fighters if each not in arriving]
    for fighter in newcomers:
        given = _given_ranges(table, fighter, table.draft.field_names(fighter.id))
        fighter.place = fighter.home = _known(fighter.place, placed) or _home(
            table, fighter, placed
        )
        _measure(fighter, placed)
        placed.append(fighter)
        _fit(table, fighter, given, placed)
    table.resolve(STARTING)


def _home(table: Rpg, fighter: Character, placed: Sequence[Character]) -> str:
    friend = next((each for each in placed if not each.is_enemy_of(fighter)), None)
    if friend is None and placed and (table.options.apart == "nearby" or not table.options.far):
        friend = placed[0]
    return str(friend.home) if friend else _new_place(placed)


def _known(place: str | None, fighters: Iterable[Character]) -> str | None:
    """A place's name, spelled as those who are there have it."""
    if place is None:
        return None
    names = {name for each in fighters for name in (each.place, each.home) if name}
    return min((name for name in names if folded(name) == folded(place)), default=place)


def follow_set(table: Rpg, fighter: Character, fields: Sequence[str]) -> None:
    """After a `set` of his place, band or ranges, make the rest agree."""
    given, everyone = _given_ranges(table, fighter, fields), table.fighters
    if "place" in fields:
        others = [each for each in everyone if each is not fighter]
        fighter.place = _known(fighter.place, others) or _new_place(others)
        if fighter.place != table.draft.state.get(fighter.id, "place"):
            _measure(fighter, others)
    if "band" in fields:
        keep_at(table, fighter, fighter.band)
    _fit(table, fighter, given, everyone)
    table.resolve(PLACES)


def _given_ranges(table: Rpg, fighter: Character, fields: Iterable[str]) -> dict[Character, str]:
    ids = (field.removeprefix("ranges.") for field in fields if field.startswith("ranges."))
    others = [table.fighter(who) for who in ids]
    if fighter in others:
        raise PLACES.refuses(f"{fighter} has no range to {fighter}.", "Name another fighter.")
    return {other: fighter.ranges[other] for other in others}


def _fit(
    table: Rpg, fighter: Character, given: Mapping[Character, str], everyone: Sequence[Character]
) -> None:
    """Make the given ranges true. Only `fighter` changes place, but others may change band."""
    near = {other: range for other, range in given.items() if range in NEAR}
    far = {other: range for other, range in given.items() if range in FAR}
    places, avoided = {other.place for other in near}, {other.place for other in far}
    if len(places) > 1 or places & avoided:
        raise PLACES.refuses(
            f"No place gives {fighter} all those ranges.",
            "Those in one place are nearby or closer. Move the others first, with `set` place=.",
        )
    if fighter.place in avoided or places - {fighter.place}:
        fighter.place = places.pop() if places else _new_place(everyone)
        _measure(fighter, everyone)
    for other, range in near.items():
        set_range(fighter, other, range)
    if far:
        _fit_bands(fighter, far)
        for each in (fighter, *far):
            _measure(each, (other for other in everyone if other.place != each.place))


def _fit_bands(fighter: Character, far: Mapping[Character, str]) -> None:
    def apart(other: Character) -> str:
        return _range_between(fighter.band, other.band)

    least = min(far.values(), key=FAR.index)
    is_too_near = any(FAR.index(apart(other)) < FAR.index(least) for other in far)
    if is_too_near or FAR.index(fighter.band) > FAR.index(least):
        fighter.band = least
    for other, range in far.items():
        if apart(other) != range:
            other.band = range
