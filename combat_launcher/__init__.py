"""Starts the `combat` command, and never another program's `cli` or `projections` package.

Those names are common. Another program's package may come earlier on the import path, or may have
been installed over ours.
"""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

SHARED_NAMES = ("cli", "projections")


def main() -> None:
    root = Path(__file__).parents[1]
    if changed := _changed_file(root):
        sys.exit(
            f"combat cannot start: {changed} has been replaced or removed, probably by another "
            "program that has a package of the same name.\n"
            "Install combat again in an environment of its own, with pipx or `uv tool`."
        )
    for name in SHARED_NAMES:
        _import_from(root, name)

    from cli.__main__ import main as run

    run()


def _changed_file(root: Path) -> Path | None:
    """A module whose size is not what the installer recorded. A checkout has no such record."""
    for record in root.glob("combat_es-*.dist-info/RECORD"):
        for row in record.read_text(encoding="utf-8").splitlines():
            name, size = row.partition(",")[0], row.rpartition(",")[2]
            if name.partition("/")[0] in SHARED_NAMES and name.endswith(".py") and size:
                try:
                    if (root / name).stat().st_size != int(size):
                        return root / name
                except OSError:
                    return root / name
    return None


def _import_from(root: Path, name: str) -> None:
    """Import a package from this folder, whatever the import path holds."""
    spec = PathFinder.find_spec(name, [str(root)])
    if name not in sys.modules and spec and spec.loader:
        sys.modules[name] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])
