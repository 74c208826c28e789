import os
from functools import cache
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import path, re_path  # noqa: E402
from servestatic import ServeStaticASGI  # noqa: E402

from freecell_site.serving import admission, gate, periodic, static_files  # noqa: E402
from freecell_site.serving.handler import OneThreadHandler  # noqa: E402
from games.play import urls as play  # noqa: E402
from games.races import urls as races  # noqa: E402
from games.runtime.messaging import pubsub  # noqa: E402
from games.runtime.solving import solver  # noqa: E402
from games.scores import urls as scores  # noqa: E402

SOCKETS: dict[str, Any] = {**play.sockets, **scores.sockets, **races.sockets}
_socket_routes: list[Any] = [
    *(path(route, consumer.as_asgi()) for route, consumer in SOCKETS.items()),
    re_path("", gate.refuse_socket),  # type: ignore[arg-type]
]
_static_and_django = ServeStaticASGI(
    admission.in_turns(OneThreadHandler()),
    static_files.gather().parent,
    "/static/",
    immutable_file_test=lambda *_: True,
)
_router = ProtocolTypeRouter(
    {"http": _static_and_django, "websocket": gate.for_sockets(URLRouter(_socket_routes))}
)


@cache
def start_background_work() -> None:
    """Daphne has no start-up event, so the first request calls this if ``serve`` has not."""
    pubsub.start()
    periodic.start()
    solver.warm_up()


async def application(scope: Any, receive: Any, send: Any) -> None:
    start_background_work()
    # Daphne takes the root path from a header that any client can send, and routing skips that
    # prefix. The gate and the size limit would then judge another address than the one served.
    await _router(scope | {"root_path": ""}, receive, send)
