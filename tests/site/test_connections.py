"""The limits that freecell_site/serving/server.py adds to Daphne."""

import asyncio
import json
import socket
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from django.http import HttpResponse
from twisted.internet.testing import StringTransport

from freecell_site.serving import server as serving
from freecell_site.serving.handler import OneThreadHandler
from tests.harness.waiting import eventually

MEGABYTE = 1024 * 1024


def post(server, header):
    raw = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    raw.sendall(f"POST /admin/ HTTP/1.1\r\nHost: 127.0.0.1\r\n{header}\r\n\r\n".encode())
    return raw


def test_an_upload_declared_too_large_is_refused_before_it_is_sent(server):
    with post(server, f"Content-Length: {serving.LARGEST_UPLOAD + 1}") as raw:
        assert raw.makefile("rb").read().startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(("ending", "status"), [(b"0\r\n\r\n", b"403"), (b"1\r\nx\r\n", b"413")])
def test_a_chunked_upload_is_refused_at_the_first_byte_too_many(server, ending, status):
    with post(server, "Transfer-Encoding: chunked") as raw:
        for _ in range(serving.LARGEST_UPLOAD // MEGABYTE):
            raw.sendall(b"%x\r\n%s\r\n" % (MEGABYTE, b"x" * MEGABYTE))
        raw.sendall(ending)
        assert raw.recv(12) == b"HTTP/1.1 " + status


def test_a_chunked_body_is_read_and_limited_like_any_other(owner):
    def send(*chunks):
        headers = {"Content-Type": "application/json"}
        return owner.request("POST", "games/", content=iter(chunks), headers=headers)

    assert send(b'{"deal"', b": 617}").json()["deal"] == 617
    assert send(b" " * MEGABYTE, b"{}").status_code == 413


@pytest.mark.parametrize(
    ("start", "piece", "dropped_after"),
    [
        (b"G", b"E", 40),
        (b"GET / HTTP/1.1\r\nA: ", b"b", 40),
        (b"POST / HTTP/1.1\r\nContent-Length: 9000000\r\n\r\n" + b"x" * MEGABYTE, b"x", 40),
        (b"POST / HTTP/1.1\r\nContent-Length: 9000000\r\n\r\n", b"x" * 20_000, None),
    ],
    ids=["request line", "header", "body after a fast start", "a slow but steady upload"],
)
def test_a_request_that_trickles_in_is_dropped(monkeypatch, start, piece, dropped_after):
    channel, transport = serving.BoundedChannel(), StringTransport()
    channel.factory = SimpleNamespace(server=Mock())
    channel.makeConnection(transport)

    def dropped_at(seconds):
        monkeypatch.setattr(serving, "monotonic", lambda: seconds)
        channel.dataReceived(piece if seconds else start)
        return transport.disconnecting

    assert next(filter(dropped_at, range(0, 600, 20)), None) == dropped_after


def test_a_view_keeps_its_body_when_a_stopping_server_cancels_the_request(server):
    handler, read = OneThreadHandler(), Future()

    def slow_view(request):
        time.sleep(0.4)
        read.set_result(request.read())
        return HttpResponse()

    async def cancel_midway():
        scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
        receive = AsyncMock(return_value={"type": "http.request", "body": b"whole"})
        with suppress(TimeoutError):
            await asyncio.wait_for(handler(scope, receive, AsyncMock()), 0.2)
        await asyncio.sleep(0.4)

    handler.get_response = slow_view
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, cancel_midway()).result()
    assert read.result(5) == b"whole"


def test_a_client_that_stops_reading_is_dropped(server, owner):
    state = owner.new_game()
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as raw:
        raw.sendall(
            f"GET /ws/games/{state['id']}/ HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
            f"Cookie: sessionid={owner.http.cookies['sessionid']}\r\n\r\n".encode()
        )
        assert raw.recv(12) == b"HTTP/1.1 101"
        undo = json.dumps({"id": "k", "version": 0, "type": "undo"}).encode()
        frame = bytes([0x81, 0x80 | len(undo), 0, 0, 0, 0]) + undo
        with suppress(ConnectionError):
            raw.sendall(frame * 30_000)
        # Well before a missed ping would have ended it.
        assert eventually(lambda: owner.get(f"games/{state['id']}/")["away"], 18)
