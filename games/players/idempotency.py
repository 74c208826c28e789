"""One use of a button or form does its work once, however many requests carry it.

The first request claims a row, does the work and stores its answer there. The others wait for that
answer. It may hold a token or a session cookie, so it is encrypted under a key that only a copy of
the request can give.
"""

import base64
import hashlib
import time
import zlib
from datetime import timedelta
from http.cookies import SimpleCookie

import msgspec
from cryptography.fernet import Fernet
from django.conf import settings
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.players.models import StoredAnswer
from games.runtime import limits
from games.runtime.database import contention
from games.runtime.origins import is_from_own_page

KEPT_FOR = timedelta(days=1)
# Longer than any request takes. A claim this old with no answer belongs to a process that died.
ABANDONED_AFTER = timedelta(seconds=150)
_LARGEST_ANSWER = 64 * 1024
_POLL_SECONDS = 0.1
_CLEARED_AT_ONCE = 500


class Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    body: bytes
    # The session cookie before and after. Whoever uses the browser next holds neither.
    sessions: list[str]

    def as_response(self) -> HttpResponse:
        response = HttpResponse(self.body, status=self.status, headers=self.headers)
        response.cookies = SimpleCookie("; ".join(self.cookies))
        return response


class IdempotentRequest:
    def __init__(self, request: HttpRequest, fingerprint: bytes) -> None:
        secret = salted_hmac("freecell.press", fingerprint, algorithm="sha512").digest()
        self._id = secret[:32].hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(secret[32:]))
        self._row = StoredAnswer.objects.filter(pk=self._id)
        self._address = limits.client_address(request)
        self.session = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")

    def claim(self) -> Answer | None:
        """None if this request is to do the work. Otherwise the answer of the one that did."""
        while True:
            record = self._row.first()
            if not record:
                try:
                    StoredAnswer.objects.create(id=self._id)
                except IntegrityError:
                    continue
                return None
            if record.answer:
                packed = zlib.decompress(self._cipher.decrypt(record.answer))
                return msgspec.msgpack.decode(packed, type=Answer)
            if abs(timezone.now() - record.claimed_at) > ABANDONED_AFTER:
                self._row.filter(claimed_at=record.claimed_at, answer="").delete()
            contention.release_connection()
            time.sleep(_POLL_SECONDS)

    def store(self, response: HttpResponse | None) -> None:
        """Keep the answer, or give up the claim so that a second request is judged afresh."""
        sealed = self._seal(response) if response and _may_have_changed_things(response) else ""
        try:
            limits.KEPT_ANSWERS.charge(self._address, len(sealed))
        except limits.RateLimited:
            sealed = ""
        if 0 < len(sealed) <= _LARGEST_ANSWER:
            self._row.update(answer=sealed)
        else:
            self._row.delete()

    def _seal(self, response: HttpResponse) -> str:
        new_session = response.cookies.get(settings.SESSION_COOKIE_NAME)
        answer = Answer(
            response.status_code,
            dict(response.items()),
            [cookie.OutputString() for cookie in response.cookies.values()],
            response.content,
            [self.session, new_session.value if new_session else self.session],
        )
        return self._cipher.encrypt(zlib.compress(msgspec.msgpack.encode(answer))).decode()


def idempotent_request(request: HttpRequest) -> IdempotentRequest | None:
    """None if the request changes nothing, or has no key to tell a resend from a new request."""
    # A kept answer skips the CSRF check, and another site must not plant its cookies.
    if request.method in ("GET", "HEAD", "OPTIONS") or not is_from_own_page(request):
        return None
    content = _call(request) if request.path.startswith("/api/") else _form(request)
    if not content:
        return None
    return IdempotentRequest(
        request, msgspec.msgpack.encode([request.method, request.get_full_path(), content])
    )


def _call(request: HttpRequest) -> list[object] | None:
    key = request.headers.get("Idempotency-Key")
    sender = request.headers.get("Authorization") or request.headers.get("X-CSRFToken")
    return [key, sender, request.body] if key and sender else None


def _form(request: HttpRequest) -> list[object] | None:
    # Django masks the CSRF token afresh for each page that it draws, so every form has a key.
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH:
        return None
    # Not the body itself: each sending of a file has a boundary of its own.
    files = hashlib.sha256()
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                files.update(chunk)
            upload.seek(0)
    return [list(request.POST.lists()), files.digest()]


def _may_have_changed_things(response: HttpResponse) -> bool:
    """False for a refusal, a download, or a form that came back with errors."""
    form = (getattr(response, "context_data", None) or {}).get("form")
    is_download = response.streaming or "Content-Disposition" in response
    return response.status_code < 400 and not is_download and not (form and form.errors)


def clear_old_answers() -> None:
    old = StoredAnswer.objects.filter(claimed_at__lt=timezone.now() - KEPT_FOR)
    while StoredAnswer.objects.filter(pk__in=old[:_CLEARED_AT_ONCE]).delete()[0]:
        contention.let_others_write()
