from typing import Any

import django.utils.timezone
from django.db import migrations, models
from django.db.models.functions import Replace


def summarise_from_logs(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("play", "GameRecord").objects
    events = apps.get_model("play", "EventRecord").objects.filter(game=models.OuterRef("pk"))
    hints = events.filter(action__startswith='{"type":"hinted"')
    games.exclude(practice="").filter(models.Exists(hints)).update(hinted=True)
    before, after, nothing = '{"type":"abandoned","successor":"', '"}', models.Value("")
    named = Replace(
        Replace("action", models.Value(before), nothing, output_field=models.TextField()),
        models.Value(after),
        nothing,
        output_field=models.TextField(),
    )
    replaced = events.filter(action__startswith=before).order_by("-sequence").annotate(named=named)
    games.filter(models.Exists(replaced), status="abandoned").update(
        successor=models.Subquery(replaced.values("named")[:1])
    )


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0003_heartbeat"),
    ]

    operations = [
        migrations.AddField(
            model_name="gamerecord",
            name="hinted",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="gamerecord",
            name="successor",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="study",
            name="first_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="gamerecord",
            name="level",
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
                max_length=6,
            ),
        ),
        migrations.RunPython(summarise_from_logs),
    ]
