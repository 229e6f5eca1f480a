"""What follows when the referee adds a fighter or sets a field, and what ends every step."""

from collections.abc import Sequence

from combat_es.kit.newcomers import Newcomers
from combat_es.kit.turns import INIT, TurnClock
from combat_es.systems.w40k_rpg import places
from combat_es.systems.w40k_rpg.ammunition import note_clip_sizes
from combat_es.systems.w40k_rpg.death import follow_critical
from combat_es.systems.w40k_rpg.exertion import check_collapse, follow_agility
from combat_es.systems.w40k_rpg.fighter import Character, Rpg
from combat_es.systems.w40k_rpg.overwatch import WATCH_KEYS, draw_fire
from combat_es.systems.w40k_rpg.turn import ORDER

ARRIVAL_KEYS = (INIT, *WATCH_KEYS)


def arrive(table: Rpg, newcomers: Newcomers[Character]) -> None:
    for fighter in newcomers:
        follow_agility(table, fighter)
    places.place_newcomers(table, newcomers)
    ORDER.arrive(table, newcomers)
    for fighter, fields in newcomers.given.items():
        note_clip_sizes(table, fighter, fields)
        # Toughness may be given later, and until then fatigue has no limit to pass.
        has_toughness = table.draft.get(fighter.id, "t") is not None
        _apply_thresholds(table, fighter, [f for f in fields if f != "fatigue" or has_toughness])
    if TurnClock(table.draft).round is not None:
        draw_fire(table, newcomers)


def adjust(table: Rpg, fighter: Character, fields: Sequence[str]) -> None:
    follow_agility(table, fighter, fields)
    note_clip_sizes(table, fighter, fields)
    places.follow_set(table, fighter, fields)
    _apply_thresholds(table, fighter, fields)


def _apply_thresholds(table: Rpg, fighter: Character, fields: Sequence[str]) -> None:
    """Put a fighter out for the critical damage or fatigue given, unless the line names `out`."""
    if "out" not in fields:
        if "critical" in fields and not fighter.out:
            follow_critical(table, fighter)
        if "fatigue" in fields and not fighter.out:
            check_collapse(table, fighter)
