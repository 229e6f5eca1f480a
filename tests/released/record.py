"""Writes `expected/` from the release, given the Python of an environment that has it installed.

git worktree add ../release 0aa6275 && uv sync --project ../release
python -m tests.released.record ../release/.venv/bin/python
"""

import json
import sys

from tests.released.reports import FOLDER, TOPICS, observe

WIDTH = 160


def compact(value, indent=""):
    """JSON in which whatever fits on a line is on one, and plain values fill their lines."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(indent + flat) <= WIDTH or not isinstance(value, dict | list):
        return flat
    inner = indent + " "
    if isinstance(value, dict):
        members = value.values()
        items = [f"{compact(key)}: {compact(item, inner)}" for key, item in value.items()]
    else:
        members, items = value, [compact(item, inner) for item in value]
    is_short = all(len(item) < 40 for item in items)
    fills = is_short and not any(isinstance(member, dict | list) for member in members)
    rows = items[:1]
    for item in items[1:]:
        if fills and len(f"{inner}{rows[-1]}, {item}") < WIDTH:
            rows[-1] += f", {item}"
        else:
            rows.append(item)
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(rows) + f"\n{indent}{flat[-1]}"


def grouped(shapes):
    """Each shape once, with all the paths that have it."""
    groups = {}
    for path, shape in shapes.items():
        groups.setdefault(shape, []).append(path)
    return groups


if __name__ == "__main__":
    for topic in TOPICS:
        report = observe(topic, python=sys.argv[1])
        if topic == "commands":
            report["shapes"] = grouped(report["shapes"])
        (FOLDER / "expected" / f"{topic}.json").write_text(compact(report) + "\n", encoding="utf-8")
