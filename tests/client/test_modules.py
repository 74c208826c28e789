"""Runs the tests of the client's pure modules, which are the `*.test.js` files beside this one."""

import shutil
from pathlib import Path

import pytest

from freecell_site.serving import browser_engine
from tests.client.node import run_node
from tests.harness.server import ROOT

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """This folder in a copy of the tree that also has the compiled engine."""
    root = tmp_path_factory.mktemp("client")
    for folder in ("frontend/static/js", "tests/client"):
        shutil.copytree(ROOT / folder, root / folder)
    shutil.copy(ROOT / "package.json", root)
    (root / "frontend/static" / browser_engine.MODULE).write_text(browser_engine.compile_engine())
    return root / "tests/client"


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_in_node(name, copy):
    result = run_node("--test-reporter=spec", name, cwd=copy)
    assert result.returncode == 0, result.stdout
    assert " pass 0\n" not in result.stdout
