from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.views import PasswordResetFromKeyView
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.players.download import write_download
from games.players.forms import DeleteAccountForm, RenameForm, TokenForm
from games.players.identity import session_player
from games.players.models import ApiToken, Player
from games.runtime import limits


def player_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Passes the player, an account or a guest, as the view's second argument."""

    @wraps(view)
    def with_player(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        player = session_player(request)
        if not player:
            return redirect_to_login(request.get_full_path())
        return view(request, player, **kwargs)

    return with_player


@player_required
def account(request: HttpRequest, player: Player) -> HttpResponse:
    return render(request, "players/account.html")


@login_required
@player_required
def rename(request: HttpRequest, player: Player) -> HttpResponse:
    form = RenameForm(player, request.POST if request.method == "POST" else None)
    if form.rename():
        return redirect("account")
    return TemplateResponse(request, "players/rename.html", {"form": form})


class ResetPassword(PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """allauth signs out another player who only opens the link, such as an admin."""
        if self.request.method == "POST":
            super().logout()


@login_required
@player_required
def tokens(request: HttpRequest, player: Player) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = None
    if form.is_valid():
        if player.tokens.count() >= ApiToken.MOST_PER_PLAYER:
            form.add_error(
                None,
                gettext("You have %(most)s tokens. Revoke one first.")
                % {"most": ApiToken.MOST_PER_PLAYER},
            )
        else:
            secret = ApiToken.issue(player, form.cleaned_data["name"])
            form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("pk")}
    return TemplateResponse(request, "players/tokens.html", context)


@require_POST
@player_required
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    get_object_or_404(player.tokens, pk=token_id).delete()
    messages.success(request, gettext("The token is revoked."))
    return redirect("tokens")


@player_required
def download(request: HttpRequest, player: Player) -> HttpResponse:
    limits.DOWNLOADS.charge(player.pk)
    headers = {"Content-Disposition": 'attachment; filename="freecell.json"'}
    return HttpResponse(write_download(player), content_type="application/json", headers=headers)


@player_required
def delete_account(request: HttpRequest, player: Player) -> HttpResponse:
    form = DeleteAccountForm(request, player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        logout(request)
        player.delete()
        messages.success(request, gettext("Your account and games are deleted."))
        return redirect("home")
    return TemplateResponse(request, "players/delete.html", {"form": form})
