"""Starting a fight: its system, its options, its game session and anyone kept from before."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

from combat_es import installed
from combat_es.api.fight import Fight
from combat_es.api.precedents import precedents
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
from combat_es.model.kept import lasting_fields
from combat_es.model.lines import FightLine, KeptFrom, Recruit, RulingLine, SetLine, hidden_profiles
from combat_es.model.state import IDENTITY, adding_step, fighter_id
from combat_es.spelling import exact, find, folded, quote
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
    if opening.precedents:
        for precedent in (each for each in precedents(log, system.name) if not each.is_secret):
            options |= {name: v for name, v in precedent.options.items() if name in options}
    options |= assignments.options(system, opening.options)
    kept = list(_kept(opening.keep, earlier))
    line = FightLine(
        opening.name,
        system.name,
        options,
        tuple(recruit for recruit, _ in kept),
        _kept_from(earlier) if earlier and kept else None,
        reason=opening.reason,
        secret=opening.secret,
    )
    fight = Fight(log, uuid4())
    log.enter(Listed(fight.id, opening.name, system.name, opening.session or _session(log)))
    recorder = Recorder(fight, ask=False)
    recorder.declare(Declaration(line, opening.text))
    for recruit, truth in kept:
        if truth:
            pairs = " ".join(f"{field}={quote(str(value))}" for field, value in truth.items())
            recorder.record(f"set {quote(recruit.name, always=True)} {pairs} secret=yes")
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


def _kept(
    keep: str | None, earlier: Chronicle | None
) -> Iterator[tuple[Recruit, dict[str, Value]]]:
    """The fighters of the sides named, with their profiles and what lasts of their state.

    Each comes as the players know him, beside what a secret `set` made of his name or side.
    """
    if keep is None:
        return
    if earlier is None:
        raise Refused("keep= needs from=.", 'Write it like: from="The road" keep=party')
    state, names = earlier.state, earlier.state.names
    side_of = {who: folded(str(state.get(who, "side"))) for who in names}
    groups = names | {side: str(state.get(who, "side")) for who, side in side_of.items()}
    sides = {side: groups[side] for side in side_of.values()}
    parts = [keep] if exact(keep, groups) else keep.split(",")
    wanted = {
        exact(part, sides) or exact(part, names) or find(part, sides, "side") for part in parts
    }
    secret = {who for step in earlier.steps for who in hidden_profiles(step.line)}
    sets = [step.line for step in earlier.steps if isinstance(step.line, SetLine)]
    secret |= {who for line in sets if line.secret for who in line.fighters}
    kept = (who for who in names if who in wanted or side_of[who] in wanted)
    for position, who in enumerate(kept):
        known = _known_as(earlier, sets, who)
        truth = {f: v for f, v in state.fields[who].items() if known.get(f, v) != v}
        name = str(known.pop("name"))
        fields = dict(lasting_fields(earlier.book, state, who)) | known
        yield Recruit(fighter_id(0, position), name, fields, who in secret), truth


def _known_as(fight: Chronicle, sets: list[SetLine], who: str) -> dict[str, Value]:
    """His name, side and pronouns, as they were last given in the open."""
    adding = fight.steps[fight.position(adding_step(who))]
    given = {effect.field: effect.new for effect in adding.effects if effect.who == who}
    for line in sets:
        if who in line.fighters and not line.secret:
            given |= {edit.field: edit.value for edit in line.edits}
    return {field: value for field in IDENTITY if (value := given.get(field))}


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
