"""Refusals as HTTP responses."""

from starlette.responses import JSONResponse, Response

from combat_es import Forbidden, LogError, MovedOn, Refused
from combat_es.errors import NoFight

STATUSES = {
    "bad-request": 400,
    "bad-host": 400,
    "no-seat": 401,
    "bad-origin": 403,
    "not-found": 404,
    "unknown-fight": 404,
    "bad-method": 405,
    "too-slow": 408,
    "too-large": 413,
    "too-many": 429,
    "internal-error": 500,
}
"""By a refusal's code. Any other goes by its kind."""

_BY_KIND = ((Forbidden, 403), (NoFight, 404), (MovedOn, 409), (LogError, 503))


def no_seat() -> Refused:
    return Refused("You have no seat at this table.", "Ask the referee for a link.", code="no-seat")


def too_many(what: str) -> Refused:
    return Refused(f"That is too many {what}.", "Wait a moment, then try again.", code="too-many")


def status_of(refusal: Refused) -> int:
    by_kind = next((status for kind, status in _BY_KIND if isinstance(refusal, kind)), 422)
    return STATUSES.get(refusal.code, by_kind)


def without_location(refusal: Refused) -> Refused:
    """The refusal, less where the log is kept, which is no business of a guest's."""
    if isinstance(refusal, NoFight):
        return NoFight("No fight has been started yet.")
    if isinstance(refusal, LogError):
        return LogError("The log cannot be used just now.", "Tell the referee.", code=refusal.code)
    return refusal


def error_data(refusal: Refused) -> dict[str, dict[str, str]]:
    return {"error": {"code": refusal.code, "message": refusal.reason, "hint": refusal.hint}}


def as_json(refusal: Refused) -> Response:
    status = status_of(refusal)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}.get(status)
    return JSONResponse(error_data(refusal), status, headers)
