from django.db import models
from django.utils import timezone

from games.play.models import GameRecord
from games.players.models import Player


class StoredAnalysis(models.Model):
    """The solver's findings on one line, so that it is searched only once."""

    # A digest of the game and its line.
    key = models.CharField(primary_key=True, max_length=64)
    # Null for a pasted line.
    game = models.ForeignKey(GameRecord, models.CASCADE, null=True, related_name="+")
    findings = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.key


class CheckedGame(models.Model):
    """A game whose mistakes have been collected, even if it had none."""

    game = models.OneToOneField(GameRecord, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"Mistakes of {self.game_id}"


class Mistake(models.Model):
    """A marked move to try again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes")
    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="+", db_index=False)
    number = models.IntegerField()
    # Of its position and its move, so that one made in several games is kept once.
    digest = models.CharField(max_length=64)
    # The moves that it wasted. Null if it lost the game.
    cost = models.IntegerField(null=True)
    # When it was last skipped, or its answer shown.
    put_off_at = models.DateTimeField(null=True)
    solved_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_mistake"),
            models.UniqueConstraint(fields=["player", "digest"], name="no_repeated_mistake"),
        ]

    def __str__(self) -> str:
        return f"Move {self.number} of {self.game_id}"
