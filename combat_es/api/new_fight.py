"""Starting a fight: its system, its options, its game session and anyone kept from before."""

from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

from combat_es import installed
from combat_es.api.fight import Fight
from combat_es.api.keeping import kept_fighters
from combat_es.api.precedents import precedents, precedents_of, rules_in_force
from combat_es.api.recording import Recorder
from combat_es.api.stored_log import StoredLog
from combat_es.errors import Refused, listed
from combat_es.kit.system import System
from combat_es.language import assignments, parser
from combat_es.language.statements import Declaration, Opening
from combat_es.language.words import split
from combat_es.model.catalogue import Listed
from combat_es.model.chronicle import Chronicle
from combat_es.model.data import Value
from combat_es.model.lines import FightLine, KeptFrom, RulingLine
from combat_es.store import chain

SAME_EVENING = timedelta(hours=6)
RECENT_FIGHTS = 20
"""How many of the latest fights may lend a new one their game session."""


def start(
    log: StoredLog, text: str, if_digest: str | None = None, current: str | None = None
) -> Fight:
    opening = parser.opening(split(text))
    log.catalogue.catch_up()
    if if_digest is not None:
        Fight(log, log.listing(opening.earlier or current).id).check_digest(if_digest)
    # `keep=` by itself keeps fighters from the fight started last.
    goes_on = opening.earlier is not None or (opening.keep is not None and log.fights())
    earlier = Fight(log, log.listing(opening.earlier).id).chronicle if goes_on else None
    system = _system(opening, earlier)
    options = {name: option.default for name, option in system.options.items()}
    if earlier:
        options |= _inherited(earlier, system)
    adopted = precedents(log, system.name) if opening.precedents else []
    for precedent in (each for each in adopted if not each.is_secret):
        options |= {name: v for name, v in precedent.options.items() if name in options}
    options |= assignments.options(system, opening.options)
    rulings = rules_in_force([*(precedents_of(earlier) if earlier else ()), *adopted])
    kept = list(kept_fighters(opening.keep, earlier))
    line = FightLine(
        opening.name,
        system.name,
        options,
        tuple(each.recruit for each in kept),
        _kept_from(earlier) if earlier and kept else None,
        tuple(each.rule for each in rulings.values() if each.rule),
        quiet=opening.quiet,
        reason=opening.reason,
        secret=opening.secret,
    )
    fight = Fight(log, uuid4())
    log.enter(Listed(fight.id, opening.name, system.name, opening.session or _session(log)))
    recorder = Recorder(fight, ask=False)
    recorder.declare(Declaration(line, opening.text))
    for each in kept:
        for text in each.lines:
            recorder.record(text)
    return fight


def _system(opening: Opening, earlier: Chronicle | None) -> System:
    if earlier is None and opening.rules is None:
        if "rules=" in opening.name:
            raise Refused("rules= is inside the fight's name.", "Put only the name in quotes.")
        raise Refused("A fight needs rules=.", f"Choose from {listed(installed.names())}.")
    system = installed.system(opening.rules or (earlier.book.name if earlier else ""))
    if earlier and earlier.book.name != system.name:
        raise Refused(
            f'"{earlier.listing.name}" is played under {earlier.book.name}, not {system.name}.',
            "Leave out rules= or from=.",
        )
    return system


def _inherited(earlier: Chronicle, system: System) -> dict[str, Value]:
    """The options as they ended. A secret ruling is left behind, or the new fight would show it."""
    options: dict[str, Value] = {}
    for line in (step.line for step in earlier.steps):
        if isinstance(line, FightLine) or (isinstance(line, RulingLine) and not line.secret):
            options |= {name: v for name, v in line.options.items() if name in system.options}
    if seed := options.get("seed"):
        # The same seed would roll the same dice again.
        options["seed"] = f"{seed}+"
    return options


def _kept_from(earlier: Chronicle) -> KeptFrom:
    return KeptFrom(earlier.listing.id, max(step.number for step in earlier.steps))


def _session(log: StoredLog) -> str:
    """The label of the fight played last, if that was in the last six hours; else the date."""
    played = []
    for listing in log.fights()[-RECENT_FIGHTS:]:
        last = log.unit_of_work.database.last(listing.id)
        # A fight with nothing stored yet is being started by the same script.
        played.append((chain.time_of(last) if last else datetime.now(UTC), listing.session))
    at, label = max(reversed(played), key=lambda fight: fight[0], default=(None, ""))
    return label if at and datetime.now(UTC) - at <= SAME_EVENING else date.today().isoformat()
