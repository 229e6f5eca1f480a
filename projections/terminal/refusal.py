"""A refusal as lines of text, with the hint that suits the `combat` command."""

from combat_es import Refused
from combat_es.store.urls import without_passwords
from projections.text import Span, TextLine

__all__ = ["lines", "without_passwords"]

HINTS = {
    "audit-withheld": "Leave out --all.",
    "fight-not-named": "Add --fight NAME, or set COMBAT_FIGHT. `combat fights` lists them.",
    "illegal-step": "Change or drop that step, or add --drop-illegal.",
    "moved-on": "Look at `combat show`, then try again.",
    "name-taken": "Either choose another name or rename the old one with `combat fights --rename`.",
    "no-fight": 'Start one with `combat new "The road" rules=SYSTEM`, or name one with --fight.',
    "needs-replacing": "Use --replace STEP LINE.",
    "no-log": "Start one with `combat new` or `combat play`, or name yours with --log.",
    "no-action": "`combat rules actions` lists them.",
    "roster-too-large": "Pick those that you need by name, with --only.",
    "unknown-field": "`combat rules fields` lists them.",
    "unknown-step": "`combat history` lists them.",
    "withheld": "The referee can see why by leaving out --for.",
    "wrong-encoding": "Name another with --encoding, or leave that out.",
    "wrong-log": "Name another log with --log.",
}
"""By a refusal's code. Each takes the place of its own hint, which names no front end."""


def lines(refusal: Refused) -> list[TextLine]:
    # A log's URL may have been typed where a name or a file belongs.
    hint = HINTS.get(refusal.code, refusal.hint)
    headline, *rest = map(without_passwords, (refusal.headline, *refusal.problems, hint))
    return [[Span("Refused: ", "bad"), headline], *filter(None, rest)]
