"""Runs the tests of the client's pure modules, which are the `*.test.js` files beside this one."""

from pathlib import Path

import pytest

from tests.client.node import run_node

HERE = Path(__file__).parent


@pytest.mark.parametrize("name", sorted(path.name for path in HERE.glob("*.test.js")))
def test_in_node(name):
    result = run_node("--test-reporter=spec", name, cwd=HERE)
    assert result.returncode == 0, result.stdout
    assert " pass 0\n" not in result.stdout
