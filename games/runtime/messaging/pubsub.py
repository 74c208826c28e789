"""Tells this process and the others that something was committed.

A lost message only delays an update: each listener also reads the database on a timer.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeAlias

from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from django.db import Error as DatabaseError
from django.db import transaction
from redis import RedisError

from games.runtime import background, metrics
from games.runtime.database import pools
from games.runtime.messaging import namespace
from games.runtime.slugs import random_slug

Listener: TypeAlias = Callable[[Any], None]

PROCESS = random_slug()
_EVERYONE = "all"

logger = logging.getLogger(__name__)
_listeners: defaultdict[str, list[Listener]] = defaultdict(list)
# Whom each item is for, its topic and its payload.
_outbox: deque[tuple[str, str, Any]] = deque(maxlen=10_000)
_outbox_filled = asyncio.Event()
_loop: asyncio.AbstractEventLoop | None = None


def subscribe(topic: str) -> Callable[[Listener], Listener]:
    """Register a listener. It runs on the event loop and must not block."""

    def register(listener: Listener) -> Listener:
        _listeners[topic].append(listener)
        return listener

    return register


def publish(topic: str, payload: Any) -> None:
    """From any thread: tell every process, this one included, once the transaction commits."""
    if loop := _loop:
        transaction.on_commit(lambda: loop.call_soon_threadsafe(_tell_all, topic, payload))


def tell_others(topic: str, payload: Any) -> None:
    tell(_EVERYONE, topic, payload)


def tell(process: str, topic: str, payload: Any) -> None:
    """From the event loop. Never waits for Redis."""
    if settings.CHANNEL_LAYERS:
        _outbox.append((process, topic, payload))
        _outbox_filled.set()


def start() -> None:
    global _loop
    _loop = asyncio.get_running_loop()
    if layer := get_channel_layer():
        background.spawn(_exchange(layer))


def _tell_all(topic: str, payload: Any) -> None:
    tell_others(topic, payload)
    _deliver(topic, payload)


def _deliver(topic: str, payload: Any) -> None:
    for listener in _listeners[topic]:
        try:
            listener(payload)
        except Exception:
            logger.exception("A listener for %s failed", topic)


async def _exchange(layer: BaseChannelLayer) -> None:
    while True:
        try:
            site = f"news-{await pools.reads.run(namespace.of_this_site)}"
            channel = await layer.new_channel()
            for audience in (_EVERYONE, PROCESS):
                await layer.group_add(f"{site}-{audience}", channel)
            break
        except (RedisError, OSError, DatabaseError) as error:
            logger.warning("Cannot subscribe in Redis yet: %s", error)
            await asyncio.sleep(2)
    background.spawn(_send(layer, site))
    await _receive(layer, channel)


async def _send(layer: BaseChannelLayer, site: str) -> None:
    while True:
        await _outbox_filled.wait()
        _outbox_filled.clear()
        items = list(_outbox)
        _outbox.clear()
        try:
            for audience, some in groupby(sorted(items, key=itemgetter(0)), itemgetter(0)):
                message = {"from": PROCESS, "items": [item[1:] for item in some]}
                await layer.group_send(f"{site}-{audience}", message)
            # Under load, a message for every commit would cost more than the commits.
            await asyncio.sleep(min(0.001 * len(items), 0.012))
        except (RedisError, OSError) as error:
            metrics.MESSAGES_LOST.inc(len(items))
            logger.warning("Redis did not take a message: %s", error)
            await asyncio.sleep(1)


async def _receive(layer: BaseChannelLayer, channel: str) -> None:
    while True:
        message = await layer.receive(channel)
        if message["from"] != PROCESS:
            for topic, payload in message["items"]:
                _deliver(topic, payload)
