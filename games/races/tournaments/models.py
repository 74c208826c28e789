from datetime import time
from typing import Literal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from games.deals.models import Deal, Level
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.slugs import slug_default

LONGEST_NAME, MOST_DEALS = 60, 48
FEWEST_MINUTES, MOST_MINUTES = 10, 31 * 24 * 60


class Schedule(models.Model):
    """A listed tournament that the site runs again and again."""

    name = models.CharField(
        max_length=LONGEST_NAME,
        blank=True,
        help_text="If empty, “Weekly tournament” in each player’s language.",
    )
    level = models.CharField(max_length=6, choices=Level, default=Level.NORMAL)
    deals = models.SmallIntegerField(
        default=5, validators=[MinValueValidator(1), MaxValueValidator(MOST_DEALS)]
    )
    minutes = models.IntegerField(
        default=60, validators=[MinValueValidator(FEWEST_MINUTES), MaxValueValidator(MOST_MINUTES)]
    )
    first_day = models.DateField()
    at = models.TimeField(default=time(), help_text="In the site’s time zone.")
    every = models.SmallIntegerField(
        "days between starts", default=7, validators=[MinValueValidator(1)]
    )
    enabled = models.BooleanField(default=True)

    class Meta:
        verbose_name = "repeating tournament"

    def __str__(self) -> str:
        return self.name or "Weekly tournament"


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=slug_default(12), editable=False)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    level = models.CharField(max_length=6, choices=Level)
    deals = models.SmallIntegerField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField(db_index=True)
    listed = models.BooleanField(default=False)
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="organised")
    schedule = models.ForeignKey(Schedule, models.SET_NULL, null=True, db_index=False)
    cancelled = models.BooleanField(default=False)
    # How many took part. Null until its podium has been given.
    field = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "starts_at"], name="one_a_turn")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return f"/tournaments/{self.id}/"

    @property
    def title(self) -> str:
        return self.name or gettext("Weekly tournament")

    @property
    def status(self) -> Literal["upcoming", "running", "finished", "cancelled"]:
        if self.cancelled:
            return "cancelled"
        now = timezone.now()
        if self.ends_at <= now:
            return "finished"
        return "running" if self.starts_at <= now else "upcoming"


class Round(models.Model):
    """One of a tournament's deals. It is drawn when first played, so nobody can learn it early."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.SmallIntegerField()
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_deal")]

    def __str__(self) -> str:
        return f"Deal {self.number} of {self.tournament_id}"


class Entry(models.Model):
    """A player in a tournament. It holds their results, so that standings read no games."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entries", db_index=False
    )
    # It outlasts its player, without their name, so that final standings stay as they were.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    # The game whose result is still to come.
    game = models.ForeignKey(GameRecord, models.SET_NULL, null=True, related_name="+")
    wins = models.SmallIntegerField(default=0)
    elapsed_ms = models.BigIntegerField(default=0)
    removed = models.BooleanField(default=False)
    # On the podium, once the tournament is over.
    place = models.SmallIntegerField(null=True)
    # A `standings.Cell` for each finished deal.
    results = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament_id}"
