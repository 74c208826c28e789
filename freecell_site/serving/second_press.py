"""Any button or form, pressed twice or sent again, does its work once and gets the same answer."""

import logging

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from freecell_site.serving.errors import refusal_response
from freecell_site.serving.middleware import Handler
from games.players.presses import Press, press_of
from games.runtime import api

logger = logging.getLogger(__name__)


def answer_once(get_response: Handler) -> Handler:
    def handle(request: HttpRequest) -> HttpResponse:
        press = press_of(request)
        if not press:
            return get_response(request)
        try:
            earlier = press.claim()
        except DatabaseError as error:
            return refusal_response(request, api.as_refusal(error) or api.unavailable())
        if earlier:
            is_same_person = press.session in earlier.sessions
            return earlier.as_response() if is_same_person else get_response(request)
        response = None
        try:
            response = get_response(request)
        finally:
            _settle(press, response)
        return response

    return handle


def _settle(press: Press, response: HttpResponse | None) -> None:
    try:
        press.settle(response)
    except DatabaseError as error:
        # The work is done, so its answer still goes out.
        logger.warning("An answer could not be kept for a second press: %s", error)
