import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.deployment.hosts import Host, new_database, query, session_of
from tests.harness.lines import any_move
from tests.harness.processes import descendants, have_ended, workers_of
from tests.harness.services import free_port
from tests.harness.waiting import eventually

TOKEN = "a-token-for-prometheus"


@pytest.fixture(scope="module")
def shared(spare_postgres, spare_redis):
    return {
        "DATABASE_URL": new_database(spare_postgres),
        "REDIS_URL": spare_redis.url,
        "FREECELL_METRICS_TOKEN": TOKEN,
    }


@pytest.fixture(scope="module")
def _hosts(shared, tmp_path_factory):
    """Two hosts, each with its own data directory, started at once on an empty database."""
    servers = [
        Host(tmp_path_factory.mktemp("host"), **shared).server("--workers", count)
        for count in ("2", "1")
    ]
    with ExitStack() as stack:
        with ThreadPoolExecutor() as pool:
            list(pool.map(stack.enter_context, servers))
        yield servers
        # Unlike a kill, this lets the supervisor remove its metrics.
        servers[0].stop()


@pytest.fixture
def pair(_hosts):
    return _hosts[0]


@pytest.fixture
def other(_hosts):
    return _hosts[1]


@contextmanager
def only(worker, server):
    """Makes this worker the one to accept connections."""
    [rest] = workers_of(server) - {worker}
    os.kill(rest, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(rest, signal.SIGCONT)


def sit_at_each_worker(server, client, game):
    sockets = []
    for worker in workers_of(server):
        with only(worker, server):
            sockets.append(client.sit(game))
    return sockets


def metric(client, name):
    response = client.request("GET", "/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    families = text_string_to_metric_families(response.text)
    return sum(each.value for family in families for each in family.samples if each.name == name)


def test_hosts_that_start_together_prepare_the_database_once(pair, other, shared, visit):
    twice = "SELECT app, name FROM django_migrations GROUP BY app, name HAVING count(*) > 1"
    assert query(shared["DATABASE_URL"], twice) == []
    for server in (pair, other):
        assert visit(server.url).get("/healthz") == {"database": "ok", "redis": "ok"}
        assert "Traceback" not in server.log


def test_a_move_reaches_every_worker_and_host(pair, other, visit):
    client = visit(pair.url)
    game = client.new_game()
    sockets = sit_at_each_worker(pair, client, game)
    sockets.append(visit(other.url, session_of(client)).sit(game))
    for mover in sockets:
        moved = mover.do("move", **any_move(mover.state))
        for socket in sockets:
            assert socket.wait_for(version=moved["version"])["columns"] == moved["columns"]


def test_metrics_need_their_token_and_sum_the_workers(pair, visit):
    client = visit(pair.url)
    for header in ("", TOKEN, "Bearer wrong", f"Bearer {TOKEN}x"):
        response = client.request("GET", "/metrics", headers={"Authorization": header})
        assert response.status_code == 404
    eventually(lambda: metric(client, "freecell_sockets") == 0)
    sit_at_each_worker(pair, client, client.new_game())
    assert metric(client, "freecell_sockets") == 2
    assert TOKEN not in pair.log


def test_a_killed_worker_is_replaced(pair, visit):
    client = visit(pair.url)
    game = client.new_game()
    victim, survivor = workers_of(pair)
    with only(victim, pair):
        client.sit(game)
    doomed = {victim} | descendants(victim)
    os.kill(victim, signal.SIGKILL)
    [successor] = eventually(lambda: workers_of(pair) - {victim, survivor})
    assert f"Worker {victim} ended" in pair.log
    eventually(lambda: have_ended(doomed))
    eventually(lambda: metric(visit(pair.url), "freecell_sockets") == 0)
    with only(successor, pair):
        socket = client.socket(f"/ws/games/{game['id']}/", open_timeout=90)
    assert socket.receive()["game"]["id"] == game["id"]


def test_a_host_with_another_secret_key_is_refused(pair, shared, host):
    settings = {"DATABASE_URL": shared["DATABASE_URL"], "FREECELL_SECRET_KEY": "its own" * 5}
    said = host.refusal("serve", "--port", free_port(), **settings)
    assert "last used with another secret key" in said
    assert "freecell prepare --new-key" in said


def test_a_key_from_the_environment_is_never_stored(spare_postgres, host):
    url = new_database(spare_postgres)
    host.run("prepare", DATABASE_URL=url, FREECELL_SECRET_KEY="kept outside" * 3)
    assert "kept outside" not in str(query(url, "SELECT * FROM freecell_site_sitekey"))
    assert "another secret key" in host.refusal("prepare", DATABASE_URL=url)


def test_killing_the_supervisor_leaves_no_process_behind(shared, tmp_path):
    """test_compose.py stops one with SIGTERM."""
    with Host(tmp_path, **shared, TMPDIR=str(tmp_path)).server("--workers", "2") as server:
        family = descendants(server.process.pid)
    assert len(family) >= 2
    eventually(lambda: have_ended(family), 60)


def test_workers_need_postgresql_and_redis(host):
    said = host.refusal("serve", "--workers", 2)
    assert "--workers 2 needs DATABASE_URL (PostgreSQL) and REDIS_URL" in said
