from django.db import models
from django.utils import timezone

from games.deals.models import Level
from games.play.models import GameRecord
from games.players.models import Player
from games.races.tournaments import models as tournaments  # noqa: F401 (Django finds them here)
from games.runtime.slugs import slug_default


class Race(models.Model):
    """A live race has no deal until the countdown ends, so there is none to learn early."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        COUNTDOWN = "countdown"
        RUNNING = "running"
        FINISHED = "finished"
        EXPIRED = "expired"
        # A challenge is one of these two.
        OPEN = "open"
        CLOSED = "closed"

    id = models.CharField(primary_key=True, max_length=12, default=slug_default(12), editable=False)
    level = models.CharField(max_length=6, choices=Level, blank=True)
    status = models.CharField(max_length=9, choices=Status, default=Status.WAITING)
    active_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True)
    # A race and its rematches all hold the ID of the first.
    series = models.CharField(max_length=12, db_index=True)
    # On the home page. The races of a series all agree.
    listed = models.BooleanField(default=False, db_default=False)
    # In a live race. They are stored because a racer's row goes when their account does.
    starters = models.SmallIntegerField(default=0, db_default=0)
    places_given = models.SmallIntegerField(default=0, db_default=0)
    # The win that a challenge was made from.
    to_beat = models.OneToOneField(GameRecord, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["status", "active_at"], name="races_by_status")]

    def __str__(self) -> str:
        return self.id


BEFORE_THE_DEAL = (Race.Status.WAITING, Race.Status.COUNTDOWN)
CHALLENGE = (Race.Status.OPEN, Race.Status.CLOSED)


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="racing")
    by_token = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)
    # A win in a race may also be the time to beat in a challenge.
    game = models.ForeignKey(GameRecord, models.CASCADE, null=True, related_name="racer")
    # In a live race. A challenge's places change with each win, and are worked out when read.
    place = models.SmallIntegerField(null=True)
    # Its game is an earlier win, and its player takes no part.
    is_ghost = models.BooleanField(default=False, db_default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "player"], name="one_lane_a_player")]

    def __str__(self) -> str:
        return f"{self.player} in {self.race_id}"


class Nickname(models.Model):
    """What a guest is called among rivals. It goes with the guest when they sign up."""

    LONGEST = 20

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="nickname")
    text = models.CharField(max_length=LONGEST)

    def __str__(self) -> str:
        return self.text
