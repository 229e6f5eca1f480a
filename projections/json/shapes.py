"""The shape of each command's JSON. `docs/schemas/generate.py` makes a schema of each."""

from combat_es.model.chronicle import Summary
from projections.json import (
    comparison,
    history,
    log,
    luck,
    odds,
    rules,
    simulation,
    verification,
    why,
    writes,
)

SHAPES: dict[str, tuple[type, ...]] = {
    "amend": (comparison.AmendmentData,),
    "answer": (writes.RecordedData,),
    "export": (log.ExportData,),
    "fights": (log.FightsData,),
    "history": (history.HistoryData, history.AuditData),
    "import": (log.ImportData,),
    "luck": (luck.LuckData,),
    "new": (Summary,),
    "odds": (odds.OddsData,),
    "record": (writes.RecordedData, Summary),
    "redo": (writes.MovedData,),
    "replay": (history.HistoryData,),
    "rewind": (writes.MovedData,),
    "roster": (writes.RecordedData,),
    "rules": (rules.RulesData, rules.SystemsData),
    "rulings": (log.RulingsData,),
    "run": (log.RunData,),
    "show": (Summary,),
    "simulate": (simulation.SimulationData,),
    "undo": (writes.MovedData,),
    "verify": (verification.VerifiedData,),
    "whatif": (
        comparison.ComparisonData,
        comparison.SweepData,
        simulation.PlayOutData,
        simulation.RankingData,
    ),
    "why": (why.WhyData, why.FighterHistoryData),
}
