"""The one rule for players' names."""

import unicodedata
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxLengthValidator
from django.db import models
from django.utils.translation import gettext_lazy

TAKEN = gettext_lazy("Another player has that name.")

# Short enough for a leaderboard on a phone.
validators: list[Callable[[str], None]] = [
    UnicodeUsernameValidator(
        message=gettext_lazy("Use letters, digits, dots, dashes or underscores: no spaces.")
    ),
    MaxLengthValidator(30),
]


def fold(name: str) -> str:
    """Names that fold alike are one name. The databases' own rules for case differ."""
    return unicodedata.normalize("NFKC", name).casefold()


if TYPE_CHECKING:
    _Text = models.TextField[str | None, str | None]
else:
    _Text = models.TextField


class FoldedName(_Text):
    """Follows an account's username.

    Where a database already held two names that fold alike, the later has "#" and its ID added.
    """

    def deconstruct(self) -> Any:
        """To a migration it is a plain text column, so that none imports this class."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.TextField", args, kwargs

    def pre_save(self, model_instance: Any, add: bool) -> str | None:
        player = model_instance
        stored = (player.folded_name or "").partition("#")[0]
        if not player.is_guest and stored != fold(player.username):
            player.folded_name = fold(player.username)
        folded: str | None = player.folded_name
        return folded
