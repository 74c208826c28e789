from django.db import models
from django.utils import timezone

from games.deals.models import Level
from games.play.models import GameRecord
from games.players.models import Player
from games.runtime.slugs import random_slug


class Race(models.Model):
    """It has no deal until the countdown ends, so there is none to learn early."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        COUNTDOWN = "countdown"
        RUNNING = "running"
        FINISHED = "finished"
        EXPIRED = "expired"

    id = models.CharField(primary_key=True, max_length=12, default=random_slug, editable=False)
    level = models.CharField(max_length=6, choices=Level)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    active_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["status", "active_at"], name="races_by_status")]

    def __str__(self) -> str:
        return self.id


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="racing")
    by_token = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)
    game = models.OneToOneField(GameRecord, models.CASCADE, null=True, related_name="racer")
    place = models.SmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_lane_a_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.race_id}"
