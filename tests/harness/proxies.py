"""nginx and PgBouncer on loopback."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.harness.server import ROOT
from tests.harness.services import Postgres, find_program, free_port, is_listening
from tests.harness.waiting import eventually


@contextmanager
def _folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="freecell-proxy-") as name:
        if Postgres.user:
            shutil.chown(name, Postgres.user)
        yield Path(name)


@contextmanager
def _running(command: list[str], port: int, folder: Path) -> Iterator[None]:
    with subprocess.Popen(command, cwd=folder, user=Postgres.user) as process:
        try:
            eventually(lambda: is_listening(port) or process.poll() is not None)
            assert process.poll() is None, f"{command[0]} did not start"
            yield
        finally:
            process.kill()


@contextmanager
def nginx(app_port: int, *changes: tuple[str, str], port: int = 0) -> Iterator[int]:
    """deploy/nginx.conf, with each (old, new) change. Its certificate is self-signed."""
    port = port or free_port()
    text = (ROOT / "deploy" / "nginx.conf").read_text()
    for old, new in changes:
        assert old in text, old
        text = text.replace(old, new)
    for pattern, local in {
        r"listen \[::\].*": "",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "server 127.0.0.1:8000": f"server 127.0.0.1:{app_port}",
        "/etc/letsencrypt/live/cards.example.org/|/var/log/nginx/": "",
    }.items():
        text = re.sub(pattern, local, text)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    certificate = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
        "-keyout privkey.pem -out fullchain.pem"
    )
    with _folder() as folder:
        command = [find_program("openssl"), *certificate.split()]
        subprocess.run(command, cwd=folder, user=Postgres.user, check=True, capture_output=True)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}} http {{ {scratch}\n{text} }}"
        )
        command = [find_program("nginx"), "-p", str(folder), "-c", "nginx.conf", "-e", os.devnull]
        with _running(command, port, folder):
            yield port


@contextmanager
def pgbouncer(postgres: Postgres, user: str) -> Iterator[tuple[Path, int]]:
    """In transaction mode. Gives its socket's directory, and its port."""
    port = free_port()
    with _folder() as folder:
        (folder / "users").write_text(f'"{user}" ""\n')
        (folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\n"
            f"unix_socket_dir = {folder}\nauth_type = trust\nauth_file = users\n"
            # Each transaction gets another session than the last, as on a busy site.
            "pool_mode = transaction\nserver_round_robin = 1\n"
        )
        with _running([find_program("pgbouncer"), "-q", "ini"], port, folder):
            yield folder, port
