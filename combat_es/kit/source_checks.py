"""Checks on the strings inside a system's functions, made by reading its source.

They are too slow for start-up. Call `source_mistakes(SYSTEM)` from a test.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

from combat_es.kit.kinds import Kind, OneOf, SomeOf
from combat_es.kit.rule import Rule
from combat_es.kit.system import System

_SLOT = re.compile(r"\{([\w-]+)")
_ALWAYS_KNOWN = {"who", "whom", "their"}


def source_mistakes(system: System) -> list[str]:
    """Outcomes with no phrase, slots with no detail, and words that a field or option never holds.

    It sees only strings that are written out where they are used.
    """
    found = []
    for module in _modules(system):
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(node, ast.Call):
                mistakes = _in_resolution(system, vars(module), node)
            elif isinstance(node, ast.Compare):
                mistakes = _in_comparison(system, vars(module), node)
            else:
                continue
            found += [f"{module.__name__}, line {node.lineno}: {each}" for each in mistakes]
    return found


def _modules(system: System) -> list[ModuleType]:
    """Those that define its actions, and the rest of their packages."""
    own = (action for action in system.actions.values() if not action.is_common)
    homes = {sys.modules[action.play.__module__] for action in own}
    packages = {module.__package__ for module in homes} - {"", None}
    others = (each for each in sys.modules.values() if getattr(each, "__package__", "") in packages)
    return sorted(homes.union(others), key=lambda module: module.__name__)


def _in_resolution(system: System, names: Mapping[str, Any], call: ast.Call) -> Iterator[str]:
    if getattr(call.func, "attr", "") != "resolve" or len(call.args) < 2:
        return
    if not isinstance(rule := _looked_up(names, call.args[0]), Rule):
        return
    details = {keyword.arg for keyword in call.keywords}
    for outcome in filter(None, _words(call.args[1])):
        key = f"{rule.id}.{outcome}"
        if key not in system.phrases:
            yield f"the outcome {key} has no phrase"
        elif None not in details:
            for slot in set(_SLOT.findall(system.phrases[key].plain)) - details - _ALWAYS_KNOWN:
                yield f"the phrase {key} has the slot {slot}, which is not given"


def _in_comparison(system: System, names: Mapping[str, Any], test: ast.Compare) -> Iterator[str]:
    sides = (test.left, test.comparators[0])
    for subject, other in (sides, sides[::-1]):
        kind = _kind_of(system, names, subject)
        if isinstance(kind, OneOf | SomeOf):
            for word in set(_words(other)) - set(kind.suggestions):
                yield f"{ast.unparse(subject)} is never {word}"


def _kind_of(system: System, names: Mapping[str, Any], node: ast.expr) -> Kind[Any] | None:
    """The kind of `table.options.NAME`, `fighter.NAME` or `act[ARGUMENT]`."""
    holder: Any = None
    if isinstance(node, ast.Subscript):
        holder = _looked_up(names, node.slice)
    elif isinstance(node, ast.Attribute):
        name = node.attr.replace("_", "-")
        is_option = ast.unparse(node.value).endswith("options")
        holder = system.options.get(name) if is_option else system.fields.get(name)
    return getattr(holder, "kind", None)


def _looked_up(names: Mapping[str, Any], node: ast.expr) -> object:
    if isinstance(node, ast.Attribute):
        return getattr(_looked_up(names, node.value), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _words(node: ast.expr) -> Iterator[str]:
    """The strings that an expression may come to, as far as they are written out."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif isinstance(node, ast.IfExp):
        yield from (*_words(node.body), *_words(node.orelse))
    elif isinstance(node, ast.Tuple):
        yield from (word for each in node.elts for word in _words(each))
