"""A fight's steps as short lines of fact, without the words that are meant for people."""

import shlex

from program import data

from combat_es import open_log


def steps(log, name, *, with_sums):
    """Each step's dice, choices and outcomes, who is then due, and what it changed."""
    told = data(f"history --log {log} --fight {shlex.quote(name)}")["steps"]
    with open_log(log) as opened:
        chronicle = opened.fight(name).chronicle
    before, found = {}, {}
    for step in told:
        state = chronicle.until(step["step"]).summary()
        after = {"options": state["options"], **state["fighters"]}
        facts = {
            "line": step["line"],
            "asked": [*map(_roll, step["rolls"]), *_choices(step["choices"])],
            "outcomes": [_outcome(each) for each in step["resolutions"]],
            "sums": list(_sums(step["resolutions"])) if with_sums else [],
            "waiting": state["waiting"],
            "due": f"round {state['round']}, {state['turn']}",
            "changed": _changed(before, after),
            "gone": [who for who in before if who not in after],
        }
        found[f"step {step['step']}"] = {key: value for key, value in facts.items() if value}
        before = after
    return found


def _roll(roll):
    faces = ",".join(map(str, roll["faces"]))
    return f"{roll['who']}.{roll['key']}={faces} on d{roll['sides']} ({roll['source']})"


def _choices(choices):
    offered = (each for each in choices if each["source"] != "only")
    return [f"{each['who']}.{each['key']}={each['choice']} ({each['source']})" for each in offered]


def _outcome(resolution):
    fighters = filter(None, (resolution["who"], resolution["whom"]))
    return f"{resolution['rule']}.{resolution['outcome']} {' > '.join(fighters)}".strip()


def _sums(resolutions):
    for resolution in resolutions:
        for check in resolution["checks"]:
            yield f"{check['key']} {check['rolls']} {check['passed']}: {_sum(check['needed'])}"
        yield from map(_sum, resolution["sums"])


def _sum(total):
    terms = (f"{term['value']:+} {term['rule']}" for term in total["terms"]) if total else ()
    return f"{total and total['total']} = {' '.join(terms)}"


def _changed(before, after):
    changed = {
        who: {
            field: sheet.get(field)
            for field in {**before.get(who, {}), **sheet}
            if before.get(who, {}).get(field, ...) != sheet.get(field, ...)
        }
        for who, sheet in after.items()
    }
    return {who: fields for who, fields in changed.items() if fields}
