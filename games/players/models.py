import hashlib
import secrets
from collections.abc import Collection
from typing import Any, ClassVar

import msgspec
from allauth.account.models import EmailAddress
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models, transaction
from django.utils import timezone

from games.engine.phrases import phrase
from games.players import hooks, names
from games.players.preferences import Preferences, usable
from games.runtime.database import contention
from games.runtime.languages import translate
from games.runtime.messaging import pubsub
from games.runtime.slugs import slug_default

# An inactive row that holds deleted admins' entries in the history. No account's name has a space.
DELETED_PLAYER = "a deleted player"


class Players(UserManager["Player"]):
    # Otherwise migrations would import this class.
    use_in_migrations = False

    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        """allauth looks for an address in lower case."""
        return super().normalize_email(email).lower()

    def named(self, name: str) -> "Player | None":
        """The player spelt just so, or else the account whose name folds alike."""
        found = self.filter(models.Q(username=name) | models.Q(folded_name=names.fold(name)))
        return max(found, key=lambda player: player.username == name, default=None)

    def get_by_natural_key(self, username: str | None) -> "Player":
        if player := self.named(username or ""):
            return player
        raise Player.DoesNotExist


class Player(AbstractUser):
    username = models.CharField(
        max_length=150,
        unique=True,
        validators=names.validators,
        error_messages={"unique": names.TAKEN},
    )
    folded_name = names.FoldedName(null=True, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    saved_preferences = models.JSONField(default=dict, editable=False)
    # Set while the player's games are being deleted, which takes many transactions.
    deleted_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[Players] = Players()

    class Meta:
        indexes = [
            models.Index(fields=["last_login"], condition=models.Q(is_guest=True), name="guests"),
            models.Index(
                fields=["deleted_at"], condition=models.Q(deleted_at__isnull=False), name="deleted"
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["folded_name"],
                condition=models.Q(folded_name__isnull=False),
                name="one_player_a_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        """Takes the player out of view at once. What they own goes after the commit."""
        with transaction.atomic():
            # First, since the row's lock keeps a win from reaching the boards meanwhile.
            Player.objects.filter(pk=self.pk).update(
                deleted_at=timezone.now(),
                is_active=False,
                username=f"Deleted {self.pk}",
                folded_name=None,
                email="",
            )
            hooks.hide(self)
            EmailAddress.objects.filter(user=self).delete()
            pubsub.publish("credentials", self.pk)
            transaction.on_commit(self.finish_deletion, robust=True)
        return 1, {self._meta.label: 1}

    def finish_deletion(self) -> None:
        """In short transactions, so that no move waits long. Safe to repeat."""
        while hooks.delete_some(self):
            contention.let_others_write()
        Player.objects.filter(pk=self.pk).delete()

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """A name is judged when it is chosen. A guest's would not pass."""
        exclude = set(exclude or ())
        holder = Player.objects.named(self.username or "")
        if holder == self and self.username == holder.username:
            exclude.add("username")
        super().clean_fields(exclude)
        if holder and holder != self and "username" not in exclude:
            raise ValidationError({"username": names.TAKEN})

    @staticmethod
    def name_of(username: str, *, is_guest: bool) -> str:
        """A guest's is a phrase, so that each reader gets it in their own language."""
        # A guest's username is "Guest " and a long random tail. Accounts cannot hold a space.
        return phrase("Guest %(tag)s", tag=username[6:10]) if is_guest else username

    @property
    def name(self) -> str:
        return translate(self.name_of(self.username, is_guest=self.is_guest))

    @property
    def preferences(self) -> Preferences:
        return msgspec.convert(usable(self.saved_preferences), Preferences)

    def change_preferences(self, changes: dict[str, object]) -> None:
        row = Player.objects.filter(pk=self.pk)
        with transaction.atomic():
            # Read again under the lock, since another device may be changing another preference.
            stored = row.select_for_update(no_key=True).values_list("saved_preferences", flat=True)
            self.saved_preferences = usable(stored.first()) | changes
            row.update(saved_preferences=self.saved_preferences)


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


class Invitation(models.Model):
    """A link by which people sign up while FREECELL_SIGNUP is `invite`."""

    key = models.CharField(max_length=24, unique=True, default=slug_default(24), editable=False)
    note = models.CharField(max_length=100, help_text="Who it is for. Only admins see this.")
    places = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="How many may sign up with it."
    )
    used = models.PositiveSmallIntegerField(default=0, editable=False)
    expires_at = models.DateTimeField()
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.note


class Notice(models.Model):
    """What admins tell one player, or with no player, everyone. See `notices.py`."""

    # Short enough for the table's one box of messages.
    LONGEST = 160

    class Kind(models.TextChoices):
        ANNOUNCEMENT = "announcement"
        RENAMED = "renamed"
        WIN_STRUCK = "win_struck"
        PLAYER_STRUCK = "player_struck"

    # Devices remember what they have dismissed, so a restored database must not reuse an ID.
    id = models.CharField(max_length=12, primary_key=True, default=slug_default(12), editable=False)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="notices")
    kind = models.CharField(max_length=13, choices=Kind, default=Kind.ANNOUNCEMENT)
    # The struck game, or the old name.
    about = models.TextField(blank=True)
    # The admin's own words.
    text = models.CharField(max_length=LONGEST, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    ends_at = models.DateTimeField(null=True)
    dismissed_by = models.ManyToManyField(Player, related_name="dismissed_notices")

    class Meta:
        indexes = [models.Index(fields=["kind", "ends_at"], name="notices_of_kind")]

    def __str__(self) -> str:
        return self.text


class Announcements(models.Manager["Announcement"]):
    def get_queryset(self) -> models.QuerySet["Announcement"]:
        return super().get_queryset().filter(kind=Notice.Kind.ANNOUNCEMENT)


class Announcement(Notice):
    objects: ClassVar[Announcements] = Announcements()

    class Meta:
        proxy = True


class StoredAnswer(models.Model):
    """The claim on a request, and then its encrypted answer. See `idempotency.py`."""

    id = models.CharField(max_length=64, primary_key=True)
    claimed_at = models.DateTimeField(default=timezone.now, db_index=True)
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.id


class ExpiryClock(models.Model):
    """One row: the time by which guests and sessions expire. See `expiry.py`."""

    shows = models.DateTimeField()
    stepped_at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.shows)
