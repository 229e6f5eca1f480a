"""Walking a newcomer into a first fight. Each line is shown, so that the next needs no walk."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from prompt_toolkit import prompt
from prompt_toolkit.completion import WordCompleter

from cli import output
from cli.prompt.session import Session
from combat_es import Refused
from combat_es.spelling import find, folded, quote
from projections.reference import Subject
from projections.reference.lookup import usable_systems
from projections.text import TextLine, columns, dim, indented, printable, strong
from projections.wording.phrases import pairs

T = TypeVar("T")

OWN = "own"
WIDEST_PROFILE = 62
LARGEST_BAND = 100


class _Impatient(Exception):
    """A line or a command was typed by someone who needs no walk."""


def welcome(session: Session) -> None:
    """Ctrl-C leaves the walk for the prompt."""
    with suppress(KeyboardInterrupt, _Impatient):
        output.say(strong("There is no fight here yet, so let us start one."), "")
        system = _choose_system(session)
        taken = {folded(each.name) for each in session.log.fights()}
        usual = "First fight" if not taken else f"Fight {len(taken) + 1}"
        while session.fight is None:
            name = _ask("What is the fight called?", usual, str)
            settings = pairs({"rules": system.book.name} | system.book.guided_options)
            _record(session, f"fight {quote(name, always=True)} {settings}")
        if system.ready_made and _add_ready_made(session, system):
            _offer_start(session, system)
        else:
            output.say_all(_how_to_add(system))


def _ask(question: str, usual: str, read: Callable[[str], T], words: Iterable[str] = ()) -> T:
    completer = WordCompleter(list(words), ignore_case=True, pattern=re.compile(r"[^\s,]+"))
    message = printable(f"{question} [{usual}] " if usual else f"{question} ")
    while True:
        typed = prompt(message, completer=completer, reserve_space_for_menu=4).strip()
        try:
            return read(typed or usual)
        except Refused as refusal:
            output.refuse(refusal)


def _record(session: Session, line: str) -> bool:
    output.say(dim(f"> {line}"))
    return session.take(line)


def _choose_system(session: Session) -> Subject:
    systems = usable_systems()
    rows: list[list[TextLine]] = [
        [str(n), each.book.name, dim(each.book.title)] for n, each in enumerate(systems, 1)
    ]
    output.say(*indented(columns(rows)), "")

    def read(typed: str) -> Subject:
        if folded(typed).partition(" ")[0] in {"fight", "combat", *session.commands}:
            session.take(typed)
            if session.fight or session.has_left:
                raise _Impatient
            return _ask("Which rule system?", "", read, names)
        if typed.isdigit() or not typed:
            return systems[_number(typed, len(systems)) - 1]
        return systems[names.index(find(typed, {name: name for name in names}, "rule system"))]

    names = [each.book.name for each in systems]
    return _ask("Which rule system?", "", read, names)


def _add_ready_made(session: Session, system: Subject) -> bool:
    """Say whether any were wanted."""
    kinds = list(system.ready_made)
    rows: list[list[TextLine]] = [
        [
            kind,
            dim(
                fields
                if len(fields) <= WIDEST_PROFILE
                else f"{fields[:WIDEST_PROFILE].rpartition(' ')[0]} ..."
            ),
        ]
        for kind, fields in system.ready_made.items()
    ]
    output.say("", "These fighters are ready-made:", *indented(columns(rows)))
    output.say(
        f"Name some, as in `{kinds[0]}, 3 {kinds[-1]}`, or type `{OWN}` to add your own.", ""
    )
    used: set[str] = set()
    for question, side, usual in (
        ("Which of them are in the party?", "party", kinds[0]),
        ("Which are against the party?", "foes", kinds[len(kinds) // 2]),
    ):
        band = _ask(question, usual, lambda typed: _band(typed, kinds), [*kinds, OWN])
        if not band:
            return False
        for kind, count in band.items():
            name = kind.replace("-", " ").capitalize()
            name = f"Enemy {name.lower()}" if kind in used else name
            used.add(kind)
            many = f" count={count}" if count > 1 else ""
            _record(session, f"add {quote(name)}{many} like={quote(kind)} side={side}")
    return True


def _band(typed: str, kinds: list[str]) -> dict[str, int]:
    """How many of each, from the likes of `brute, 3 sneaks`."""
    band: dict[str, int] = {}
    if folded(typed) == OWN:
        return band
    for number, word in re.findall(r"(\d*)\s*([^\s,\d]+)", folded(typed)):
        if word != "and":
            kind = _kind(word if word in kinds else word.removesuffix("s"), kinds)
            band[kind] = band.get(kind, 0) + _number(number or "1", LARGEST_BAND)
    if not band:
        raise Refused("That names no fighter.", f"Type one such as {kinds[0]}, or `{OWN}`.")
    return band


def _number(typed: str, most: int) -> int:
    if not (typed.isdecimal() and len(typed) < 9 and 1 <= int(typed) <= most):
        raise Refused(
            f'The number cannot be "{typed[:60]}".', f"It takes a whole number from 1 to {most}."
        )
    return int(typed)


def _kind(word: str, kinds: list[str]) -> str:
    try:
        return find(word, {kind: kind for kind in kinds}, "ready-made fighter")
    except Refused as refusal:
        refusal.hint += f" To add fighters by their own names, type `{OWN}`."
        raise


def _offer_start(session: Session, system: Subject) -> None:
    if "start" in system.book.actions and _ask("Start the fight?", "yes", folded)[:1] == "y":
        _record(session, "start")


def _how_to_add(system: Subject) -> list[TextLine]:
    # What a ready-made fighter is given is what the rules will ask for.
    sample = next(iter(system.ready_made.values()), "hp=10")
    then = ", then `start`" if "start" in system.book.actions else ""
    return [
        "",
        f"Add each fighter like this{then}:",
        f"  add Gertrude side=party {sample}",
        "count=8 adds eight alike, and `roster FILE` reads them all from a spreadsheet.",
        "",
    ]
