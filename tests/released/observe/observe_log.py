"""What `fixtures/format-1.db` shows: each fight's listing, steps, audit, events and digest."""

import json
import shlex
import shutil
from collections import Counter
from pathlib import Path

from fights import steps
from program import data, run

from combat_es import open_log

LOG = "combat.db"


def observe():
    shutil.copy(Path(__file__).parents[3] / "fixtures" / "format-1.db", LOG)
    return {listing["fight"]: _fight(listing) for listing in data("fights --all")["fights"]}


def _fight(listing):
    name = listing["fight"]
    chosen = f"--fight {shlex.quote(name)}"
    # Its exit status is 1 after a rule has been corrected, which is drift and not damage.
    verified = json.loads(run(f"verify --json {chosen}")[1])
    with open_log(LOG) as log:
        events = Counter(type(entry.event).__name__ for entry in log.fight(name).events())
    return {
        "listing": listing,
        "digest": data(f"show {chosen}")["digest"],
        "chain": {key: verified[key] for key in ("chain_holds", "events", "first_bad_event")},
        "events": events,
        "audit": [
            f"{item['at']} {item['by']} {item['deed']} +{item['added']} -{item['removed']}"
            for item in data(f"history --all {chosen}")["audit"]
        ],
        "steps": steps(LOG, name, with_sums=True),
    }
