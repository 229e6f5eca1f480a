"""The layout that import-linter's contracts cannot express."""

from graphlib import TopologicalSorter
from pathlib import Path

import pytest

grimp = pytest.importorskip("grimp")

ROOT = Path(__file__).parents[1]
PACKAGES = [each.parent.name for each in ROOT.glob("[cp]*/__init__.py")]


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph(*PACKAGES, cache_dir=None, exclude_type_checking_imports=True)


def test_no_module_imports_itself_by_any_path(graph):
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_the_command_line_uses_few_modules_of_the_core(graph):
    used = {
        imported
        for module in graph.find_descendants("cli")
        for imported in graph.find_modules_directly_imported_by(module)
        if imported.partition(".")[0] == "combat_es"
    }
    assert len(used) <= 6, sorted(used)


def test_projections_has_few_loose_modules():
    assert len(list((ROOT / "projections").glob("*.py"))) <= 10
