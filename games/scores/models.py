from django.db import models

from games.deals.models import Deal, Level
from games.play.models import GameRecord
from games.players.models import Notice, Player

UNLISTED = ~models.Q(standing="listed")


class Result(models.Model):
    """A ranked win. Its game is its primary key, so no win can be counted twice."""

    class Standing(models.TextChoices):
        LISTED = "listed"
        HELD = "held", "Held for review"
        STRUCK = "struck"

    game = models.OneToOneField(GameRecord, models.CASCADE, primary_key=True, related_name="result")
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    level = models.CharField(max_length=6, choices=Level)
    daily = models.DateField(null=True, blank=True)
    elapsed_ms = models.BigIntegerField()
    moves = models.IntegerField()
    over_par = models.IntegerField()
    unbroken = models.BooleanField("no undo and no pause")
    won_at = models.DateTimeField(db_index=True)
    standing = models.CharField(max_length=6, choices=Standing)

    class Meta:
        indexes = [
            models.Index(fields=["standing", "won_at"], name="standings"),
            models.Index(
                fields=["player", "standing", "won_at", "level", "elapsed_ms"],
                name="wins_of_player",
            ),
            models.Index(fields=["player"], condition=UNLISTED, name="unlisted"),
            models.Index(
                fields=["player", "daily"], condition=models.Q(daily__isnull=False), name="dailies"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}, {self.get_level_display()}, {self.elapsed_ms // 100 / 10} s"


class Best(models.Model):
    """A player's one row on a board. Derived from results or hands, and rebuilt with them."""

    board = models.CharField(max_length=40)
    player = models.ForeignKey(Player, models.CASCADE, related_name="bests", db_index=False)
    # The board's measure and its first tie-break in one number: lower is better.
    score = models.BigIntegerField()
    won_at = models.BigIntegerField()
    # On a streak or form board, the latest game. If that was a restart or a loss, it has no result.
    result = models.ForeignKey(
        Result, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_row_a_player")]
        indexes = [models.Index(fields=["board", "score", "won_at", "result"], name="ranking")]

    def __str__(self) -> str:
        return f"{self.player} on {self.board}"


class Band(models.Model):
    """How many of a board's rows have a score in the range that starts at `floor`.

    Several rows may share a board and a floor. The count is then the sum of their `size`.
    """

    board = models.CharField(max_length=40)
    floor = models.BigIntegerField()
    size = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["board", "floor"], name="bands")]

    def __str__(self) -> str:
        return f"{self.size} on {self.board} from {self.floor}"


class Outcome(models.TextChoices):
    OPEN = "open"
    WON = "won"
    LOST = "lost"
    # Won, but it adds nothing to a streak, as when it was too fast.
    HELD = "held"
    # It was open when it became fixed, and counts for nothing.
    VOID = "void"


class HandRecord(models.Model):
    """A ranked deal with its restarts, from its first move: the source of streaks and form."""

    game = models.OneToOneField(GameRecord, models.CASCADE, primary_key=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="hands", db_index=False)
    level = models.CharField(max_length=6, choices=Level)
    began_at = models.BigIntegerField()
    ended_at = models.BigIntegerField(null=True)
    last_game = models.CharField(max_length=12)
    outcome = models.CharField(max_length=4, choices=Outcome)
    # Decided by an earlier release, or before a sign-in. Only an admin's verdict then changes it.
    fixed = models.BooleanField(default=False)
    # Of all its tries together, if the last was won.
    elapsed_ms = models.BigIntegerField(default=0)
    # An earlier release counted contests as hands. Streaks keep those, and form leaves them out.
    in_contest = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "level", "began_at", "outcome"], name="hands")]

    def __str__(self) -> str:
        return f"Hand {self.game_id}, {self.outcome}"


class Streak(models.Model):
    """The lengths of a player's streaks at one level, counted whenever their hands change."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="streaks", db_index=False)
    level = models.CharField(max_length=6, choices=Level)
    current = models.IntegerField(default=0)
    best = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "level"], name="one_streak")]

    def __str__(self) -> str:
        return f"{self.player} on {self.get_level_display()}"


class StruckPlayer(models.Model):
    """A player kept off every board. Deleting the row lists them again."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="struck")
    reason = models.CharField(
        max_length=Notice.LONGEST, blank=True, help_text="The player sees this."
    )
    note = models.CharField(max_length=200, blank=True, help_text="Only admins see this.")

    def __str__(self) -> str:
        return f"{self.player}, struck from the boards"


class DailyDeal(models.Model):
    day = models.DateField(unique=True, help_text="In the site’s time zone.")
    deal = models.ForeignKey(Deal, models.PROTECT, related_name="days")
    # The deal's level when the first try began, so that all the day's wins share one board.
    fixed_level = models.CharField(max_length=6, choices=Level, blank=True, editable=False)

    def __str__(self) -> str:
        return f"Daily deal for {self.day}"

    @property
    def level(self) -> Level:
        return Level(self.fixed_level or self.deal.level)


class ZoneChange(models.Model):
    """A value that FREECELL_TIME_ZONE has had. See `days.py`."""

    zone = models.CharField(max_length=64)
    # The first day to end by this zone. Null if there was no earlier day to keep.
    first_day = models.DateField(null=True)

    def __str__(self) -> str:
        return self.zone


class DailyTry(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_tries", db_index=False)
    day = models.DateField()
    game = models.OneToOneField(GameRecord, models.CASCADE, related_name="daily_try")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.player} on {self.day}"


class StalePar(models.Model):
    """A deal whose stored par is from an earlier release. `rescoring` corrects it."""

    class Turn(models.IntegerChoices):
        SHIPPED = 0
        PLAYED = 1
        UNPLAYED = 2

    number = models.BigIntegerField(primary_key=True)
    turn = models.SmallIntegerField(choices=Turn)

    class Meta:
        indexes = [models.Index(fields=["turn", "number"], name="stale_pars")]

    def __str__(self) -> str:
        return f"Par of deal {self.number}"


class StaleRows(models.Model):
    """A note that a player's scores are behind their games. `scoring` acts on it and deletes it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # The deal on which something changed. Null if anything may have.
    deal = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return f"Rows of {self.player}"
