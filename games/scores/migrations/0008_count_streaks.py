from collections import Counter
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec
from django.db import migrations

from games.scores.boards import bands, definitions
from games.scores.hands import outcomes


def count_streaks(apps: Any, schema_editor: Any) -> None:
    """Streaks are derived, so this uses the rule of whichever release runs it."""
    Streak, Best, Band = (apps.get_model("scores", name) for name in ("Streak", "Best", "Band"))
    games, studies = (apps.get_model("play", name).objects for name in ("GameRecord", "Study"))
    accounts = apps.get_model("players", "Player").objects.filter(is_guest=False, deleted_at=None)
    listed = set(accounts.filter(struck=None).values_list("pk", flat=True))
    summaries = outcomes.summaries(games.order_by("player_id"), studies.all()).iterator()
    streaks, rows = [], []
    for player, own in groupby(summaries, attrgetter("player_id")):
        for level, tally in outcomes.tallies(outcomes.hands_in(own)).items():
            streaks.append(Streak(player_id=player, level=level, tally=msgspec.to_builtins(tally)))
            for key, entry in definitions.streak_entries(level, tally).items():
                if entry and player in listed:
                    score, won_at, game = entry
                    rows.append(
                        Best(
                            board=key, player_id=player, score=score, won_at=won_at, result_id=game
                        )
                    )
    sizes = Counter((row.board, bands.floor_of(row.board, row.score)) for row in rows)
    Streak.objects.bulk_create(streaks, batch_size=1000)
    Best.objects.bulk_create(rows, batch_size=1000)
    Band.objects.bulk_create(
        Band(board=key, floor=floor, size=size) for (key, floor), size in sizes.items()
    )


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0007_streaks"),
        ("play", "0004_hints_and_successors"),
        ("players", "0002_names_presses_expiry"),
    ]

    operations = [migrations.RunPython(count_streaks)]
