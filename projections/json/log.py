"""The JSON of the commands about a whole log: `fights`, `rulings`, `run`, `import` and `export`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypedDict

from combat_es.language.writer import house_rule_terms
from combat_es.model.chronicle import Summary
from combat_es.model.data import Value
from projections.json import board
from projections.json.shapes import printed_by
from projections.views.log import Exported, FightList, Ruling, ScriptRun
from projections.wording.changes import cautions
from projections.wording.step import heading

if TYPE_CHECKING:
    from combat_es.api.transfer import Imported


class ListedData(TypedDict):
    fight: str
    id: str
    rules: str
    session: str
    archived: bool


@printed_by("fights")
class FightsData(TypedDict):
    fights: list[ListedData]


class RaisedByData(TypedDict):
    step: int
    heading: str


class RulingData(TypedDict):
    options: dict[str, Value]
    reason: str
    rules: str
    fight: str
    step: int
    at: str | None
    by: str
    raised_by: RaisedByData | None
    text: str | None
    terms: list[str]
    off: bool


@printed_by("rulings")
class RulingsData(TypedDict):
    rulings: list[RulingData]


class FightRunData(Summary):
    recorded: list[int]
    checks: int
    warnings: list[str]


@printed_by("run")
class RunData(TypedDict):
    fights: list[FightRunData]


class ImportedData(TypedDict):
    fight: str
    id: str
    outcome: str
    new_events: int
    digest: str


@printed_by("import")
class ImportData(TypedDict):
    fights: list[ImportedData]


@printed_by("export")
class ExportData(TypedDict):
    format: str
    fights: list[str]
    pieces: list[str]


def fights(shown: FightList) -> FightsData:
    return {
        "fights": [
            {
                "fight": f.name,
                "id": str(f.id),
                "rules": f.rules,
                "session": f.session,
                "archived": f.archived,
            }
            for f in shown.fights
        ]
    }


def rulings(found: Sequence[Ruling]) -> RulingsData:
    return {"rulings": list(map(_ruling, found))}


def _ruling(each: Ruling) -> RulingData:
    step, raiser = each.step, each.raised_by
    return {
        "options": each.options,
        "reason": step.line.reason,
        "rules": each.fight.rules,
        "fight": each.fight.name,
        "step": step.number,
        "at": step.at.isoformat() if step.at else None,
        "by": step.by,
        "raised_by": {"step": raiser.number, "heading": heading(raiser)} if raiser else None,
        "text": each.rule.text if each.rule else None,
        "terms": list(house_rule_terms(each.rule)) if each.rule else [],
        "off": each.off,
    }


def run(ran: ScriptRun) -> RunData:
    return {
        "fights": [
            FightRunData(
                **board.data(each.board),
                recorded=list(each.steps),
                checks=each.checks,
                warnings=[
                    f"Step {v.number}: {text}" for v in each.doubtful for text in cautions(v)
                ],
            )
            for each in ran.fights
        ]
    }


def imported(found: "Sequence[Imported]") -> ImportData:
    return {
        "fights": [
            {
                "fight": each.fight.name,
                "id": str(each.fight.id),
                "outcome": each.outcome,
                "new_events": each.new_events,
                "digest": each.digest,
            }
            for each in found
        ]
    }


def exported(made: Exported) -> ExportData:
    pieces = made.messages or [b"".join(made.chunks).decode()]
    return {"format": made.format, "fights": list(made.fights), "pieces": pieces}
