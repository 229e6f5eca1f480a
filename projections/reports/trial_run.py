"""Trying the reports on a fight from elsewhere, since nothing can be taken out of a log again."""

from combat_es import Chronicle, Refused
from combat_es.transfer.jsonl import AGAIN
from projections.json import step as step_json
from projections.secrecy import for_referee
from projections.terminal import board, history, plain_text, step
from projections.views.board import board as board_view
from projections.views.history import audit
from projections.views.step import step_views


def check_it_can_be_shown(fight: Chronicle) -> None:
    """Refuse a fight that a report would fail on."""
    seen = for_referee(fight)
    try:
        for view, _ in step_views(seen):
            step_json.data(view)
            plain_text(step.lines(view))
        seen.summary()
        plain_text((*board.lines(board_view(seen)), *history.audit(audit(seen))))
    except Exception as error:
        raise Refused(
            f'"{fight.listing.name}" holds events that cannot be shown, so nothing was imported.',
            AGAIN,
        ) from error
