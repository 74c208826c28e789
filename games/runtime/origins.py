from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest


def own_origins(request: HttpRequest) -> list[str]:
    return [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]


def is_from_own_page(request: HttpRequest) -> bool:
    """Browsers always name the page's origin. Scripts name none, and hold no ambient cookie."""
    try:
        own = own_origins(request)
    except DisallowedHost:
        return False
    return request.META.get("HTTP_ORIGIN", own[0]) in own
