"""Where this site departs from allauth.

The limits that a crowd shares are counted by `games.runtime.limits`. allauth takes a lock for each
count, and refuses whoever waits a second for it.
"""

import hashlib
import logging
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy

from games.engine.phrases import phrase
from games.players import invitations, names, notices
from games.players.models import Player
from games.runtime import limits
from games.runtime.database import contention
from games.runtime.languages import translate

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("That username or password is not correct."),
    }

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_address(request)

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = Player.normalize_username(username)
        Player._meta.get_field("username").run_validators(name)
        if Player.objects.named(name):
            raise ValidationError(names.TAKEN)
        return name

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        if "username" in credentials:
            credentials["username"] = notices.name_to_sign_in(credentials["username"])
        address = limits.client_address(request)
        guesses = [
            (limits.WRONG_PASSWORDS, _guessed_at(credentials.get("username", ""))),
            (limits.WRONG_PASSWORDS_FROM_ADDRESS, address),
        ]
        # Count the attempt first and refund it if right, so that parallel guesses all count.
        try:
            for limit, who in [(limits.SIGN_INS, address), *guesses]:
                limit.charge(who)
        except limits.RateLimited as limited:
            raise ValidationError(translate(limited.message)) from limited
        if player := authenticate(request, **credentials):
            for limit, who in guesses:
                limit.charge(who, -1)
        return player

    def post_login(self, request: HttpRequest, user: Player, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        if not _mail_failed(request):
            return response
        # The table, where a new player goes next, shows no messages over a game.
        context = {"player": user, "onward": response["Location"]}
        return render(request, "account/signed_up_without_mail.html", context)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def should_send_confirmation_mail(
        self, request: HttpRequest, email_address: object, signup: bool
    ) -> bool:
        """Not at every sign-in, which would then wait for the mail server."""
        return signup

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if fault := self._try_to_send(template_prefix, email, context):
            self.request.__dict__["_mail_failed"] = True
            messages.error(self.request, translate(fault))

    def _try_to_send(self, template_prefix: str, email: str, context: dict[str, Any]) -> str | None:
        """What went wrong, for the player."""
        if not settings.SENDS_EMAIL:
            return phrase("No email was sent, because this server sends none.")
        contention.release_connection()
        try:
            limits.EMAILS.charge(_digest(email.lower()))
            limits.EMAILS_FROM_ADDRESS.charge(limits.client_address(self.request))
            address = urlsplit(self.request.build_absolute_uri("/")).netloc
            site = SimpleNamespace(name=settings.SITE_NAME, domain=address)
            super().send_mail(template_prefix, email, context | {"current_site": site})
        except limits.RateLimited as limited:
            return limited.message
        except OSError as error:
            logger.warning("The server in EMAIL_URL did not take a message: %r", error)
            return phrase(
                "The email to %(email)s was not sent: the mail server failed. Try again later.",
                email=email,
            )
        return None

    def send_password_reset_mail(self, user: Player, email: str, context: dict[str, Any]) -> None:
        super().send_password_reset_mail(user, email, context)
        if _mail_failed(self.request):
            raise ImmediateHttpResponse(redirect("account_reset_password"))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        # allauth reports success after every attempt to send, even a failed one.
        if not _mail_failed(request):
            super().add_message(request, level, message_template, *args, **more)


def _mail_failed(request: HttpRequest) -> bool:
    return "_mail_failed" in request.__dict__


def _guessed_at(name: str) -> str:
    """Names the password that is being guessed, so that setting a new one ends a lockout."""
    player = Player.objects.named(name)
    return _digest(f"{player.pk} {player.password}" if player else names.fold(name))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
