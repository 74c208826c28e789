"""Generated requests against the API's own schema."""

import subprocess
import sys
from pathlib import Path

import pytest

from games.players.models import ApiToken
from tests.harness.games import ranked_win

CONFIGURATION = """
[dictionaries.games]
values = {games}
[dictionaries.races]
values = {races}
[dictionaries.levels]
values = ["easy", "daily"]
[parameters]
"path.game_id" = {{ dictionary = "games", probability = 0.8 }}
"path.race_id" = {{ dictionary = "races", probability = 0.8 }}
"path.level" = {{ dictionary = "levels", probability = 0.8 }}
"""


@pytest.mark.long
def test_no_request_breaks_the_server_or_its_schema(server, owner, player, tmp_path):
    games = [ranked_win(owner)["id"], owner.new_game()["id"]]
    races = [owner.post("races/", difficulty="easy")["id"]]
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(games=games, races=races))
    options = {
        "--header": f"Authorization: Bearer {ApiToken.issue(player, 'fuzz')}",
        "--checks": "not_a_server_error,content_type_conformance,response_schema_conformance",
        "--phases": "coverage,fuzzing",
        "--max-examples": "15",
        "--seed": "1",
    }
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{server.url}/api/v1/schema/",
    ]
    command += [f"{name}={value}" for name, value in options.items()]
    run = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=240, check=False
    )
    assert run.returncode == 0, run.stdout[-6000:] + run.stderr[-2000:]
    assert "passed" in run.stdout
