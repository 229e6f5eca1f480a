"""What each frozen script comes to, step by step, and the exact odds in the frozen plug-ins."""

from fights import steps
from program import FROZEN, data, frozen

ODDS = {"the-yard": "Mab throw Pip --at 2", "the-green": "Wat strike Joan --at 4"}


def observe():
    found = {}
    for path in sorted(FROZEN.glob("scripts/*.fight")):
        log = f"{path.stem}.db"
        ran = data(f"run - --log {log}", frozen(f"scripts/{path.name}"))["fights"]
        is_plug_in = path.stem in ODDS
        found[path.stem] = {
            "fights": {
                each["fight"]: steps(log, each["fight"], with_sums=is_plug_in) for each in ran
            }
        }
        if is_plug_in:
            cases = data(f"odds {ODDS[path.stem]} --log {log}")["cases"]
            kept = ("choices", "chances", "expected_loss", "exact")
            found[path.stem]["odds"] = [{key: case[key] for key in kept} for case in cases]
    return found
