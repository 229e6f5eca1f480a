"""An event-sourced combat log for tabletop games. See docs/python.md."""

from combat_es.api.fight import Fight
from combat_es.api.log import Log, open_log
from combat_es.api.requests import Move
from combat_es.errors import (
    CheckFailed,
    Damaged,
    Forbidden,
    LogError,
    MovedOn,
    Refused,
    StillWaiting,
)
from combat_es.model.actor import PLAYERS, REFEREE, Actor
from combat_es.model.chronicle import Chronicle, Summary
from combat_es.model.events import Question
from combat_es.model.revision import Changes, Revision
from combat_es.model.runs import Runs
from combat_es.model.step import Step
from combat_es.progress import Progress

__all__ = [
    "PLAYERS",
    "REFEREE",
    "Actor",
    "Changes",
    "CheckFailed",
    "Chronicle",
    "Damaged",
    "Fight",
    "Forbidden",
    "Log",
    "LogError",
    "Move",
    "MovedOn",
    "Progress",
    "Question",
    "Refused",
    "Revision",
    "Runs",
    "Step",
    "StillWaiting",
    "Summary",
    "open_log",
]
