"""Django's ASGI handler, tuned for synchronous views beside a busy event loop."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, ASGIRequest, get_script_prefix
from django.db import connections
from django.http import HttpResponseBase
from django.urls import set_script_prefix

_MOST_IDLE_THREADS = 8


class _Request(ASGIRequest):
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

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """Django's own changes threads three times, and watches for a client that leaves.

        Only a view that streams or is asynchronous needs that, and none does.
        """
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return

        def answer() -> HttpResponseBase:
            # Closed in the thread, which runs on if a server that is stopping cancels this task.
            with body:
                return self._answer(scope, body)

        response = await sync_to_async(answer)()
        await self.send_response(response, send)
        # Django and DRF leave it in cycles, which only a long pause of the collector would free.
        vars(response).clear()

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        if request and "HTTP_TRANSFER_ENCODING" in request.META:
            # A chunked body has no Content-Length, and Django would read it as empty.
            request.META["CONTENT_LENGTH"] = str(body.seek(0, os.SEEK_END))
            body.seek(0)
        response = self.get_response(request) if request else refusal
        assert response
        response.close()
        # A stream would be closed before it was sent.
        assert not response.streaming
        if request:
            vars(request).clear()
        return response
