import importlib
import shutil
import sys
import tomllib

import pytest

from combat_es import installed
from tests.plug_in import EXAMPLE


class Site:
    """A folder on the path, with packages laid out in it as an installer would leave them."""

    def __init__(self, folder):
        self.folder = folder
        self.modules = []

    def install(self, package, module, source, entries):
        info = self.folder / f"{package.replace('-', '_')}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        lines = [f"{name} = {value}\n" for name, value in entries.items()]
        (info / "entry_points.txt").write_text(f"[combat.systems]\n{''.join(lines)}")
        (self.folder / f"{module}.py").write_text(source, encoding="utf-8")
        self.modules.append(module)
        self._forget()

    def install_example(self, name="snowballs", edit=lambda source: source):
        """Under another `name`, it is a system that can be nowhere else on the path."""
        project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
        entry = project["entry-points"]["combat.systems"]["snowballs"].replace("snowballs", name)
        source = (EXAMPLE / "snowballs.py").read_text(encoding="utf-8")
        source = source.replace('"snowballs",', f'"{name}",')
        self.install(f"combat-{name}", name, edit(source), {name: entry})

    def uninstall_all(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self._forget()

    def _forget(self):
        for module in self.modules:
            sys.modules.pop(module, None)
        importlib.invalidate_caches()
        installed.system.cache_clear()


@pytest.fixture
def site(tmp_path_factory, monkeypatch):
    site = Site(tmp_path_factory.mktemp("site"))
    monkeypatch.syspath_prepend(site.folder)
    yield site
    site.uninstall_all()
