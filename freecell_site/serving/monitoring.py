"""/healthz and /metrics."""

import asyncio
import os

import prometheus_client
from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client.multiprocess import MultiProcessCollector

from freecell_site.upkeep import secret_key
from games.play.live import log, writer
from games.play.models import EventRecord
from games.runtime.database import pools
from games.runtime.database.batches import Batches
from games.runtime.messaging import pubsub

_LONGEST_WAIT_SECONDS = 6


def health(request: HttpRequest) -> HttpResponse:
    """Healthy while a move could be stored. Play goes on without Redis, so it is only reported."""
    report = {"database": pools.on_loop(_database_health())}
    if settings.CHANNEL_LAYERS:
        report["redis"] = "ok" if cache.reaches_redis() else "down"  # type: ignore[attr-defined]
    return JsonResponse(report, status=200 if report["database"] == "ok" else 503)


async def _database_health() -> str:
    try:
        return await asyncio.wait_for(_checks.add(None), _LONGEST_WAIT_SECONDS)
    except (DatabaseError, TimeoutError):
        return "down"


@Batches
async def _checks(requests: list[None]) -> list[str]:
    """Requests that wait together share one write, so that a flood of them cannot delay moves."""
    return [await writer.run(pubsub.PROCESS, _try_a_move)] * len(requests)


def _try_a_move() -> str:
    """Stores an event of no game as a move is stored, and deletes it in the same transaction."""
    log.append_rows([log.Row(pubsub.PROCESS, 1, 0, "", "")])
    EventRecord.objects.filter(game_id=pubsub.PROCESS).delete()
    return "ok" if secret_key.fits_database() else "has another secret key"


def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    if not settings.METRICS_TOKEN or not constant_time_compare(
        given, f"Bearer {settings.METRICS_TOKEN}"
    ):
        raise Http404
    registry = prometheus_client.REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = prometheus_client.CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return HttpResponse(
        prometheus_client.generate_latest(registry),
        content_type=prometheus_client.CONTENT_TYPE_LATEST,
    )
