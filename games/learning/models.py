from django.db import models
from django.utils import timezone

from games.play.models import GameRecord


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
