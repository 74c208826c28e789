import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

LIST_EVERY_DEAL = """
INSERT INTO scores_stalepar (number, turn)
SELECT number, CASE WHEN shipped THEN 0 WHEN played > 0 THEN 1 ELSE 2 END
FROM deals_deal WHERE par IS NOT NULL
"""
# Rebuilding a player's rows also counts their streaks, which only games dealt as ranked affect.
LIST_RANKED_PLAYERS = """
INSERT INTO scores_stalerows (player_id)
SELECT DISTINCT player_id FROM play_gamerecord WHERE opened_as = '' AND level <> ''
"""


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0004_import_preview"),
        ("scores", "0008_count_streaks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StalePar",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                (
                    "turn",
                    models.SmallIntegerField(
                        choices=[(0, "Shipped"), (1, "Played"), (2, "Unplayed")]
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["turn", "number"], name="stale_pars")],
            },
        ),
        migrations.CreateModel(
            name="StaleRows",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunSQL([LIST_EVERY_DEAL, LIST_RANKED_PLAYERS], migrations.RunSQL.noop),
    ]
