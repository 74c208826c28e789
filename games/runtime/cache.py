"""The cache that rate limits share. While Redis is down, each process counts for itself."""

import time
from typing import Any

from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from django.db import Error as DatabaseError
from redis import RedisError

from games.runtime import namespace

_RETRY_SECONDS = 2
# Django builds a backend for every request, and each RedisCache would open its own connections.
_shared: dict[str, RedisCache] = {}


def _key(key: str, prefix: str, version: int) -> str:
    return f"{namespace.of_this_site()}:{key}"


class SharedCache(BaseCache):
    _down_until = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        # In a list, or Django would split the URL at a comma in its password.
        self._redis = _shared.setdefault(
            location, RedisCache([location], params | {"KEY_FUNCTION": _key})
        )
        self._local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 100_000}})

    def _call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= SharedCache._down_until:
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except RedisError:
                SharedCache._down_until = time.monotonic() + _RETRY_SECONDS
        return getattr(self._local, method)(*args, **kwargs)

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
