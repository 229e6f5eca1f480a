"""The built-in systems keep their actions, keys, fields, options, defaults and rule ids."""

import pytest

from combat_es import open_log
from tests.released.reports import lost, observe, released

SYSTEMS = released("systems")


@pytest.fixture(scope="module")
def today():
    return observe("systems")


def wider(usage):
    """The usages that accept every line that this one does."""
    if "TARGET" not in usage:
        return {usage, f"{usage} [TARGET]"}
    return {usage, *(usage.replace(" TARGET", each) for each in (" [TARGET]", " TARGET..."))}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("part", ["keys", "fields", "options", "rules", "ready-made"])
def test_nothing_is_removed_and_no_default_changes(today, system, part):
    assert lost(SYSTEMS[system][part], today[system][part]) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_actions_take_the_same_targets_keys_and_arguments(today, system):
    for name, old in SYSTEMS[system]["actions"].items():
        new = today[system]["actions"][name]
        assert new["usage"] in wider(old["usage"])
        assert lost(old, new | {"usage": old["usage"]}, name) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_options_and_fields_take_the_same_values(system, tmp_path):
    lines = []
    for option, values in SYSTEMS[system]["option values"].items():
        for value in filter(str, values):
            lines.append(f'fight "Fight {len(lines)}" rules={system} {option}={typed(value)}')
    lines.append(f"fight Fields rules={system}")
    fields = SYSTEMS[system]["fields"]
    for field, words in SYSTEMS[system]["field values"].items():
        if not fields[field].get("per_fighter"):
            lines += [f"add F{len(lines)}x{word} {field}={word}" for word in words]
    with open_log(tmp_path / "combat.db", create=True) as log:
        log.run("\n".join(lines))
        added = sum(line.startswith("add") for line in lines)
        assert len(log.fight().state["fighters"]) == added


def typed(value):
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
