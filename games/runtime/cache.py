"""The cache that rate limits share. While Redis is down, each process counts for itself."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from django.db import Error as DatabaseError
from redis import Redis, RedisError

from games.runtime.messaging import namespace

T = TypeVar("T")
_RETRY_SECONDS = 2


class Increment(NamedTuple):
    key: str
    amount: int
    # How long the count is kept, from its first increment.
    seconds: int


def add_to_counts(increments: Sequence[Increment]) -> list[int]:
    """Returns each new count."""
    backend = caches["default"]
    if isinstance(backend, SharedCache):
        return backend.add_to_counts(increments)
    return _add_locally(backend, increments)


def _add_locally(backend: BaseCache, increments: Sequence[Increment]) -> list[int]:
    def add(key: str, amount: int, seconds: int) -> int:
        try:
            return backend.incr(key, amount)
        except ValueError:
            return amount if backend.add(key, amount, seconds) else backend.incr(key, amount)

    return [add(*increment) for increment in increments]


def _key(key: str, prefix: str, version: int) -> str:
    return f"{namespace.of_this_site()}:{key}"


@cache
def _clients(location: str, **options: Any) -> tuple[RedisCache, Redis]:
    """Django builds a backend for every request, and each would open its own connections."""
    # In a list, or Django would split the URL at a comma in its password.
    backend = RedisCache([location], {"OPTIONS": options, "KEY_FUNCTION": _key})
    return backend, Redis.from_url(location, **options)


class SharedCache(BaseCache):
    _down_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._redis, self._client = _clients(location, **params["OPTIONS"])
        self._local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    def _either(self, shared: Callable[[], T], local: Callable[[], T]) -> T:
        if time.monotonic() >= SharedCache._down_until:
            try:
                return shared()
            except RedisError:
                SharedCache._down_until = time.monotonic() + _RETRY_SECONDS
        return local()

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        return self._either(
            lambda: getattr(self._redis, method)(*args, **kwargs),
            lambda: getattr(self._local, method)(*args, **kwargs),
        )

    def add_to_counts(self, increments: Sequence[Increment]) -> list[int]:
        """In one round trip. Django's backend takes two for each count."""

        def in_redis() -> list[int]:
            commands = self._client.pipeline(transaction=True)
            for key, amount, seconds in increments:
                name = self._redis.make_key(key)
                commands.set(name, 0, ex=seconds, nx=True)
                commands.incrby(name, amount)
            return commands.execute()[1::2]

        return self._either(in_redis, lambda: _add_locally(self._local, increments))

    def reaches_redis(self) -> bool:
        try:
            self.get("health")
        except DatabaseError:
            return False
        return time.monotonic() >= SharedCache._down_until

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("set", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("incr", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._call("delete", *args, **kwargs)
