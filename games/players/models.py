import hashlib
import secrets
from typing import Any

import msgspec
from django.contrib.auth.models import AbstractUser
from django.db import models, transaction

from games.players.preferences import Preferences, usable
from games.players.signals import deletion_begun


class Player(AbstractUser):
    is_guest = models.BooleanField(default=False, editable=False)
    saved_preferences = models.JSONField(default=dict, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["last_login"], condition=models.Q(is_guest=True), name="guests")
        ]

    def __str__(self) -> str:
        return self.name

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            deletion_begun.send(Player, player=self)
            return super().delete(*args, **kwargs)

    @staticmethod
    def name_of(username: str, *, is_guest: bool) -> str:
        # A guest's username is "Guest " and a long random tail. Accounts cannot hold a space.
        return username[:10] if is_guest else username

    @property
    def name(self) -> str:
        return self.name_of(self.username, is_guest=self.is_guest)

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert(usable(self.saved_preferences), Preferences)


class ApiToken(models.Model):
    """Lets a script act as a player. Only the digest is stored."""

    MOST_PER_PLAYER = 20

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @staticmethod
    def digest_of(secret: str) -> str:
        return hashlib.sha256(secret.encode()).hexdigest()

    @classmethod
    def issue(cls, player: Player, name: str) -> str:
        secret = f"fc_{secrets.token_urlsafe(32)}"
        cls.objects.create(player=player, name=name, digest=cls.digest_of(secret))
        return secret
