"""The keys and types of JSON documents, merged over many of them."""

import re
from collections import defaultdict

# Objects whose keys are data, such as fighters' names. Their keys are all written as `*`.
MAPS = re.compile(
    r"\.(fighters|options|details|faces|swings|choices|chances|expected_loss|totals)$"
    r"|\.after(\.\*){0,2}$"
    r"|^(?!luck).*\.fighters\.\*$"
    r"|^rules .*\.(actions|arguments|keys|fields|rules|unchecked)$"
)


class Shapes:
    def __init__(self):
        self._objects = defaultdict(list)

    def add(self, path, value):
        if isinstance(value, list):
            for item in value:
                self.add(f"{path}[]", item)
        elif isinstance(value, dict):
            is_map = MAPS.search(path)
            members = [("*" if is_map else key, item) for key, item in value.items()]
            self._objects[path].append(members)
            for key, item in members:
                self.add(f"{path}.{key}", item)

    def described(self):
        """For each path to an object, `key:type|type ...`. An optional key is also `absent`."""
        return {path: _described(objects) for path, objects in sorted(self._objects.items())}


def _described(objects):
    types = defaultdict(set)
    for members in objects:
        for key, value in members:
            types[key] |= _types(value)
    for members in objects:
        for key in types.keys() - dict(members).keys() - {"*"}:
            types[key].add("absent")
    return " ".join(f"{key}:{'|'.join(sorted(names))}" for key, names in types.items())


def _types(value):
    if isinstance(value, list):
        return {"list"} | {f"[{name}]" for item in value for name in _types(item)}
    return {"null" if value is None else type(value).__name__}
