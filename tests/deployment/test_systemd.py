"""No systemd runs here. It checks the unit, whose command and environment then run without it."""

import sys
from pathlib import Path

from tests.deployment.hosts import Host, play_a_move, run
from tests.harness.server import ROOT
from tests.harness.services import find_program


def test_the_unit_is_valid_and_its_command_serves_and_stops(tmp_path, visit):
    text = (ROOT / "deploy" / "freecell.service").read_text()
    text = text.replace("/opt/freecell/bin", str(Path(sys.executable).parent))
    unit = tmp_path / "freecell.service"
    unit.write_text(text.replace("/var/", f"{tmp_path}/"))
    assert str(unit) not in run(find_program("systemd-analyze"), "verify", "--man=no", unit)

    values = dict(line.split("=", 1) for line in unit.read_text().splitlines() if "=" in line)
    environment = dict(pair.split("=") for pair in values["Environment"].split())
    data = tmp_path / "lib" / values["StateDirectory"]
    assert environment["FREECELL_DATA_DIR"] == environment["HOME"] == str(data)
    program, subcommand = values["ExecStart"].split()
    assert subcommand == "serve"
    with Host(data, [program], **environment).server() as server:
        play_a_move(visit(server.url))
        server.stop()
        assert server.process.returncode == 0
