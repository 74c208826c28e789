"""Tells the catalogue how its deals have played."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from statistics import median

from django.db.models import Q
from django.utils import timezone

from games.deals.models import Deal, LastCount, cells_at
from games.deals.pacing import brief_transaction, chunks
from games.play.kinds import kind_of
from games.play.models import GameRecord, Practice

# A game is committed a little after the time at which it ended.
_OVERLAP = timedelta(minutes=1)
_DEALS_A_WRITE = 50


def count_recent_games() -> None:
    now, last_count = timezone.now(), LastCount.objects.first()
    ended = GameRecord.objects.filter(ended_at__isnull=False)
    if last_count:
        ended = ended.filter(ended_at__gte=last_count.counted_until - _OVERLAP)
    if not (numbers := sorted(set(ended.values_list("deal_id", flat=True).iterator()))):
        return
    for part in chunks(numbers, _DEALS_A_WRITE):
        recount(part)
    LastCount.objects.update_or_create(pk=1, defaults={"counted_until": now})


def recount(numbers: Sequence[int]) -> None:
    """From all of each deal's games, so that doing it twice is harmless."""
    games = GameRecord.objects.filter(
        Q(moved_at__isnull=False) | Q(status=GameRecord.Status.LOST), deal_id__in=numbers
    ).exclude(Q(ended_at=None) | Q(practice__in=[Practice.MIDWAY, Practice.FORK]))
    # By deal and free cells: for each game, its time if it was won.
    times: dict[tuple[int, int], list[int | None]] = defaultdict(list)
    now = timezone.now()
    for number, cells, status, elapsed_ms, contest, sealed_until in games.values_list(
        "deal_id", "cells", "status", "elapsed_ms", "contest", "sealed_until"
    ):
        # The admin's list would show which deals a tournament is on. Its end counts them.
        if sealed_until and sealed_until > now and kind_of(contest).is_public:
            continue
        times[number, cells].append(elapsed_ms if status == GameRecord.Status.WON else None)
    stored = Deal.objects.filter(pk__in=numbers).values_list(
        "pk", "level", "played", "win_rate", "median_ms"
    )
    stale = {
        number: fresh
        for number, level, *old in stored
        if (fresh := _results(times[number, cells_at(level)])) != (*old,)
    }
    if stale:
        with brief_transaction():
            for number, (played, rate, middle) in sorted(stale.items()):
                Deal.objects.filter(pk=number).update(
                    played=played, win_rate=rate, median_ms=middle
                )


def _results(times: list[int | None]) -> tuple[int, int | None, int | None]:
    won = [time for time in times if time is not None]
    win_rate = round(100 * len(won) / len(times)) if times else None
    return len(times), win_rate, round(median(won)) if won else None
