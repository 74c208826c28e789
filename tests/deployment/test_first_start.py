import re
import shlex
import sqlite3
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from socket import create_connection

import pytest
from websockets.exceptions import InvalidStatus

from freecell_site.environment import own_addresses
from games.deals.catalogue import CATALOGUE
from tests.deployment.hosts import PASSWORD, Host, play_a_move, session_of, sign_up
from tests.harness.client import CSRF, Socket
from tests.harness.waiting import eventually

INSTALLED = [str(Path(sys.executable).with_name("freecell"))]
ADMIN = ("--noinput", "--username", "root", "--email", "root@example.org")


@pytest.fixture(scope="module")
def new_host(tmp_path_factory):
    return Host(tmp_path_factory.mktemp("first") / "data", INSTALLED)


@pytest.fixture(scope="module")
def first(new_host):
    with new_host.server("--host", "0.0.0.0") as server:
        yield server


def count(host, rows):
    with closing(sqlite3.connect(host.data / "freecell.sqlite3")) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_it_makes_a_private_key_and_loads_the_catalogue(first, new_host):
    key = new_host.data / "secret_key"
    assert len(key.read_text()) >= 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    assert stat.S_IMODE(new_host.data.stat().st_mode) == 0o700
    assert count(new_host, "deals_deal") == sum(
        len(file.read_text().splitlines()) - 1 for file in CATALOGUE.parent.glob("*.csv")
    )


def test_there_is_no_admin_until_the_printed_command_makes_one(first, new_host, visit):
    assert count(new_host, "players_player WHERE is_staff OR is_superuser") == 0
    command = shlex.split(re.search("To create an admin, run: (.*)", first.log)[1])
    assert "Give that command the same FREECELL_DATA_DIR." in first.log
    Host(new_host.data, command).run(*ADMIN, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    client = visit(first.url)
    client.submit("/accounts/login/", login="root", password=PASSWORD)
    assert client.request("GET", "/admin/").status_code == 200


def test_an_admin_can_be_made_before_the_first_start_and_during_another_command(host):
    with ThreadPoolExecutor() as pool:
        preparing = pool.submit(host.run, "prepare")
        said = host.run("createsuperuser", *ADMIN, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    assert said == "Superuser created successfully.\n"
    assert preparing.result() == "The database is ready.\n"
    assert count(host, "players_player WHERE is_superuser") == 1


def test_it_prints_and_answers_to_every_address_of_this_machine(first, visit):
    client = visit(first.url)
    game = client.new_game()
    cookie = {"Cookie": f"sessionid={session_of(client)}; csrftoken={CSRF}"}
    for address in own_addresses():
        name = f"{address}:{first.port}"
        assert "[" in address or f"FreeCell is ready at http://{name}/" in first.log
        headers = cookie | {"Host": name, "Origin": f"http://{name}"}
        assert client.request("POST", "games/", {"deal": 2}, headers=headers).is_success
        with open_as(first, name, game, cookie) as socket:
            assert socket.receive()["type"] == "state"


def test_it_answers_to_no_other_name(first, visit):
    client = visit(first.url)
    game = client.new_game()
    response = client.request("GET", "/", headers={"Host": "cards.example.org"})
    assert response.status_code == 400
    assert "FREECELL_URL" in response.text
    with pytest.raises(InvalidStatus):
        open_as(first, "cards.example.org", game, {"Cookie": f"sessionid={session_of(client)}"})
    assert "Traceback" not in first.log


def open_as(server, name, game, headers):
    """A socket that names another address, but travels over loopback."""
    wire = create_connection(("127.0.0.1", server.port))
    return Socket(
        f"ws://{name}/ws/games/{game['id']}/", headers, sock=wire, origin=f"http://{name}"
    )


def test_health_is_public_and_metrics_are_off(first, visit):
    client = visit(first.url)
    assert client.get("/healthz") == {"database": "ok"}
    for header in ("", "Bearer", "Bearer None"):
        response = client.request("GET", "/metrics", headers={"Authorization": header})
        assert response.status_code == 404


def test_the_log_names_requests_and_holds_no_secret(first, new_host, visit):
    client = visit(first.url)
    sign_up(client, "discreet")
    game = play_a_move(client)
    token = re.search(r"fc_[\w-]+", client.submit("/accounts/tokens/", name="bot").text)[0]
    client.request("GET", "me/", headers={"Authorization": f"Bearer {token}"})
    for path in ("/watch/{}/", "/accounts/password/reset/key/1-{}/", "/accounts/confirm-email/{}/"):
        client.request("GET", path.format("LinkSecret"))
        client.http.post(path.format("LinkSecret"))
    client.request("GET", f"games/{game['id']}/replay/?key=LinkSecret")
    eventually(lambda: f"GET /api/v1/games/{game['id']}/replay/" in first.log)
    key = (new_host.data / "secret_key").read_text()
    for secret in (PASSWORD, session_of(client), token, "LinkSecret", key):
        assert secret not in first.log


def test_a_taken_port_is_refused(first, host):
    assert f"Cannot listen on 127.0.0.1:{first.port}" in host.refusal("serve", "--port", first.port)


def test_a_second_server_on_the_same_data_is_refused(first, new_host, spare_redis):
    for url in ("", spare_redis.url):
        said = new_host.refusal("serve", "--port", 0, REDIS_URL=url)
        assert "Another `freecell serve` is using" in said
