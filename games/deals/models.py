import secrets
from functools import partial
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy

from games.engine.formats.layouts import opening
from games.engine.shared.levels import CELLS_AT
from games.engine.shared.rules.dealing import HEIGHTS, deal
from games.engine.shared.rules.position import STANDARD_CELLS, Position
from games.players.models import Player
from games.solver.results import is_typical

DRAW_RANGE = 2**31
LONGEST_NAME = 80
LONGEST_NOTE = 2_000
ANNOTATED = ~Q(name="") | ~Q(note="")
PLAYED = Q(played__gt=0)
RESULTS = ("played", "win_rate", "median_ms")

# A partial, which a migration can write out without importing this module.
random_draw = partial(secrets.randbelow, DRAW_RANGE)


def _order_index(name: str, field: str, only: Q | None = None) -> models.Index:
    """A covering index for one sort order of the admin's list, with the filtered columns."""
    filtered = ["status", "level", "rating", "par", "proved", *RESULTS]
    fields = dict.fromkeys([field, "number", *filtered])
    return models.Index(fields=list(fields), condition=only, name=f"{name}_by_{field}")


class Level(models.TextChoices):
    EASY = "easy", gettext_lazy("Easy")
    NORMAL = "normal", gettext_lazy("Normal")
    HARD = "hard", gettext_lazy("Hard")
    THREE_CELLS = "3cells", gettext_lazy("Three cells")
    TWO_CELLS = "2cells", gettext_lazy("Two cells")
    ONE_CELL = "1cell", gettext_lazy("One cell")


LEVEL_WITH_CELLS = {
    cells: Level(level) for level, cells in CELLS_AT.items() if cells < STANDARD_CELLS
}


def cells_at(level: str) -> int:
    return CELLS_AT.get(level, STANDARD_CELLS)


def levels_with(cells: int) -> list[Level]:
    return [level for level in Level if cells_at(level) == cells]


class Par(NamedTuple):
    """The fields of a winnable deal that change together."""

    par: int
    proved: bool
    par_line: str


class Deal(models.Model):
    """Its level, verdict, par and results hold only for its own number of free cells."""

    class Verdict(models.TextChoices):
        WINNABLE = "winnable"
        UNWINNABLE = "unwinnable"
        UNKNOWN = "unknown", "Undecided"

    class Status(models.TextChoices):
        ROTATION = "rotation", "In rotation"
        # Playable by its number, but never dealt at random.
        RESERVE = "reserve", "In reserve"
        RETIRED = "retired"

    # A custom deal has a layout, and a number past those of the numbered deals.
    number = models.BigIntegerField(primary_key=True)
    layout = models.TextField(blank=True, db_default="", default="", editable=False)
    name = models.CharField(max_length=LONGEST_NAME, blank=True, db_default="", default="")
    note = models.TextField(blank=True, db_default="", default="")
    verdict = models.CharField(max_length=10, choices=Verdict, editable=False)
    rating = models.SmallIntegerField(
        null=True, editable=False, help_text="Percent of simulated games won: higher is easier."
    )
    par = models.SmallIntegerField(null=True, editable=False)
    # Whether no win takes fewer moves than par.
    proved = models.BooleanField(db_default=False, default=False, editable=False)
    # A win in par, in standard notation, with autoplay on.
    par_line = models.TextField(db_default="", default="", editable=False)
    level = models.CharField(max_length=6, choices=Level, blank=True)
    status = models.CharField(max_length=8, choices=Status)
    retired_from = models.CharField(max_length=8, db_default="", default="", editable=False)
    shipped = models.BooleanField(default=False, editable=False)
    added_by = models.ForeignKey(
        "DealImport", models.PROTECT, null=True, editable=False, related_name="+", db_index=False
    )
    # A fixed random place in the rotation, so that one index seek picks a deal.
    draw = models.IntegerField(default=random_draw, editable=False)

    # How players did, copied here by a periodic task so that the list can sort on it.
    played = models.IntegerField("games", db_default=0, default=0, editable=False)
    win_rate = models.SmallIntegerField(null=True, editable=False)
    median_ms = models.BigIntegerField(null=True, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["status", "level", "draw"], name="rotation"),
            _order_index("deals", "rating"),
            _order_index("deals", "par"),
            # Without these, listing one level by rating would scan past the other levels.
            *(_order_index(level.name.lower(), "rating", Q(level=level.value)) for level in Level),
            *(_order_index("played", field, PLAYED) for field in ("number", *RESULTS)),
            models.Index(fields=["number"], condition=ANNOTATED, name="annotated"),
            # Without this, cancelling an import would scan every deal under the write lock.
            models.Index(fields=["added_by"], condition=Q(added_by__isnull=False), name="imported"),
        ]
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
        query = "" if self.cells == STANDARD_CELLS else f"?cells={self.cells}"
        return f"/deal/{self.number}/{query}"

    @property
    def cells(self) -> int:
        return cells_at(self.level)

    @property
    def position(self) -> Position:
        return opening(self.number, self.layout) if self.layout else deal(self.number, self.cells)

    @property
    def is_part_played(self) -> bool:
        if not self.layout:
            return False
        return sorted(map(len, self.position.columns)) != sorted(HEIGHTS)

    @property
    def natural_status(self) -> Status:
        """Where the deal belongs unless an admin says otherwise."""
        fit = self.rating is not None and is_typical(self.rating) and not self.is_part_played
        return self.Status.ROTATION if fit else self.Status.RESERVE


class DealImport(models.Model):
    """A request to add deals, and what has come of it so far."""

    source = models.CharField(max_length=200, editable=False)
    # None for the command line.
    admin = models.ForeignKey(Player, models.SET_NULL, null=True, editable=False, related_name="+")
    started_at = models.DateTimeField("started", auto_now_add=True)
    # What it will add and change, as `previews.Preview`. Cancelling clears it.
    preview = models.JSONField(null=True, editable=False)
    # False until someone agrees to the preview. Nothing is added before that.
    accepted = models.BooleanField(default=False, editable=False)
    total = models.IntegerField(editable=False)
    done = models.IntegerField(default=0, editable=False)
    # By outcome: how many deals, and the numbers of the first few.
    outcomes = models.JSONField(default=dict, editable=False)
    remarks = models.TextField(editable=False)

    class Meta:
        verbose_name = "import"

    def __str__(self) -> str:
        return f"Import of {self.source}"

    @property
    def is_finished(self) -> bool:
        return self.done == self.total


class Batch(models.Model):
    """Deals of an import that are still to be rated. The process that deletes it stores them."""

    job = models.ForeignKey(DealImport, models.CASCADE, related_name="batches")
    entries = models.TextField()
    # These wait for the others, so that a level is filled before it is emptied.
    withdraws = models.BooleanField()

    def __str__(self) -> str:
        return f"Batch {self.pk}"


class LastCount(models.Model):
    """A single row: the deals' results count every game that ended before this time."""

    counted_until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Counted until {self.counted_until}"
