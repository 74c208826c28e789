"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path
from typing import Self

from tests.harness.waiting import eventually


class MissingProgram(Exception):
    pass


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def find_program(name: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [
        *map(str, Path("/usr/lib/postgresql").glob("*/bin")),
        os.environ["PATH"],
        "/usr/sbin",
    ]
    if found := shutil.which(name, path=os.pathsep.join(folders)):
        return found
    raise MissingProgram(f"{name} is not installed")


class _Service:
    stop_signal = signal.SIGTERM

    def __init__(self, port: int | None = None) -> None:
        self.port = port or free_port()
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        if self.process:
            self.process.send_signal(self.stop_signal)
            self.process.wait(30)
            self.process = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


class Redis(_Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}"

    def start(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            [find_program("redis-server"), *options], stdout=subprocess.DEVNULL
        )
        eventually(lambda: is_listening(self.port))


class Postgres(_Service):
    stop_signal = signal.SIGINT
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    _folder: Path | None = None

    @property
    def url(self) -> str:
        return f"postgres://freecell@127.0.0.1:{self.port}/postgres"

    def start(self) -> None:
        if not self._folder:
            initdb = find_program("initdb")
            self._folder = Path(tempfile.mkdtemp(prefix="freecell-postgres-"))
            if self.user:
                shutil.chown(self._folder, self.user)
            command = [initdb, "--no-sync", "-U", "freecell", "-A", "trust", "-E", "UTF8", "."]
            subprocess.run(
                command, cwd=self._folder, user=self.user, check=True, capture_output=True
            )
        options = ["-D", ".", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen(
            [find_program("postgres"), *options],
            cwd=self._folder,
            user=self.user,
            stderr=subprocess.DEVNULL,
        )
        ready = [
            find_program("pg_isready"),
            "-q",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-U",
            "freecell",
        ]
        eventually(lambda: subprocess.run(ready, check=False).returncode == 0, 60)

    def __exit__(self, *_: object) -> None:
        self.stop()
        if self._folder:
            shutil.rmtree(self._folder)
