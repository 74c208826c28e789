import secrets

from django.db import models

from games.engine import boards, dealing
from games.engine.position import Position

DRAW_RANGE = 2**31


def random_draw() -> int:
    return secrets.randbelow(DRAW_RANGE)


class Level(models.TextChoices):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Deal(models.Model):
    class Verdict(models.TextChoices):
        WINNABLE = "winnable"
        UNWINNABLE = "unwinnable"
        UNKNOWN = "unknown", "Undecided"

    class Status(models.TextChoices):
        ROTATION = "rotation", "In rotation"
        # Playable by its number, but never dealt at random.
        RESERVE = "reserve", "In reserve"
        RETIRED = "retired"

    # Microsoft's number. A custom deal has a layout, and a number past theirs.
    number = models.BigIntegerField(primary_key=True)
    layout = models.TextField(blank=True, db_default="", default="", editable=False)
    name = models.CharField(max_length=80, blank=True, db_default="", default="")
    note = models.TextField(blank=True, db_default="", default="")
    verdict = models.CharField(max_length=10, choices=Verdict, editable=False)
    rating = models.SmallIntegerField(
        null=True, editable=False, help_text="Percent of simulated games won: higher is easier."
    )
    par = models.SmallIntegerField(null=True, editable=False)
    level = models.CharField(max_length=6, choices=Level, blank=True)
    status = models.CharField(max_length=8, choices=Status)
    shipped = models.BooleanField(default=False, editable=False)
    # A fixed random place in the rotation, so that one index seek picks a deal.
    draw = models.IntegerField(default=random_draw, editable=False)

    class Meta:
        indexes = [models.Index(fields=["status", "level", "draw"], name="rotation")]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(status="rotation")
                | (models.Q(verdict="winnable") & ~models.Q(level="")),
                name="rotation_is_winnable",
                violation_error_message="Only a winnable deal with a level can be in rotation.",
            )
        ]

    def __str__(self) -> str:
        return self.name or f"Deal {self.number}"

    def get_absolute_url(self) -> str:
        return f"/deal/{self.number}/"

    @property
    def position(self) -> Position:
        return opening(self.number, self.layout)


def opening(number: int, layout: str) -> Position:
    return boards.read_board(layout) if layout else dealing.deal(number)
