"""The watchdog, when the pool has no connection to give it."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.db import OperationalError

from games.runtime.database import outages
from games.runtime.database.postgresql import TrackedConnection


@pytest.mark.parametrize("is_frozen", [True, False])
def test_only_a_silent_database_counts_as_hung(monkeypatch, is_frozen):
    with socket.socket() as database, ThreadPoolExecutor(1) as thread:
        database.bind(("127.0.0.1", 0))
        if is_frozen:
            database.listen()
        address = dict(zip(("host", "port"), database.getsockname(), strict=True))
        pool = Mock(vendor="postgresql", get_connection_params=lambda: address)
        pool.cursor.side_effect = OperationalError("couldn't get a connection")
        monkeypatch.setattr(outages, "connection", pool)
        monkeypatch.setattr(outages, "_PATIENCE_SECONDS", 1)
        monkeypatch.setattr(outages, "_hung", False)
        monkeypatch.setattr(TrackedConnection, "cut_all", cut_all := Mock())

        thread.submit(asyncio.run, outages.watch_postgresql()).result()

    assert cut_all.called == is_frozen
