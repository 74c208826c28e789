from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.http import HttpRequest

from games.players.models import Player


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, label="What is it for?")


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput(attrs={"autocomplete": "current-password"})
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
            raise forms.ValidationError("That is not your password.")
