"""Commands, flags, exit statuses and the shapes of `--json`."""

import json
import shutil
import subprocess
import sysconfig

import pytest

from combat_es import open_log
from tests.released.reports import environment, lost, observe, released


def types_by_key(shape):
    members = (member.split(":") for member in shape.split())
    return {key: set(types.split("|")) for key, types in members}


SCALARS = {"bool", "int", "str", "null", "[bool]", "[int]", "[str]"}
SHAPES = {path: shape for shape, paths in released("commands")["shapes"].items() for path in paths}
DISTINCT = [types_by_key(shape) for shape in released("commands")["shapes"]]


@pytest.fixture(scope="module")
def today():
    return observe("commands")


def allowed(shape, key):
    """The types that the release gave this key, in any object with the same keys."""
    alike = (each for each in DISTINCT if each.keys() == shape.keys())
    types = shape[key] if key == "*" else set().union(*(each[key] for each in alike))
    if types == {"list"}:
        # It was always empty, so nothing is known of its items.
        return types | {"[dict]", "[int]", "[str]"}
    is_option_value = key == "value" and "readings" in shape
    if types & SCALARS and (is_option_value or key in ("*", "default", "readings", "old", "new")):
        # A field or an option that is added may hold any scalar.
        return types | SCALARS
    return types | {"int"} if "float" in types else types


def test_every_command_keeps_its_flags_and_the_number_of_values_they_take():
    assert lost(released("flags"), observe("flags")) == []


def test_the_recorded_session_uses_every_flag():
    used = released("commands")["flags used"]
    for command, flags in released("flags").items():
        unused = flags.keys() - used.get(command.removeprefix("combat "), ())
        assert command == "combat" or unused <= {"-h", "--help", "--follow"}, command


def test_every_command_exits_as_it_did(today):
    assert today["failures"] == released("commands")["failures"]


@pytest.mark.parametrize("command", sorted({path.partition(" $")[0] for path in SHAPES}))
def test_json_keeps_its_keys_and_their_types(today, command):
    faults = []
    for path in (path for path in SHAPES if path.startswith(f"{command} $")):
        was, now = types_by_key(SHAPES[path]), types_by_key(today["shapes"].get(path, ""))
        for key, types in was.items():
            if key not in now:
                faults.append(f"{path}.{key} is gone")
            elif new := now[key] - allowed(was, key):
                faults.append(f"{path}.{key} was {sorted(types)}, and can now be {sorted(new)}")
    assert faults == []


def test_follow_prints_the_state_as_one_line_of_json(tmp_path):
    with open_log(tmp_path / "combat.db", create=True) as log:
        state = log.start("fight Ford rules=wfrp2").state
    command = [shutil.which("combat", path=sysconfig.get_path("scripts")), "show", "--follow"]
    with subprocess.Popen(
        [*command, "--json"], cwd=tmp_path, env=environment(), stdout=subprocess.PIPE
    ) as screen:
        try:
            line = screen.stdout.readline()
        finally:
            screen.kill()
    assert lost(state, json.loads(line)) == []
