"""Who had the luck, as tables."""

from collections.abc import Iterator, Mapping

from combat_es.model.odds import Swings
from projections.text import Span, TextLine, columns, dim, indented, strong
from projections.views.luck import DieLuck, FighterLuck, LongShot, Luck, Verdict
from projections.wording.chances import long_shot, one_in
from projections.wording.words import counted

LARGEST_LISTED_DIE = 12

TESTS: dict[Verdict, Span] = {
    "too few": dim("too few to tell"),
    "ordinary": Span("within ordinary luck"),
    "high": Span("lucky", "good"),
    "low": Span("unlucky", "bad"),
}
DICE: dict[Verdict, Span] = TESTS | {
    "high": Span("running high", "warn"),
    "low": Span("running low", "warn"),
}


def lines(luck: Luck) -> list[TextLine]:
    if not luck.fighters:
        return ["No dice have been rolled, so there is no luck to tell of."]
    several = len(luck.fights) > 1
    sections: dict[str, list[TextLine]] = {
        "Tests": _tests(luck),
        "Dice": _dice(luck),
        "Times each face came up": _faces(luck),
        "Least likely": columns([_long_shot(shot, several) for shot in luck.least_likely], [0]),
        "Furthest from its odds": [
            [f"{name}: " if several else "", line]
            for name, found in luck.swings.items()
            for line in _swing(found)
        ],
    }
    shown: list[TextLine] = []
    for title, section in sections.items():
        shown += [strong(title), *indented(section), ""] if section else []
    verdicts = {who.tests.verdict for who in luck.fighters if who.tests.taken}
    verdicts |= {die.verdict for who in luck.fighters for die in who.dice}
    notes = []
    if "too few" in verdicts:
        notes.append(dim("A row with no verdict has too few rolls to judge by."))
    if verdicts & {"high", "low"}:
        notes.append(dim("Fair dice stray that far from the expected about one time in 20."))
    return [*shown, *notes] if notes else shown[:-1]


def _said(words: Mapping[Verdict, Span], verdict: Verdict) -> TextLine:
    """In a short fight nearly every row has too few, so that is said once, at the end."""
    return "" if verdict == "too few" else words[verdict]


def _tests(luck: Luck) -> list[TextLine]:
    rows: list[list[TextLine]] = [
        [
            each.name,
            f"{tests.passed} of {tests.taken}",
            f"{tests.expected:.1f}",
            _said(TESTS, tests.verdict),
        ]
        for each in luck.fighters
        if (tests := each.tests).taken
    ]
    return columns([["", dim("passed"), dim("expected"), ""], *rows], (1, 2)) if rows else []


def _dice(luck: Luck) -> list[TextLine]:
    rows = [_die(each, die) for each in luck.fighters for die in each.dice]
    heading = [*map(dim, ("", "die", "rolls", "average", "expected", ""))]
    return columns([heading, *rows], (2, 3, 4)) if rows else []


def _die(fighter: FighterLuck, die: DieLuck) -> list[TextLine]:
    return [
        fighter.name if die is fighter.dice[0] else "",
        f"d{die.sides}",
        str(die.rolls),
        f"{die.average:.1f}",
        f"{die.expected:.1f}",
        _said(DICE, die.verdict),
    ]


def _faces(luck: Luck) -> list[TextLine]:
    """Of the dice that have few enough faces to list."""
    small = [(f, die) for f in luck.fighters for die in f.dice if die.sides <= LARGEST_LISTED_DIE]
    faces = range(1, max((die.sides for _, die in small), default=0) + 1)
    rows: list[list[TextLine]] = [
        [
            fighter.name,
            f"d{die.sides}",
            *(str(die.faces.get(face, "-")) * (face <= die.sides) for face in faces),
        ]
        for fighter, die in small
    ]
    heading: list[TextLine] = ["", dim("die"), *(dim(str(face)) for face in faces)]
    return columns([heading, *rows], range(2, len(heading))) if rows else []


def _long_shot(shot: LongShot, names_fight: bool) -> list[TextLine]:
    fight = f"{shot.fight}, " if names_fight else ""
    return [one_in(shot.chance), dim(f"{fight}step {shot.step}"), f"{shot.who} {long_shot(shot)}"]


def _swing(found: Swings | None) -> Iterator[TextLine]:
    if found is None:
        yield dim("That takes the rule system, which is not installed.")
        return
    if swing := found.furthest:
        way = "better" if swing.actual > swing.expected else "worse"
        yield f"Step {swing.step} went {way} than expected for {swing.who}."
        yield (
            f"{found.health.capitalize()} dealt, less those taken: {swing.actual}, "
            f"where the odds said {swing.expected:.1f}."
        )
    if found.weighed < found.exchanges:
        yield dim(f"Weighed: {found.weighed} of {counted(found.exchanges, 'exchange')}.")
