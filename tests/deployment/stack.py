"""Compose reads its files, and then its services' commands run here, without containers."""

import json
import os
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.deployment.hosts import Host, query, run
from tests.harness.server import ROOT
from tests.harness.services import MissingProgram, Postgres, find_program, free_port
from tests.harness.waiting import eventually

METRICS_TOKEN = "a-token-for-prometheus"


def services(**variables):
    environment = {name: os.environ[name] for name in ("PATH", "HOME")} | variables
    for compose in (["docker", "compose"], ["docker-compose"]):
        if not shutil.which(compose[0]):
            continue
        version = subprocess.run([*compose, "version"], capture_output=True, text=True)
        # Compose 1 spells its name another way.
        if version.stdout.startswith("Docker Compose"):
            arguments = ["--env-file", os.devnull, "config", "--format", "json"]
            return json.loads(run(*compose, *arguments, env=environment, cwd=ROOT))["services"]
    raise MissingProgram("Docker Compose 2 or later is not installed")


class Stack:
    """Swaps the containers' paths, names and ports for this machine's."""

    def __init__(self, folder):
        self.folder = folder
        self.secrets = folder / "secrets"
        self.ports = {name: free_port() for name in ("postgres", "redis", "http", "https")}
        self.domain = f"localhost:{self.ports['https']}"
        self.services = services(FREECELL_DOMAIN=self.domain, FREECELL_METRICS_TOKEN=METRICS_TOKEN)
        self.swaps = {
            "/secrets": str(self.secrets),
            "/make-secrets.sh": str(ROOT / "deploy" / "make-secrets.sh"),
            "postgres:5432": f"127.0.0.1:{self.ports['postgres']}",
            "redis:6379": f"127.0.0.1:{self.ports['redis']}",
            "127.0.0.1:80/": f"127.0.0.1:{self.ports['http']}/",
            "redis-cli": f"redis-cli -p {self.ports['redis']}",
            "$$": "$",
        }

    def native(self, text):
        for inside, outside in self.swaps.items():
            text = text.replace(inside, outside)
        return text

    def command(self, name):
        program, *arguments = map(self.native, self.services[name]["command"])
        return [find_program(program), *arguments]

    def environment(self, name):
        return {
            key: self.native(value) for key, value in self.services[name]["environment"].items()
        }

    def is_healthy(self, name):
        kind, *check = map(self.native, self.services[name]["healthcheck"]["test"])
        program, *arguments = ["sh", "-c", *check] if kind == "CMD-SHELL" else check
        command = [find_program(program), *arguments]
        environment = {"PATH": os.environ["PATH"], "PGPORT": str(self.ports["postgres"])}
        return subprocess.run(command, env=environment, capture_output=True).returncode == 0

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    @contextmanager
    def running(self, name, command, environment=None):
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                command, env=environment, cwd=self.folder, stdout=log, stderr=log
            )
        try:
            eventually(lambda: self.is_healthy(name), 60)
            yield
        finally:
            process.kill()
            process.wait()

    def make_secrets(self):
        self.secrets.mkdir()
        run(*self.command("secrets"))
        for path in self.secrets.iterdir():
            path.write_text(self.native(path.read_text()))

    @contextmanager
    def postgres(self):
        """Does what PostgreSQL's image does with its variables."""
        environment = self.environment("postgres")
        user = environment["POSTGRES_USER"]
        password = Path(environment["POSTGRES_PASSWORD_FILE"]).read_text()
        with Postgres(self.ports["postgres"]) as postgres:
            query(postgres.url, f"CREATE DATABASE {user}")
            query(postgres.url, f"ALTER ROLE {user} PASSWORD '{password}'")
            [(rules,)] = query(postgres.url, "SHOW hba_file")
            Path(rules).write_text("host all all all scram-sha-256\n")
            query(postgres.url, "SELECT pg_reload_conf()")
            assert self.is_healthy("postgres")
            yield

    def redis(self):
        loopback = ["--bind", "127.0.0.1", "--port", str(self.ports["redis"])]
        return self.running("redis", [*self.command("redis"), *loopback])

    def app(self):
        program, subcommand, *arguments = self.services["app"]["command"]
        assert subcommand == "serve"
        command = [str(Path(sys.executable).with_name(program))]
        host = Host(self.folder / "data", command, **self.environment("app"))
        return host.server(*arguments, "--host", "127.0.0.1")

    def caddy(self, app):
        """With its own certificate authority, which nothing but this test trusts."""
        options = ["local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
        options.append(f"http_port {self.ports['http']}")
        text = (ROOT / "deploy" / "Caddyfile").read_text()
        assert text.startswith("{\n\tadmin off\n")
        text = "\n".join(["{", *options, text[2:]]).replace("app:8000", f"127.0.0.1:{app.port}")
        (self.folder / "Caddyfile").write_text(text)
        environment = self.environment("caddy") | {"HOME": str(self.folder)}
        return self.running("caddy", [find_program("caddy"), "run"], environment)

    def trust(self):
        eventually(lambda: "certificate obtained" in self.log("caddy"))
        [authority] = self.folder.glob("**/pki/authorities/local/root.crt")
        return ssl.create_default_context(cafile=authority)
