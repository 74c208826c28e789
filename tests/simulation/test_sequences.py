"""What the table shows is what the server keeps, whatever the player, line and storage do."""

import subprocess
import sys

import pytest

from tests.harness.server import ROOT

# So that two workers can share the sequences.
PARTS = 2


def simulate(*options):
    command = [sys.executable, "-m", "tests.simulation", *map(str, options)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    if result.returncode:
        pytest.fail(result.stdout + result.stderr, pytrace=False)
    print(result.stdout)


def test_named_sequences():
    simulate("--named")


@pytest.mark.parametrize("part", range(PARTS))
def test_random_sequences(part, pytestconfig):
    option = pytestconfig.getoption
    count = -(-option("sequences") // PARTS)
    going = ["--keep-going"] if option("keep_going") else []
    simulate("--sequences", count, "--first-seed", option("first_seed") + part * count, *going)
