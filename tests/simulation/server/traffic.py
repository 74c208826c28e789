"""Hands requests and frames to the ASGI application, as Daphne would."""

import asyncio

from freecell_site.asgi import application


def _scope(kind, address, headers):
    path, _, query = address.partition("?")
    return {
        "type": kind,
        "http_version": "1.1",
        "path": path,
        "raw_path": path.encode(),
        "root_path": "",
        "query_string": query.encode(),
        "headers": [(name.lower().encode(), value.encode()) for name, value in headers.items()],
        "client": ("127.0.0.1", 50000),
        "server": ("127.0.0.1", 8000),
    }


async def request(method, address, headers, body):
    incoming, sent = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request", "body": body.encode()})
    headers |= {"content-length": str(len(body.encode()))}

    async def send(message):
        sent.append(message)

    await application(_scope("http", address, headers) | {"method": method}, incoming.get, send)
    return {
        "status": sent[0]["status"],
        "headers": [(name.decode().lower(), value.decode()) for name, value in sent[0]["headers"]],
        "body": b"".join(message.get("body", b"") for message in sent[1:]).decode(),
    }


class Sockets:
    def __init__(self):
        self._open = {}
        # What the server has sent, with the number of its socket.
        self.outgoing = []

    def open(self, socket, address, headers):
        async def send(message):
            self.outgoing.append(message | {"socket": socket})

        incoming = asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})
        work = application(_scope("websocket", address, headers), incoming.get, send)
        self._open[socket] = incoming, asyncio.create_task(work)

    def send(self, socket, text):
        if socket in self._open:
            self._open[socket][0].put_nowait({"type": "websocket.receive", "text": text})

    def close(self, socket):
        if socket in self._open:
            self._open.pop(socket)[0].put_nowait({"type": "websocket.disconnect", "code": 1006})

    def close_all(self):
        for socket in list(self._open):
            self.close(socket)
