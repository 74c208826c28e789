import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

LEVELS = [
    ("easy", "Easy"),
    ("normal", "Normal"),
    ("hard", "Hard"),
    ("3cells", "Three cells"),
    ("2cells", "Two cells"),
    ("1cell", "One cell"),
]
OUTCOMES = [("open", "Open"), ("won", "Won"), ("lost", "Lost"), ("held", "Held"), ("void", "Void")]
CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0010_notes_by_deal"),
        ("play", "0006_drop_moved"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("streak", "current", models.IntegerField(default=0)),
        migrations.AddField("streak", "best", models.IntegerField(default=0)),
        migrations.CreateModel(
            name="HandRecord",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        "play.gamerecord",
                        CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, CASCADE, related_name="hands", db_index=False
                    ),
                ),
                ("level", models.CharField(choices=LEVELS, max_length=6)),
                ("began_at", models.BigIntegerField()),
                ("ended_at", models.BigIntegerField(null=True)),
                ("last_game", models.CharField(max_length=12)),
                ("outcome", models.CharField(choices=OUTCOMES, max_length=4)),
                ("fixed", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["player", "level", "began_at", "outcome"], name="hands")
                ]
            },
        ),
    ]
