"""Identity for the REST API."""

from typing import Annotated, Any, TypeAlias

import msgspec
from django.middleware.csrf import get_token
from django.utils import translation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.players.guests import create_guest
from games.players.identity import Identity, identify
from games.players.language import language_of
from games.players.models import Player
from games.runtime.origins import is_from_own_page

AccountId: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class PlayerAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Identity] | None:
        identity = identify(request._request)
        if identity:
            translation.activate(language_of(request._request, identity.player))
        # Visitors are checked too: their first request can make them a guest.
        if not (identity and identity.token):
            self.enforce_csrf(request)
        return (identity.player, identity) if identity else None

    def enforce_csrf(self, request: Request) -> None:
        """A refusal sets the cookie, so that the site's own page can send its request again."""
        try:
            super().enforce_csrf(request)
        except PermissionDenied as error:
            # Another site's form comes without the cookie, and must not have it replaced.
            if is_from_own_page(request._request):
                get_token(request._request)
            raise Refusal("csrf", phrase("This page has expired. Reload it.")) from error


def viewer(request: Request) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def require_identity(request: Request) -> Identity:
    identity: object = request.auth
    if not isinstance(identity, Identity):
        raise Refusal("forbidden", phrase("Sign in, or start a game as a guest."))
    return identity


def identity_or_guest(request: Request) -> Identity:
    return require_identity(request) if request.auth else Identity(create_guest(request._request))


def identity_for(request: Request, account: int | None) -> Identity:
    """`account` is who the device takes its player to be. They may have been signed out since."""
    player = viewer(request)
    if account is None or (player and player.pk == account):
        return identity_or_guest(request)
    if Player.objects.filter(pk=account, deleted_at=None).exists():
        raise Refusal("forbidden", phrase("Sign in to the account that made these moves."))
    raise Refusal("account_deleted", phrase("That account has been deleted."))


class _Schemes(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = PlayerAuthentication
    name = ["session", "token"]

    def get_security_requirement(self, auto_schema: Any) -> list[dict[str, list[Any]]]:
        return [{name: []} for name in self.name]

    def get_security_definition(self, auto_schema: Any) -> list[dict[str, Any]]:
        return [
            {"type": "apiKey", "in": "cookie", "name": "sessionid"},
            {"type": "http", "scheme": "bearer"},
        ]
