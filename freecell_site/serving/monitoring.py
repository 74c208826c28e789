import os

import prometheus_client
from django.conf import settings
from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client.multiprocess import MultiProcessCollector

from freecell_site.upkeep import secret_key


def health(request: HttpRequest) -> HttpResponse:
    """Healthy while the database serves. Play goes on without Redis, so it is only reported."""
    try:
        database = "ok" if secret_key.fits_database() else "has another secret key"
    except DatabaseError:
        database = "down"
    report = {"database": database}
    if settings.CHANNEL_LAYERS:
        report["redis"] = "ok" if cache.reaches_redis() else "down"  # type: ignore[attr-defined]
    return JsonResponse(report, status=200 if database == "ok" else 503)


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
