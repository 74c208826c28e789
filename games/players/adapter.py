from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from games.runtime.limits import client_address

# Short enough for a leaderboard on a phone.
username_validators = [
    UnicodeUsernameValidator(
        message="Use letters, digits, dots, dashes or underscores: no spaces."
    ),
    MaxLengthValidator(30),
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)
