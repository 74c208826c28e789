from functools import cached_property, reduce
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from msgspec.structs import replace

from games.deals.models import Deal, Level
from games.engine.formats.layouts import opening
from games.engine.formats.numbers import PASTED_NUMBERS
from games.engine.phrases import phrase
from games.engine.refusal import Refusal
from games.engine.shared import rules
from games.engine.shared.game import Game
from games.engine.shared.move import Move
from games.engine.shared.opening import begin
from games.engine.shared.rules.position import STANDARD_CELLS, Position, vacant_cells
from games.play.kinds import Kind, Puzzle, kind_of
from games.players.models import Player
from games.runtime.languages import translate
from games.runtime.slugs import slug_default
from games.runtime.timestamps import to_ms

_PASTED_NAME = phrase("Pasted layout")

IS_PUZZLE = models.Q(contest__startswith=f"{Puzzle.name}:")
IS_PASTED = models.Q(deal__gte=PASTED_NUMBERS.start)
# Practice and contests, which statistics count apart from hands.
OUTSIDE_HANDS = ~models.Q(opened_as="") | ~models.Q(contest="")


def has_hidden_number() -> models.Q:
    """`GameRecord.number_is_hidden`, for a query."""
    is_open = models.Q(ended_at=None) | models.Q(opened_as=Practice.FORK)
    return models.Q(sealed_until__gt=timezone.now()) & is_open


class Practice(models.TextChoices):
    """Why a game is not ranked."""

    CHOSEN = "chosen", phrase("You chose this deal.")
    SEEN = "seen", phrase("You had seen this deal before.")
    FRIEND = "friend", phrase("A friend chose this deal.")
    HELPED = "helped", phrase("You had help with this deal.")
    STUDIED = "studied", phrase("You opened this deal somewhere else as well.")
    TOKEN = "token", phrase("It was played with an API token.")
    MIDWAY = "midway", phrase("It began in the middle of a game.")
    LATE = "late", phrase("Its day ended before it was won.")
    OFFLINE = "offline", phrase("It was dealt offline.")
    GAP = "gap", phrase("It was cut off from the server for too long to be timed.")
    FORK = "fork", phrase("These moves were made while the game moved on elsewhere.")
    LESSON = "lesson", phrase("It is a lesson.")
    CLOCK = "clock", phrase("The server’s clock was changed, so its time is uncertain.")


class GameRecord(models.Model):
    """How a game began, and a summary of its log for lists and statistics."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        PAUSED = "paused"
        WON = "won"
        LOST = "lost"
        ABANDONED = "abandoned"

    id = models.CharField(primary_key=True, max_length=12, default=slug_default(12), editable=False)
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
    # The rules that it is played under.
    cells = models.SmallIntegerField(default=STANDARD_CELLS)
    rules_version = models.SmallIntegerField(default=rules.RULES_VERSION)
    autoplay = models.BooleanField(default=True)
    # Why it began as practice, if it did. This never changes.
    opened_as = models.CharField(max_length=8, blank=True)
    time_limit_ms = models.IntegerField(null=True)
    started_at = models.DateTimeField(default=timezone.now)

    # Its kind, as `Kind.contest` writes it. Games with the same contest share a deal.
    contest = models.CharField(max_length=32, blank=True)
    # Until then, the game and its deal's number are hidden from anyone who has not finished it.
    sealed_until = models.DateTimeField(null=True)

    share_key = models.CharField(max_length=24, blank=True)
    # When it first had help that leaves no event: a study of its deal, or a hint before a fork.
    helped_at = models.DateTimeField(null=True)

    # The summary. It is written from the log, and the fold never reads it.
    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    practice = models.CharField(max_length=8, blank=True)
    # When the first move was made, and the first hint taken.
    moved_at = models.DateTimeField(null=True)
    hinted_at = models.DateTimeField(null=True)
    # The game that replaced it, while it stands abandoned.
    successor = models.TextField(blank=True, default="", db_default="")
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
            # Holds all that My games filters by.
            models.Index(
                fields=["player", "started_at", "level", "status", "moved_at", "practice"],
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
            models.Index(fields=["player", "level"], condition=OUTSIDE_HANDS, name="outside_hands"),
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return f"/games/{self.id}/"

    @classmethod
    def on_deal(cls, deal: Deal, cells: int = STANDARD_CELLS, **fields: Any) -> "GameRecord":
        """An unsaved game. It takes the deal's level and par only with the deal's own cells."""
        if deal.layout and any(deal.position.cells[cells:]):
            raise Refusal(
                "malformed", phrase("This deal begins with cards in more free cells than that.")
            )
        copied = {
            "deal_id": deal.number,
            "layout": deal.layout,
            "deal_name": deal.name,
            "cells": cells,
            "level": deal.level if cells == deal.cells else "",
            "par": deal.par if cells == deal.cells else None,
            # Only deals for four cells can have this verdict, and fewer cells cannot help.
            "unwinnable": deal.verdict == Deal.Verdict.UNWINNABLE,
        }
        return cls(**copied | fields)

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.contest)

    @property
    def is_sealed(self) -> bool:
        return self.sealed_until is not None and self.sealed_until > timezone.now()

    @property
    def is_fork(self) -> bool:
        return self.opened_as == Practice.FORK

    @property
    def is_pasted(self) -> bool:
        """Whether it began at a layout that a player gave, and so is on no deal."""
        return self.deal_id in PASTED_NUMBERS

    @property
    def number_is_hidden(self) -> bool:
        return self.is_sealed and (not self.ended_at or self.is_fork)

    @property
    def is_midway(self) -> bool:
        """Whether it began anywhere but at the start of a deal."""
        return bool(self.lead_in) or self.is_pasted

    @property
    def shown_name(self) -> str | None:
        """Its deal's name, if that has one."""
        return _PASTED_NAME if self.is_pasted else self.deal_name or None

    @property
    def deal_title(self) -> str:
        if self.number_is_hidden:
            return gettext("Hidden deal")
        numbered = gettext("Deal %(number)s") % {"number": self.deal_id}
        return translate(self.shown_name or numbered)

    @property
    def dealt(self) -> Position:
        position = opening(self.deal_id, self.layout)
        in_cells = (position.cells + vacant_cells(self.cells))[: self.cells]
        return Position(position.columns, in_cells, position.foundations)

    @property
    def lead_in_moves(self) -> list[Move]:
        return [Move(*move) for move in self.lead_in]

    def begin(self) -> Game:
        """The game before its first event."""
        kind = self.kind
        ends = to_ms(self.sealed_until) if self.sealed_until and kind.ranked_while_sealed else None
        return begin(
            reduce(rules.make_move, self.lead_in_moves, self.dealt),
            to_ms(self.started_at),
            replace(kind.terms, time_limit_ms=self.time_limit_ms, ranked_until=ends),
            autoplay=self.autoplay,
            practice=self.opened_as,
            rules_version=self.rules_version,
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
    """A device at this process has had this game on show since `seen_at`."""

    pk = models.CompositePrimaryKey("game", "process")
    game = models.ForeignKey(GameRecord, models.CASCADE, related_name="+", db_index=False)
    process = models.CharField(max_length=12)
    seen_at = models.BigIntegerField()

    def __str__(self) -> str:
        return f"{self.game_id} on {self.process}"


class Heartbeat(models.Model):
    """When a process was last known to be running. This renews all its presence rows."""

    process = models.CharField(primary_key=True, max_length=12)
    seen_at = models.BigIntegerField()

    def __str__(self) -> str:
        return self.process


class Study(models.Model):
    """A deal that a player has seen other than by playing it: replayed, watched or solved."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="studies", db_index=False)
    deal_number = models.BigIntegerField()
    first_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "deal_number"], name="one_study")]

    def __str__(self) -> str:
        return f"Deal {self.deal_number}"
