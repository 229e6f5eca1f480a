"""`odds --json`. Chances are exact fractions, as text."""

from typing import NotRequired, TypedDict

from combat_es.model.data import Value
from combat_es.model.odds import Case, Odds, ValueChances
from projections.json.shapes import printed_by

CaseData = TypedDict(
    "CaseData",
    {
        "with": str | None,
        "choices": dict[str, str],
        "exact": bool,
        "samples": NotRequired[int],
        "error": NotRequired[float],
        "unresolved": str,
        "after": dict[str, dict[str, dict[str, str]]],
        "chances": dict[str, dict[str, str]],
        "totals": NotRequired[dict[str, str]],
        "expected_loss": dict[str, str],
    },
)


@printed_by("odds")
class OddsData(TypedDict):
    line: str
    step: int
    cases: list[CaseData]


def data(odds: Odds) -> OddsData:
    return {"line": odds.line, "step": odds.step, "cases": list(map(_case, odds.cases))}


def _case(case: Case) -> CaseData:
    fates = {
        name: {"hit": each.hit, "hurt": each.hurt, "out": each.out}
        for name, each in case.prospects.items()
    }
    shown: CaseData = {
        "with": case.variant or None,
        "choices": case.choices,
        "exact": case.exact,
        "unresolved": str(case.unresolved),
        "after": {
            name: {field: _chances(chances) for field, chances in fields.items()}
            for name, fields in case.after.items()
        },
        "chances": {
            name: {fate: str(chance) for fate, chance in each.items() if chance is not None}
            for name, each in fates.items()
        },
        "expected_loss": {side: str(loss) for side, loss in case.losses.items()},
    }
    if not case.exact:
        shown["samples"], shown["error"] = case.samples, round(case.error, 6)
    if case.totals:
        shown["totals"] = _chances(case.totals)
    return shown


def _chances(chances: ValueChances) -> dict[str, str]:
    return {_as_key(value): str(chance) for value, chance in chances.items()}


def _as_key(value: Value | None) -> str:
    """A value as `show --json` spells it. JSON's keys can only be text."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return str(value)
