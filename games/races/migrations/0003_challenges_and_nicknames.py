import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_rules_and_opening_reason"),
        ("players", "0001_initial"),
        ("races", "0002_series"),
    ]

    operations = [
        # Apart from the filling of this column, after which PostgreSQL would refuse an index.
        migrations.AlterField(
            model_name="race", name="series", field=models.CharField(db_index=True, max_length=12)
        ),
        migrations.CreateModel(
            name="Nickname",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="nickname",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("text", models.CharField(max_length=20)),
            ],
        ),
        migrations.RemoveField(
            model_name="race",
            name="rematch",
        ),
        migrations.AddField(
            model_name="race",
            name="to_beat",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="play.gamerecord",
            ),
        ),
        migrations.AlterField(
            model_name="race",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard")],
                max_length=6,
            ),
        ),
        migrations.AlterField(
            model_name="race",
            name="status",
            field=models.CharField(
                choices=[
                    ("waiting", "Waiting"),
                    ("countdown", "Countdown"),
                    ("running", "Running"),
                    ("finished", "Finished"),
                    ("expired", "Expired"),
                    ("open", "Open"),
                    ("closed", "Closed"),
                ],
                default="waiting",
                max_length=9,
            ),
        ),
        migrations.AlterField(
            model_name="racer",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="racer",
                to="play.gamerecord",
            ),
        ),
    ]
