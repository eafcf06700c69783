"""Imports run one way, through the layers that docs/architecture.md lists from the bottom up."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from workbench import CHECKOUT

SOURCE = CHECKOUT / "linter"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(SOURCE.glob("claimlint/**/*.py"))
}
SECTION = (CHECKOUT / "docs" / "architecture.md").read_text("utf-8").split("## Layers")[1].split("\n## ")[0]
LAYERS = [name for cell in re.findall(r"(?m)^\|(.*?)\|", SECTION) for name in re.findall(r"`(\w+)`", cell)]


def imported_by(module):
    """Late imports count, and so do those for the type checker. Anyone may import the version."""
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in MODULES)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names if alias.name != "__version__")
            yield from MODULES.keys() & {name if name in MODULES else node.module for name in names}


def height(module):
    """The root offers the public API, so it stands above everything."""
    return LAYERS.index(module.split(".")[1]) if "." in module else len(LAYERS)


def test_the_docs_list_every_layer_once():
    assert sorted(LAYERS) == sorted({module.split(".")[1] for module in MODULES if "." in module})


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_from_those_before_it(layer):
    modules = [module for module in MODULES if height(module) == LAYERS.index(layer)]
    assert not [(one, other) for one in modules for other in imported_by(one) if height(other) > height(one)]


def test_no_modules_import_each_other_in_a_cycle():
    try:
        TopologicalSorter({module: set(imported_by(module)) for module in MODULES}).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
