"""The limits that freecell_site/serving/server.py adds to Daphne."""

import asyncio
import json
import signal
import socket
import struct
import sys
import threading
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
from tests.deployment.hosts import WITHOUT_SOLVER
from tests.harness.server import ROOT, Server
from tests.harness.waiting import eventually

MEGABYTE = 1024 * 1024
# `freecell`, which logs how many requests and sockets it holds when it gets SIGUSR1.
COUNTING = f"""
import gc, runpy, signal, sys

def count(*_):
    gc.collect()
    kinds = [type(each).__name__ for each in gc.get_objects()]
    print("Holding", sum(kind.startswith("_Bounded") for kind in kinds), flush=True)

signal.signal(signal.SIGUSR1, count)
sys.path.insert(0, {str(ROOT)!r})
runpy.run_path({str(ROOT / "manage.py")!r}, run_name="__main__")
"""


def handshake(server, owner):
    return (
        f"GET /ws/games/{owner.new_game()['id']}/ HTTP/1.1\r\nHost: 127.0.0.1:{server.port}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        f"Cookie: sessionid={owner.http.cookies['sessionid']}\r\n\r\n"
    ).encode()


async def answer(handler):
    incoming = asyncio.Queue()
    incoming.put_nowait({"type": "http.request", "body": b"whole"})
    scope = {"type": "http", "method": "POST", "path": "/", "headers": []}
    await handler(scope, incoming.get, AsyncMock())


def open_channel():
    channel, transport = serving.BoundedChannel(), StringTransport()
    channel.factory = SimpleNamespace(server=Mock(proxy_forwarded_address_header=None))
    channel.factory.server.create_application.return_value = None
    channel.makeConnection(transport)
    return channel, transport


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


def test_a_client_that_sends_faster_than_it_is_answered_is_not_read():
    protocol = serving._BoundedSocket()
    protocol.transport, protocol.application_queue = StringTransport(), asyncio.Queue()
    protocol.client_addr, protocol.state = None, protocol.STATE_OPEN
    protocol.factory = protocol.sendPreparedMessage = Mock()
    for _ in range(40):
        protocol.onMessage(b"{}", False)
    assert protocol.transport.producerState == "paused"
    protocol.application_queue = asyncio.Queue()
    protocol.serverSend("{}")
    assert protocol.transport.producerState == "producing"


def test_a_handshake_may_have_no_body(server):
    with post(server, "Upgrade: WebSocket\r\nContent-Length: 1") as raw:
        assert raw.recv(12) == b"HTTP/1.1 413"


def test_a_form_is_not_parsed_on_the_loop():
    channel, _ = open_channel()
    form = b"a=b&" * MEGABYTE
    channel.dataReceived(
        b"POST / HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        b"Content-Length: %d\r\n\r\n%s" % (len(form), form)
    )
    channel.factory.server.create_application.assert_called_once()
    assert not channel.requests[0].args


def test_an_error_in_the_middle_of_an_answer_only_ends_its_connection():
    channel, transport = open_channel()
    channel.dataReceived(b"GET / HTTP/1.1\r\n\r\n")
    channel.factory.server.server_name = None
    channel.requests[0].handle_reply({"type": "http.response.start", "status": 200})
    channel.requests[0].handle_exception(OSError())
    assert transport.disconnecting


def test_connections_that_are_reset_are_cleared_up(owner):
    with Server(command=(sys.executable, "-c", COUNTING), **WITHOUT_SOLVER) as server:
        page = b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        for request in (page, page[:20], handshake(server, owner)):
            for seconds in (0, 0.001, 0.005, 0.02, 0.1):
                with socket.create_connection(("127.0.0.1", server.port)) as raw:
                    raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
                    raw.sendall(request)
                    time.sleep(seconds)

        def holds_none():
            server.process.send_signal(signal.SIGUSR1)
            time.sleep(0.5)
            return "Holding 0" in server.log

        assert eventually(holds_none)
        assert "Traceback" not in server.log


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
    channel, transport = open_channel()

    def dropped_at(seconds):
        monkeypatch.setattr(serving, "monotonic", lambda: seconds)
        channel.dataReceived(piece if seconds else start)
        return transport.disconnecting

    assert next(filter(dropped_at, range(0, 600, 20)), None) == dropped_after


def test_requests_in_turn_share_a_thread(server):
    handler, threads = OneThreadHandler(), []
    handler.get_response = lambda _: threads.append(threading.current_thread()) or HttpResponse()

    async def ask_twice():
        for _ in range(2):
            await answer(handler)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, ask_twice()).result()
    assert threads[0] is threads[1]


def test_a_view_keeps_its_body_when_a_stopping_server_cancels_the_request(server):
    handler, read = OneThreadHandler(), Future()

    def slow_view(request):
        time.sleep(0.4)
        read.set_result(request.read())
        return HttpResponse()

    async def cancel_midway():
        with suppress(TimeoutError):
            await asyncio.wait_for(answer(handler), 0.2)
        await asyncio.sleep(0.4)

    handler.get_response = slow_view
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, cancel_midway()).result()
    assert read.result(5) == b"whole"


@pytest.mark.parametrize(
    ("first_byte", "payload", "count"),
    [
        (0x81, json.dumps({"id": "k", "version": 0, "type": "undo"}).encode(), 30_000),
        (0x89, b"p" * 125, 100_000),
    ],
    ids=["commands", "pings"],
)
def test_a_client_that_stops_reading_is_dropped(server, owner, first_byte, payload, count):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as raw:
        raw.sendall(handshake(server, owner))
        assert raw.recv(12) == b"HTTP/1.1 101"
        frame = bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload
        with suppress(ConnectionError):
            raw.sendall(frame * count)
        # Well before a missed ping would have ended it.
        assert eventually(lambda: owner.get("games/current/")["away"], 18)
