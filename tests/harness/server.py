"""`freecell serve` as a child process."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tests.harness.client import Client
from tests.harness.services import free_port
from tests.harness.waiting import eventually

ROOT = Path(__file__).resolve().parents[2]
FREECELL = (sys.executable, str(ROOT / "manage.py"))


def child_environment(**overrides: str) -> dict[str, str]:
    """This process's environment, which names its database, under the real settings."""
    inherited = {
        name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"
    }
    # Compiling Django afresh would be most of the cost of each command.
    return inherited | {"PYTHONDONTWRITEBYTECODE": ""} | overrides


class Server:
    def __init__(
        self, *arguments: str, command: Sequence[str] = FREECELL, **environment: str
    ) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*command, "serve", "--port", str(self.port), *arguments]
        self.environment = child_environment(**environment)
        self._folder = tempfile.TemporaryDirectory(prefix="freecell-server-")
        self._log = Path(self._folder.name, "log")
        self._log.touch()

    @property
    def log(self) -> str:
        return self._log.read_text()

    def start(self) -> None:
        if self.environment["FREECELL_DATA_DIR"] == os.environ["FREECELL_DATA_DIR"]:
            # Tests run a second server, with other settings, on the shared SQLite database.
            Path(os.environ["FREECELL_DATA_DIR"], "freecell.sqlite3.serving").unlink(True)
        earlier = len(self.log)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, cwd=self._folder.name, stdout=log, stderr=log
            )
        eventually(
            lambda: "is ready at" in self.log[earlier:] or self.process.poll() is not None, 90
        )
        if self.process.poll() is not None:
            raise RuntimeError(f"The server did not start:\n{self.log}")

    def wait_for_solver(self) -> None:
        """So that its loading, or its first compile, is not timed as something else."""
        visitor = Client(self.url)
        visitor.send(visitor.new_game(), "hint")
        visitor.close()

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        self.process.send_signal(how)
        self.process.wait(30)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(signal.SIGKILL)
        self._folder.cleanup()
