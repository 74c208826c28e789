import functools

import django.db.models.deletion
import django.utils.crypto
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0005_replaced_addresses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=functools.partial(
                            django.utils.crypto.get_random_string,
                            *(12, "23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"),
                            **{},
                        ),
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("announcement", "Announcement"),
                            ("renamed", "Renamed"),
                            ("win_struck", "Win Struck"),
                            ("player_struck", "Player Struck"),
                        ],
                        default="announcement",
                        max_length=13,
                    ),
                ),
                ("about", models.TextField(blank=True)),
                ("text", models.CharField(blank=True, max_length=160)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("ends_at", models.DateTimeField(null=True)),
                (
                    "dismissed_by",
                    models.ManyToManyField(
                        related_name="dismissed_notices", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("players.notice",),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(fields=["kind", "ends_at"], name="notices_of_kind"),
        ),
    ]
