"""A refusal as lines of text, with the hint that suits the `combat` command."""

from combat_es import Refused
from combat_es.store.urls import without_passwords
from projections.text import Line, Span

__all__ = ["lines", "without_passwords"]

HINTS = {
    "audit-withheld": "Leave out --all.",
    "fight-not-named": "Add --fight NAME, or set COMBAT_FIGHT. `combat fights` lists them.",
    "illegal-step": "Change or drop that step, or add --drop-illegal.",
    "moved-on": "Look at `combat show`, then try again.",
    "name-taken": "Either choose another name or rename the old one with `combat fights --rename`.",
    "no-fight": 'Start one with `combat new "The road" rules=SYSTEM`, or name one with --fight.',
    "needs-replacing": "Use --replace STEP LINE.",
    "no-action": "`combat rules actions` lists them.",
    "unknown-field": "`combat rules fields` lists them.",
    "unknown-step": "`combat history` lists them.",
    "withheld": "The referee can see why by leaving out --for.",
}
"""By a refusal's code. Each takes the place of its own hint, which names no front end."""


def lines(refusal: Refused) -> list[Line]:
    # A log's URL may have been typed where a name or a file belongs.
    hint = without_passwords(HINTS.get(refusal.code, refusal.hint))
    return [[Span("Refused: ", "bad"), without_passwords(refusal.reason)], *filter(None, [hint])]
