"""What is refused before any run starts."""

from collections.abc import Iterator

from combat_es import limits
from combat_es.errors import Refused, listed
from combat_es.kit.fields import MissingField
from combat_es.kit.system import System
from combat_es.model.runs import Runs
from combat_es.model.state import State
from combat_es.simulation.driver import Driver, preferences
from combat_es.simulation.player import Player
from combat_es.simulation.scenario import take_off
from combat_es.spelling import folded, quote

TRIALS, TRIAL_ROUNDS = 3, 8


def check_runs(runs: Runs) -> None:
    for what, count, most in (
        ("runs", runs.count, limits.RUNS),
        ("rounds", runs.most_rounds, limits.ROUNDS),
        ("jobs", 1 if runs.jobs is None else runs.jobs, limits.JOBS),
    ):
        if not 1 <= count <= most:
            raise Refused(f"The number of {what} must be from 1 to {most:,}, not {count:,}.")


def check_has_rules(driver: Driver) -> None:
    if driver.system.tactics is None and not driver.tactics.actions(driver.table):
        raise Refused(
            f"{driver.system.name} has no rules for a fight, so the program cannot play one.",
            "Play it under a rule system that has, such as rules=wfrp2.",
        )


def check_playable(system: System, state: State) -> None:
    """Refuse a fight that lacks rules to play by, a second side or a fighter's field."""
    player = Player(system, state, 0)
    check_has_rules(player)
    if len(sides_of(state)) < 2:
        raise Refused(
            "A fight needs two sides to be played on.", "`add` fighters, each with side=."
        )
    for fighter in player.table.standing:
        preferences(system, fighter)
    lacking = {(each.who, each.field): each for each in _missing_fields(system, state)}
    if len(lacking) == 1:
        raise lacking.popitem()[1]
    if lacking:
        needs = [f"{state.name(who)} has no {field}" for who, field in lacking]
        who, field = next(iter(lacking))
        hint = f"Give each with `set`, as in: set {quote(state.name(who))} {field}=..."
        raise Refused(f"{listed(needs, 'and')}.", hint)


def sides_of(state: State) -> dict[str, str]:
    """Each side's name by its folded one, in the order added. It includes the removed."""
    sides: dict[str, str] = {}
    for fields in state.fields.values():
        if "side" in fields:
            sides.setdefault(folded(str(fields["side"])), str(fields["side"]))
    return sides


def _missing_fields(system: System, state: State) -> Iterator[MissingField]:
    """Try each kind of fighter in a duel, since in the whole fight he may seldom be reached."""
    standing = {who: state.side_key(who) for who in state.names if not state.get(who, "out")}
    kinds: dict[object, str] = {}
    for who, side in standing.items():
        fields = frozenset(field for field in state.fields[who] if "#" not in field)
        kinds.setdefault((side, fields, state.get(who, "tactics")), who)
    for who in kinds.values():
        enemy = next((other for other in standing if standing[other] != standing[who]), None)
        if enemy is None:
            return
        duel = state.copy()
        take_off(system, duel, standing.keys() - {who, enemy})
        player = Player(system, duel, 0)
        try:
            for trial in range(TRIALS):
                player.finish(duel, {}, f"trial {trial}", TRIAL_ROUNDS)
        except MissingField as missing:
            yield missing
