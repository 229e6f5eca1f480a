"""An event-sourced combat log for tabletop games. See docs/python.md."""

from combat_es.api.fight import Fight
from combat_es.api.log import Log, open_log
from combat_es.errors import CheckFailed, Damaged, LogError, MovedOn, Refused
from combat_es.model.chronicle import Chronicle, Summary
from combat_es.model.events import Question
from combat_es.model.revision import Changes, Revision
from combat_es.model.step import Step

__all__ = [
    "Changes",
    "CheckFailed",
    "Chronicle",
    "Damaged",
    "Fight",
    "Log",
    "LogError",
    "MovedOn",
    "Question",
    "Refused",
    "Revision",
    "Step",
    "Summary",
    "open_log",
]
