"""Spreads out a crowd that signs up or in at one moment, whose threads would delay every move."""

import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from games.runtime import limits

_SECONDS_APART = 0.1
_LONGEST_DELAY = 10


def stagger(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def handle(request: HttpRequest) -> HttpResponse:
        if request.path in ("/accounts/signup/", "/accounts/login/"):
            time.sleep(delay_for(limits.client_address(request)))
        return get_response(request)

    return handle


def delay_for(address: str) -> float:
    beyond = limits.PROMPT_ARRIVALS.count(address) - limits.PROMPT_ARRIVALS.most
    return min(max(0, beyond) * _SECONDS_APART, _LONGEST_DELAY)
