import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0006_zone_changes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="dailydeal",
            name="fixed_level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("normal", "Normal"),
                    ("hard", "Hard"),
                    ("3cells", "Three cells"),
                    ("2cells", "Two cells"),
                    ("1cell", "One cell"),
                ],
                editable=False,
                max_length=6,
            ),
        ),
        migrations.AlterField(
            model_name="result",
            name="level",
            field=models.CharField(
                choices=[
                    ("easy", "Easy"),
                    ("normal", "Normal"),
                    ("hard", "Hard"),
                    ("3cells", "Three cells"),
                    ("2cells", "Two cells"),
                    ("1cell", "One cell"),
                ],
                max_length=6,
            ),
        ),
        migrations.CreateModel(
            name="Streak",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("easy", "Easy"),
                            ("normal", "Normal"),
                            ("hard", "Hard"),
                            ("3cells", "Three cells"),
                            ("2cells", "Two cells"),
                            ("1cell", "One cell"),
                        ],
                        max_length=6,
                    ),
                ),
                ("tally", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="streaks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "level"), name="one_streak")
                ],
            },
        ),
    ]
