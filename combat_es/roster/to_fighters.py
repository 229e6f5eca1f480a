"""Turns a parsed roster into named fighters, or refuses it with all its problems."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from combat_es import limits
from combat_es.errors import Refused, listed
from combat_es.kit.kinds import FLAG, NAME, Number
from combat_es.language.names import numbered
from combat_es.model.data import Value
from combat_es.model.state import State
from combat_es.roster.cells import ParsedRoster, Record, RosterCell
from combat_es.roster.headers import Headers
from combat_es.roster.problems import gathered, refuse_if_any
from combat_es.roster.profiles import ProfileReader
from combat_es.spelling import folded

_NOT_FIELDS = ("name", "count", "secret")


class Roster(Struct, frozen=True):
    """The fighters to add, each a name with stored fields. `secret` names the hidden ones."""

    fighters: list[tuple[str, dict[str, Value]]]
    secret: list[str]
    warnings: list[str]


def build_roster(headers: Headers, state: State, parsed: ParsedRoster) -> Roster:
    """Check each record, and make one fighter of it, or as many as its `count`."""
    if not parsed.records and not parsed.problems:
        raise Refused("It lists no fighters.", "Give each a row below the header, or a table.")
    _check_room(len(parsed.records))
    roster, reader = Roster([], [], list(parsed.warnings)), ProfileReader(headers, state)
    problems = reader.problems
    problems.extend(parsed.problems)
    taken = {folded(name): "in the fight" for name in state.names.values()}
    for record in parsed.records:
        problems.extend(record.problems)
        cells = reader.filled(record.cells)
        given = reader.once(cell for cell in cells if cell.field in _NOT_FIELDS)
        fields = reader.fields([c for c in cells if c.field not in _NOT_FIELDS], record.where)
        names = _names(record, given, taken, problems)
        # A count of 1 keeps the plain name, and its own side.
        if len(names) > 1:
            fields.setdefault("side", str(NAME.parse(given["name"].text)))
        taken |= {folded(name): f"at {record.where}" for name in names}
        _check_room(len(taken))
        roster.fighters.extend((name, dict(fields)) for name in names)
        if secret := given.get("secret"):
            with gathered(problems, secret.where):
                roster.secret.extend(names if FLAG.read("secret", secret.text) else ())
    refuse_if_any(problems)
    roster.warnings.extend(_unknown_warnings(headers, parsed.records))
    roster.warnings.extend(_merged(reader.notes))
    return roster


def _check_room(fighters: int) -> None:
    if fighters > limits.FIGHTERS:
        raise Refused(
            f"That is too many fighters in a fight: the limit is {limits.FIGHTERS}.",
            "Pick those that you need by name.",
            code="roster-too-large",
        )


def _names(
    record: Record,
    given: Mapping[str, RosterCell],
    taken: Mapping[str, str],
    problems: list[Refused],
) -> list[str]:
    """The names of a record's fighters. There are none if the name has a problem."""
    many = 1
    if count := given.get("count"):
        with gathered(problems, count.where):
            many = int(Number(1, limits.FIGHTERS).read("count", count.text))
    where = next((cell.where for cell in record.cells if cell.field == "name"), record.where)
    with gathered(problems, where):
        if "name" not in given:
            raise Refused("This fighter has no name.", "Give one, or delete the fighter.")
        name = str(NAME.read("The name", given["name"].text))
        names = numbered(name, many, {each: each for each in taken}) if many > 1 else [name]
        if record.may_repeat and folded(names[0]) in taken:
            others = (f"{name} {number}" for number in range(2, len(taken) + 3))
            names = [next(each for each in others if folded(each) not in taken)]
        for each in names:
            if first_seen := taken.get(folded(each)):
                raise Refused(
                    f"There is already a fighter called {each}, {first_seen}.",
                    "Choose another name, or give several alike a count.",
                )
        return names
    return []


def _unknown_warnings(headers: Headers, records: Sequence[Record]) -> Iterator[str]:
    """One warning for all that the system has no field for, and one for each likely slip."""
    others: list[str] = []
    for key in dict.fromkeys(key for record in records for key in record.unknown):
        if (
            len(others) < limits.FIGHTERS
            and not headers.loosely(key)
            and (guess := headers.guess(key))
        ):
            system = headers.system.name
            yield f'"{key}" is not a field of {system}, and was left out. Did you mean {guess}?'
        else:
            others.append(f'"{key}"')
    if others:
        yield f"Left out, for want of a field in {headers.system.name}: {listed(others, 'and')}."


def _merged(notes: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Each note once, at the first place that it concerns."""
    places: defaultdict[str, list[str]] = defaultdict(list)
    for where, note in notes:
        places[note].append(where)
    for note, (first, *others) in places.items():
        yield f"{first}{f' and {len(others)} more' if others else ''}: {note}"
