"""Times the stored hands, and queues the players whose form or months the server must work out."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery


def time_hands(apps: Any, schema_editor: Any) -> None:
    hands = apps.get_model("scores", "HandRecord").objects
    games = apps.get_model("play", "GameRecord").objects
    hands.exclude(game__contest="").update(in_contest=True)
    last_if_won = games.filter(pk=OuterRef("last_game"), status="won").values("elapsed_ms")
    won = hands.alias(last_ms=Subquery(last_if_won)).filter(last_ms__isnull=False)
    won.update(elapsed_ms=Subquery(last_if_won))
    for first, last in list(won.exclude(game=F("last_game")).values_list("game", "last_game")):
        earlier: dict[str, int] = {}
        game = first
        while game != last and game not in earlier:
            found = games.filter(pk=game).values_list("elapsed_ms", "successor").first()
            earlier[game], game = found or (0, last)
        hands.filter(pk=first).update(elapsed_ms=F("elapsed_ms") + sum(earlier.values()))


def queue_players(apps: Any, schema_editor: Any) -> None:
    HandRecord, Result, StaleRows = (
        apps.get_model("scores", name) for name in ("HandRecord", "Result", "StaleRows")
    )
    levels = HandRecord.objects.values_list("player", "level").annotate(hands=Count("*"))
    players = {player for player, _, _ in levels.filter(hands__gte=10)}
    players.update(Result.objects.exclude(daily=None).values_list("player", flat=True).distinct())
    StaleRows.objects.bulk_create([StaleRows(player_id=each) for each in players], batch_size=1000)


class Migration(migrations.Migration):
    dependencies = [("scores", "0014_hand_times")]

    operations = [migrations.RunPython(time_hands), migrations.RunPython(queue_players)]
