"""The class of the pool's connections. The settings import this, so it imports no Django."""

import socket
import threading
from contextlib import suppress
from typing import Any, Self
from weakref import WeakSet

import psycopg

_lock = threading.Lock()
_connections: WeakSet["TrackedConnection"] = WeakSet()


class TrackedConnection(psycopg.Connection[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        with _lock:
            _connections.add(self)

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        # PostgreSQL would spend 400 ms on compiling a query of 30 ms. PgBouncer refuses this as a
        # connection option, and Django keeps the pool's `configure` for itself.
        connection.execute("SET jit = off")
        return connection

    @staticmethod
    def cut_all() -> None:
        """Any thread that is waiting for an answer gets an OperationalError."""
        with _lock:
            connections = list(_connections)
        for each in connections:
            with (
                suppress(psycopg.OperationalError, OSError),
                socket.socket(fileno=socket.dup(each.fileno())) as copy,
            ):
                copy.shutdown(socket.SHUT_RDWR)
