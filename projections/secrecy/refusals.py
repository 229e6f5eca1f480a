"""Refusals as a viewer may see them. One is shown only if it is known to hold no secret."""

from combat_es.engine import expect
from combat_es.engine.errors import IllegalAnswer
from combat_es.errors import (
    Forbidden,
    Grounds,
    LogError,
    MovedOn,
    NothingWaiting,
    Refused,
    StillWaiting,
)
from combat_es.installed import BrokenSystem, NotInstalled
from combat_es.kit.common import OutOfTurn
from combat_es.kit.system import System
from combat_es.language import parser
from combat_es.language.names import check_present
from combat_es.language.words import split
from combat_es.model.rulebook import CONDITION, RULING
from combat_es.model.state import OPTIONS, State, is_fighter
from combat_es.spelling import folded
from projections.secrecy.secrets import Secrets
from projections.secrecy.seen import Seen

_NEVER_SECRET = (Forbidden, LogError, MovedOn, NothingWaiting, NotInstalled, BrokenSystem)


def withheld() -> Refused:
    return Refused(
        "That cannot be done, and the reason may tell a secret.",
        "Only the referee can see why.",
        code="withheld",
    )


def censored_refusal(
    refusal: Refused, seen: Seen, secrets: Secrets, truth: State, is_own_write: bool
) -> Refused | None:
    """The refusal if it is known to hold no secret, judged by the fields that its rule had read."""
    if isinstance(refusal, _NEVER_SECRET):
        return refusal
    if isinstance(refusal, StillWaiting) and (question := seen.question):
        whose = f"{seen.state.name(question.who)}'s {question.key}"
        return StillWaiting(f"Step {seen.steps[-1].number} is waiting for {whose}.")
    if _names_a_secret(refusal, secrets, truth):
        return None
    # A player's answers are only ever tried against his own questions.
    if is_own_write and isinstance(refusal, IllegalAnswer):
        return refusal
    grounds = refusal.grounds() if refusal.grounds else None
    return refusal if grounds and _rests_on_no_secret(refusal, grounds, secrets, truth) else None


def refusal_from_seen(system: System, seen: Seen, secrets: Secrets, line: str) -> Refused | None:
    """Why a line is refused going only by what the viewer has seen, if it is."""
    try:
        typed = split(line)
        if any(pair.key in ("secret", "unseen") for pair in typed.pairs) or not typed.text:
            return None
        if typed.keyword != "expect":
            number = seen.steps[-1].number + 1
            check_present(
                seen.state, parser.declaration(system, seen.state, seen.steps, number, typed).line
            )
            return None
        wanted = parser.expectation(system, seen.state, typed)
        if wanted.who and all(secrets.shows(wanted.who, each.field) for each in wanted.values):
            expect.check(system, seen.state, wanted)
    except Refused as refusal:
        return refusal
    return None


def _rests_on_no_secret(refusal: Refused, grounds: Grounds, secrets: Secrets, truth: State) -> bool:
    is_secret = grounds.is_line_secret and grounds.named.isdisjoint(secrets.own)
    if is_secret or grounds.named & secrets.unseen:
        return False
    if isinstance(refusal, OutOfTurn):
        return True
    said = str(refusal)
    hidden = [(who, field) for who, field in grounds.reads if _is_hidden(secrets, who, field)]
    # Working out whose turn it is reads everyone, so such reads alone cannot withhold a refusal.
    telling = {who for who, field in hidden if not _is_turn_order(secrets, who, field)}
    if telling & {*grounds.named, OPTIONS} or any(truth.name(who) in said for who in telling):
        return False
    for name in truth.nameable.values():
        said = said.replace(name, "")
    return not (hidden and any(map(str.isdigit, said)))


def _names_a_secret(refusal: Refused, secrets: Secrets, truth: State) -> bool:
    """Whether it names a fighter, a condition or a ruling that the viewer does not know of."""
    unknown = {
        field.partition(":")[2]
        for hidden in secrets.hidden.values()
        for field in hidden.fields
        if field.startswith((CONDITION, RULING))
    }
    unknown |= {
        truth.name(w) for w in secrets.hidden if is_fighter(w) and not secrets.shows(w, "name")
    }
    return any(folded(name) in folded(str(refusal)) for name in unknown)


def _is_hidden(secrets: Secrets, who: str, field: str) -> bool:
    return (
        field in secrets.options
        if who == OPTIONS
        else (who in secrets.hidden and not secrets.shows(who, field))
    )


def _is_turn_order(secrets: Secrets, who: str, field: str) -> bool:
    entry = secrets.book.field(field) if is_fighter(who) else None
    if entry is None or secrets.of(who).stances:
        return False
    return entry.role == "bookkeeping" or entry.board in ("order", "tiebreak", "due")
