"""One device, speaking the public REST and socket interfaces."""

import json
import ssl
from typing import Any, Self

import httpx
from websockets.sync.client import connect

from games.runtime.slugs import random_slug

Json = dict[str, Any]

CSRF = "c" * 32
# Building one takes longer than most tests.
_TLS = ssl.create_default_context()


def command(state: Json, kind: str, **fields: Any) -> Json:
    return {"id": random_slug(), "version": state["version"], "type": kind} | fields


class Client:
    def __init__(self, url: str, session: str | None = None, token: str | None = None) -> None:
        self.url = url
        self.http = httpx.Client(base_url=url, timeout=90, verify=_TLS, trust_env=False)
        self.sockets: list[Socket] = []
        if token:
            self.http.headers["Authorization"] = f"Bearer {token}"
        else:
            self.http.cookies.set("csrftoken", CSRF, "127.0.0.1")
        if session:
            self.http.cookies.set("sessionid", session, "127.0.0.1")

    def request(
        self, method: str, path: str, body: object = None, **options: Any
    ) -> httpx.Response:
        """A path with no leading slash is under /api/v1/."""
        headers = {"X-CSRFToken": self.http.cookies.get("csrftoken") or ""} | options.pop(
            "headers", {}
        )
        address = path if path.startswith("/") else f"/api/v1/{path}"
        return self.http.request(method, address, json=body, headers=headers, **options)

    def get(self, path: str) -> Json:
        return _accepted(self.request("GET", path))

    def post(self, path: str, **body: Any) -> Json:
        return _accepted(self.request("POST", path, body))

    def submit(self, path: str, **form: Any) -> httpx.Response:
        return self.request("POST", path, data=form)

    def new_game(self, **wish: Any) -> Json:
        return self.post("games/", **wish or {"deal": 1})

    def share(self, game_id: str) -> str:
        """The key of the game's link to watch."""
        return str(self.post(f"games/{game_id}/share/")["url"]).split("/")[-2]

    def send(self, state: Json, kind: str, **fields: Any) -> Json:
        """One command over REST, and its reply."""
        path = f"games/{state['id']}/commands/"
        reply: Json = self.request("POST", path, command(state, kind, **fields)).json()
        return reply

    def socket(self, path: str, **options: Any) -> "Socket":
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies.jar)
        headers = {"Cookie": cookies, "Authorization": self.http.headers.get("Authorization", "")}
        self.sockets.append(Socket(self.url.replace("http", "ws") + path, headers, **options))
        return self.sockets[-1]

    def sit(self, state: Json, query: str = "") -> "Socket":
        """Open a game's socket, and read its first state."""
        socket = self.socket(f"/ws/games/{state['id']}/{query}")
        socket.receive()
        return socket

    def close(self) -> None:
        for socket in self.sockets:
            socket.close()
        self.http.close()


class Socket:
    state: Json

    def __init__(self, url: str, headers: dict[str, str], **options: Any) -> None:
        options = {
            "proxy": None,
            "max_queue": None,
            "close_timeout": 1,
            "ping_interval": None,
        } | options
        self.connection = connect(url, additional_headers=headers, **options).__enter__()

    def receive(self, seconds: float = 90) -> Json:
        message: Json = json.loads(self.connection.recv(seconds))
        if "game" in message:
            self.state = message["game"]
        return message

    def write(self, message: Json) -> None:
        self.connection.send(json.dumps(message))

    def ask(self, message: Json) -> Json:
        self.write(message)
        while (reply := self.receive()).get("reply_to") != message["id"]:
            pass
        return reply

    def send(self, kind: str, **fields: Any) -> Json:
        return self.ask(command(self.state, kind, **fields))

    def do(self, kind: str, **fields: Any) -> Json:
        """A command that must be accepted. Returns the state."""
        reply = self.send(kind, **fields)
        assert reply["type"] == "state", reply["message"]
        return self.state

    def wait_for(self, seconds: float = 15, **expected: Any) -> Json:
        while not expected.items() <= self.state.items():
            self.receive(seconds)
        return self.state

    def close(self) -> None:
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _accepted(response: httpx.Response) -> Json:
    assert response.is_success, f"{response.status_code}: {response.text[:300]}"
    answer: Json = response.json()
    return answer
