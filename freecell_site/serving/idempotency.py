"""Any button or form, pressed twice or sent again, does its work once and gets the same answer."""

import logging

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from freecell_site.serving.errors import refusal_response
from freecell_site.serving.middleware import Handler
from games.players.idempotency import IdempotentRequest, idempotent_request
from games.runtime import api

logger = logging.getLogger(__name__)


def answer_once(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        once = idempotent_request(request)
        if not once:
            return get_response(request)
        try:
            earlier = once.claim()
        except DatabaseError as error:
            return refusal_response(request, api.as_refusal(error) or api.unavailable())
        if earlier:
            is_same_person = once.session in earlier.sessions
            return earlier.as_response() if is_same_person else get_response(request)
        response = None
        try:
            response = get_response(request)
        finally:
            _store(once, response)
        return response

    return handle


def _store(once: IdempotentRequest, response: HttpResponse | None) -> None:
    try:
        once.store(response)
    except DatabaseError as error:
        # The work is done, so its answer still goes out.
        logger.warning("An answer could not be kept for a repeated request: %s", error)
