import signal
import subprocess
import sys
from contextlib import contextmanager

from tests.deployment.hosts import play_a_move
from tests.harness.server import ROOT, child_environment
from tests.harness.services import free_port, is_listening
from tests.harness.waiting import eventually


@contextmanager
def daphne(host):
    port = free_port()
    command = ["-m", "daphne", "-v", "0", "-p", str(port), "freecell_site.asgi:application"]
    environment = child_environment(**host.environment)
    with subprocess.Popen([sys.executable, *command], env=environment, cwd=ROOT) as process:
        try:
            eventually(lambda: is_listening(port), 90)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.send_signal(signal.SIGKILL)


def test_plain_daphne_serves_and_is_healthy_only_on_a_database_that_fits(host, visit):
    with daphne(host) as url:
        client = visit(url)
        assert client.request("GET", "/healthz").status_code == 503
        host.run("prepare")
        assert client.get("/healthz") == {"database": "ok"}
        assert client.request("GET", "/").status_code == 200
        play_a_move(client)

        host.run("prepare", "--new-key", FREECELL_SECRET_KEY="another key" * 3)
        health = client.request("GET", "/healthz")
        assert (health.status_code, health.json()) == (503, {"database": "has another secret key"})
