"""No step rebuilds SQLite's table of players, which would reissue the IDs of deleted guests."""

import unicodedata
from typing import Any

import django.contrib.auth.validators
import django.core.validators
import django.utils.timezone
from django.db import migrations, models


def fold_names(apps: Any, _: object) -> None:
    players = apps.get_model("players", "Player").objects
    accounts, taken = list(players.filter(is_guest=False).only("username").order_by("pk")), set()
    for account in accounts:
        folded = unicodedata.normalize("NFKC", account.username).casefold()
        account.folded_name = f"{folded}#{account.pk}" if folded in taken else folded
        taken.add(folded)
    players.bulk_update(accounts, ["folded_name"], batch_size=500)


def set_expiry_clock(apps: Any, _: object) -> None:
    """To the latest visit, in case this very start has a wrong clock."""
    now = django.utils.timezone.now()
    visits = apps.get_model("players", "Player").objects.aggregate(latest=models.Max("last_login"))
    apps.get_model("players", "ExpiryClock").objects.create(
        pk=1, shows=min(now, visits["latest"] or now), stepped_at=now
    )


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ExpiryClock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("shows", models.DateTimeField()),
                ("stepped_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="PressRecord",
            fields=[
                ("id", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "claimed_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("answer", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="deleted_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="folded_name",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                error_messages={"unique": "Another player has that name."},
                max_length=150,
                unique=True,
                validators=[
                    django.contrib.auth.validators.UnicodeUsernameValidator(
                        message="Use letters, digits, dots, dashes or underscores: no spaces."
                    ),
                    django.core.validators.MaxLengthValidator(30),
                ],
            ),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
        migrations.RunPython(set_expiry_clock, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("deleted_at__isnull", False)),
                fields=["deleted_at"],
                name="deleted",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(
                condition=models.Q(("folded_name__isnull", False)),
                fields=("folded_name",),
                name="one_player_a_name",
            ),
        ),
    ]
