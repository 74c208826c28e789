from functools import reduce
from typing import Any

from django.db import models
from django.utils import timezone

from games.deals.models import Deal, Level
from games.engine import rules
from games.engine.formats.layouts import opening
from games.engine.game import Game, Terms
from games.engine.move import Move
from games.engine.rules.position import Position
from games.players.models import Player
from games.runtime.slugs import random_slug
from games.runtime.timestamps import to_ms


class Practice(models.TextChoices):
    """Why a game is not ranked."""

    CHOSEN = "chosen", "You chose this deal."
    SEEN = "seen", "You had seen this deal before."
    HELPED = "helped", "You had help with this deal."
    STUDIED = "studied", "You opened this deal somewhere else as well."
    TOKEN = "token", "It was played with an API token."
    MIDWAY = "midway", "It began in the middle of a game."
    LATE = "late", "It was won after its day was over."


class GameRecord(models.Model):
    """How a game began, and a summary of its log for lists and statistics."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        PAUSED = "paused"
        WON = "won"
        LOST = "lost"
        ABANDONED = "abandoned"

    id = models.CharField(primary_key=True, max_length=12, default=random_slug, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    # No constraint, since any number can be played, in the catalogue or not.
    deal = models.ForeignKey(
        Deal, models.PROTECT, related_name="games", db_constraint=False, db_index=False
    )
    # Copied from the deal, so that no later change to the catalogue reaches a game.
    layout = models.TextField(blank=True)
    deal_name = models.CharField(max_length=80, blank=True)
    level = models.CharField(max_length=6, choices=Level, blank=True)
    par = models.SmallIntegerField(null=True)
    unwinnable = models.BooleanField(default=False)
    # For practice from the middle of a game: the moves that lead there, autoplay's among them.
    lead_in = models.JSONField(default=list)
    autoplay = models.BooleanField(default=True)
    time_limit_ms = models.IntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    # Games that share a contest share a deal. They run on the wall clock, restart in place, and
    # until `sealed_until` are hidden, with their deal's number, from anyone who has not finished.
    contest = models.CharField(max_length=32, blank=True)
    sealed_until = models.DateTimeField(null=True)
    coachable = models.BooleanField(default=True)
    open_to_rivals = models.BooleanField(default=False)

    share_key = models.CharField(max_length=24, blank=True)

    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    practice = models.CharField(max_length=8, choices=Practice, blank=True)
    moved = models.BooleanField(default=False)
    moves = models.IntegerField(default=0)
    cards_home = models.SmallIntegerField(default=0)
    elapsed_ms = models.BigIntegerField(default=0)
    undos = models.IntegerField(default=0)
    pauses = models.IntegerField(default=0)
    deadline = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "game"
        indexes = [
            # Holds all that statistics read, so that they never visit the table.
            models.Index(
                fields=[
                    "player",
                    "started_at",
                    "level",
                    "status",
                    "moved",
                    "practice",
                    "elapsed_ms",
                ],
                name="history",
            ),
            models.Index(fields=["deal", "player"], name="games_of_deal"),
            models.Index(
                fields=["player", "active_at"], condition=models.Q(ended_at=None), name="unfinished"
            ),
            models.Index(
                fields=["ended_at"], condition=models.Q(ended_at__isnull=False), name="ended"
            ),
            models.Index(
                fields=["deadline"], condition=models.Q(deadline__isnull=False), name="deadlines"
            ),
            models.Index(fields=["share_key"], name="shared"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}/"

    @classmethod
    def on_deal(cls, deal: Deal, **fields: Any) -> "GameRecord":
        """An unsaved game."""
        copied = {
            "deal_id": deal.number,
            "layout": deal.layout,
            "deal_name": deal.name,
            "level": deal.level,
            "par": deal.par,
            "unwinnable": deal.verdict == Deal.Verdict.UNWINNABLE,
        }
        return cls(**copied | fields)

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and self.sealed_until > timezone.now()

    @property
    def number_is_hidden(self) -> bool:
        return self.is_sealed and not self.ended_at

    @property
    def deal_title(self) -> str:
        return "Hidden deal" if self.number_is_hidden else self.deal_name or f"Deal {self.deal_id}"

    @property
    def dealt(self) -> Position:
        return opening(self.deal_id, self.layout)

    @property
    def lead_in_moves(self) -> list[Move]:
        return [Move(*move) for move in self.lead_in]

    def begin(self) -> Game:
        """The game before its first event."""
        terms = Terms(
            self.time_limit_ms,
            pausable=not self.contest,
            coachable=self.coachable,
            ranked_until=to_ms(self.sealed_until) if self.sealed_until else None,
        )
        position = reduce(rules.make_move, self.lead_in_moves, self.dealt)
        return Game.begin(
            position, to_ms(self.started_at), terms, autoplay=self.autoplay, practice=self.practice
        )


class EventRecord(models.Model):
    """The log. Its key decides between devices and processes that race for the same version."""

    pk = models.CompositePrimaryKey("game", "sequence")
    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="events", db_index=False)
    sequence = models.IntegerField()
    at = models.BigIntegerField()
    action = models.TextField()
    command_id = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return f"{self.game_id} {self.sequence}: {self.action}"


class Presence(models.Model):
    """A process's word, renewed while it holds, that a device has this game on show."""

    pk = models.CompositePrimaryKey("game", "process")
    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="+", db_index=False)
    process = models.CharField(max_length=12)
    seen_at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.game_id} on {self.process}"


class Study(models.Model):
    """A deal that a player has seen other than by playing it: replayed, watched or solved."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="studies", db_index=False)
    deal_number = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal_number"], name="one_study")]

    def __str__(self) -> str:
        return f"Deal {self.deal_number}"
