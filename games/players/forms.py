from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from django import forms
from django.contrib.auth.forms import UsernameField
from django.db import IntegrityError, transaction
from django.http import HttpRequest, QueryDict
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy

from games.players import hooks, invitations, names
from games.players.models import Notice, Player
from games.runtime import limits
from games.runtime.languages import translate


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def save(self, request: HttpRequest) -> Any:
        limits.SIGN_UPS.charge(limits.client_address(request))
        try:
            with invitations.taking_a_place(request):
                return super().save(request)
        except IntegrityError:
            # Someone took the name while this password waited to be hashed.
            self.add_error("username", names.TAKEN)
            page = TemplateResponse(request, "account/signup.html", {"form": self})
            raise ImmediateHttpResponse(page) from None


class _OffersToRevokeTokens(forms.Form):
    user: Player

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user and self.user.tokens.exists():
            self.fields["revoke_tokens"] = forms.BooleanField(
                required=False,
                label=gettext_lazy("Revoke my API tokens too"),
                help_text=gettext_lazy("Otherwise they keep working."),
            )

    def revoke_if_asked(self) -> None:
        if self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()


class ChangePasswordForm(_OffersToRevokeTokens, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    def save(self) -> None:
        super().save()
        self.revoke_if_asked()


class ResetPasswordKeyForm(_OffersToRevokeTokens, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    def clean(self) -> None:
        super().clean()
        if not self.errors:
            # allauth saves in a transaction, and on SQLite every move would wait for the hash.
            self.user.set_password(self.cleaned_data["password1"])

    def save(self) -> None:
        self.user.save(update_fields=["password"])
        self.revoke_if_asked()


class RenameForm(forms.Form):
    username = UsernameField(
        max_length=150,
        validators=names.validators,
        label=gettext_lazy("New name"),
        help_text=gettext_lazy("You will sign in with it. Your games and results stay yours."),
    )

    def __init__(self, player: Player, data: QueryDict | None) -> None:
        super().__init__(data, initial={"username": player.username})
        self.player = player

    def rename(self) -> bool:
        """False if the form now has an error. Only a name that could be had counts as a change."""
        if not self.is_valid():
            return False
        name = self.cleaned_data["username"]
        if name == self.player.username:
            return True
        taken_away = self.player.notices.filter(kind=Notice.Kind.RENAMED, about=names.fold(name))
        if Player.objects.named(name) not in (None, self.player) or taken_away.exists():
            self.add_error("username", names.TAKEN)
            return False
        try:
            limits.RENAMES.charge(self.player.pk)
            self._store(name)
        except limits.RateLimited as limited:
            self.add_error("username", translate(limited.message))
        except IntegrityError:
            self.add_error("username", names.TAKEN)
        return not self.errors

    def _store(self, name: str) -> None:
        with transaction.atomic():
            # A fresh row, so that a refusal's page still shows the old name.
            player = Player.objects.get(pk=self.player.pk)
            player.username = name
            player.save(update_fields=["username", "folded_name"])
            player.dismissed_notices.add(*player.notices.filter(kind=Notice.Kind.RENAMED))
            hooks.relist(player)


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label=gettext_lazy("What is it for?"))


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.request = request
        self.player = player
        if player.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        # Through allauth, so that guesses here count against the sign-in limit.
        password = self.cleaned_data["password"]
        if not get_adapter().authenticate(
            self.request, username=self.player.username, password=password
        ):
            raise forms.ValidationError(gettext_lazy("That is not your password."))
