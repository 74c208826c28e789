"""Django's ASGI handler, for synchronous views beside a busy event loop."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.db import connections
from django.http import HttpRequest, HttpResponseBase

_MOST_IDLE_THREADS = 8


class _Request(ASGIRequest):
    def __init__(self, scope: Any, body_file: IO[bytes]) -> None:
        super().__init__(scope, body_file)
        # A chunked body has no Content-Length. It would pass the size limit, and be read as empty.
        self.META["CONTENT_LENGTH"] = str(body_file.seek(0, os.SEEK_END))
        body_file.seek(0)

    def build_absolute_uri(self, location: str | None = None) -> str:
        """Links start with FREECELL_URL. A proxy may have rewritten Host, or dropped its port."""
        link, own = super().build_absolute_uri(location), super().build_absolute_uri("/")
        if settings.PUBLIC_URL and link.startswith(own):
            return f"{settings.PUBLIC_URL}/{link.removeprefix(own)}"
        return link


class OneThreadHandler(ASGIHandler):
    """Runs all middleware and the view in one thread, without returning to the loop between them.

    A few threads are kept for later requests, because a new one must reopen the database.
    """

    request_class = _Request

    def __init__(self) -> None:
        super().__init__()
        self._idle: list[ThreadPoolExecutor] = []

    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
        keep = False
        try:
            async with ThreadSensitiveContext(executor=thread):
                await super().__call__(scope, receive, send)
            keep = len(self._idle) < _MOST_IDLE_THREADS
        finally:
            if keep:
                self._idle.append(thread)
            else:
                thread.submit(connections.close_all)
                thread.shutdown(wait=False)
