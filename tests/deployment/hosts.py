"""A FreeCell host apart from the shared one, and what its people do there."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

import psycopg

from games.runtime.slugs import random_slug
from tests.harness.client import Client, Json, Socket
from tests.harness.lines import any_move
from tests.harness.server import FREECELL, Server, child_environment
from tests.harness.services import Postgres

PASSWORD = "a long quiet evening"
WITHOUT_SOLVER = {"PYTHONPATH": str(Path(__file__).with_name("no_solver"))}


class Host:
    def __init__(self, data: Path, command: Sequence[str] = FREECELL, **environment: str) -> None:
        self.data = data
        self.command = command
        self.environment = {
            "FREECELL_DATA_DIR": str(data),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "DJANGO_ALLOW_ASYNC_UNSAFE": "",
            **WITHOUT_SOLVER,
        } | environment

    def server(self, *arguments: str, **environment: str) -> Server:
        return Server(*arguments, command=self.command, **self.environment | environment)

    def run(self, *arguments: object, **environment: str) -> str:
        environment = child_environment(**self.environment | environment)
        return run(*self.command, *arguments, env=environment)

    def refusal(self, *arguments: object, **environment: str) -> str:
        """What a command that must fail says."""
        environment = child_environment(**self.environment | environment)
        result = _finish([*self.command, *arguments], env=environment)
        assert result.returncode == 1, result.stdout
        assert "Traceback" not in result.stdout, result.stdout
        return result.stdout


def run(*command: object, **options: object) -> str:
    result = _finish(command, **options)
    assert result.returncode == 0, result.stdout
    return result.stdout


def _finish(command, **options):
    return subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=300,
        **options,
    )


def query(url: str, sql: str) -> list[tuple[object, ...]]:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else []


def new_database(postgres: Postgres) -> str:
    name = f"test_{random_slug().lower()}"
    query(postgres.url, f"CREATE DATABASE {name}")
    return postgres.url.removesuffix("postgres") + name


def sign_up(client: Client, username: str) -> None:
    form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    assert client.submit("/accounts/signup/", **form).status_code == 302


def session_of(client: Client) -> str:
    return client.http.cookies["sessionid"]


def play_a_move(client: Client, **socket_options: object) -> Json:
    game = client.new_game(difficulty="easy")
    with client.socket(f"/ws/games/{game['id']}/", **socket_options) as socket:
        socket.receive()
        state = socket.do("move", **any_move(socket.state))
    assert state["moves"] == 1
    return state


def play_a_move_over_wss(browser, site, trust):
    headers = {"Origin": site, "X-CSRFToken": browser.cookies["csrftoken"]}
    game = browser.post("/api/v1/games/", json={"deal": 1}, headers=headers).json()
    assert all(cookie.secure for cookie in browser.cookies.jar)
    address = f"{site.replace('https', 'wss')}/ws/games/{game['id']}/"
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    with Socket(address, cookie, ssl=trust, origin=site) as socket:
        socket.receive()
        assert socket.do("move", **any_move(socket.state))["moves"] == 1
