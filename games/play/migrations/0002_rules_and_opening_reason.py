from typing import Any

from django.db import migrations, models


def separate_opening_reasons(apps: Any, schema_editor: Any) -> None:
    """A reason that no event explains is kept as the opening reason."""
    games = apps.get_model("play", "GameRecord").objects
    unranked = apps.get_model("play", "EventRecord").objects.filter(
        game=models.OuterRef("pk"), action='{"type":"unranked","reason":"token"}'
    )
    by_event = models.Q(practice__in=["", "helped", "studied"]) | models.Q(
        models.Exists(unranked), practice="token"
    )
    games.exclude(by_event).update(opened_as=models.F("practice"))
    # An unfinished daily try is now told when its day ends.
    tries = games.filter(contest__startswith="daily:", ended_at=None, practice="")
    tries.update(deadline=models.F("sealed_until"))


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="gamerecord",
            name="coachable",
        ),
        migrations.RemoveField(
            model_name="gamerecord",
            name="open_to_rivals",
        ),
        migrations.AddField(
            model_name="gamerecord",
            name="cells",
            field=models.SmallIntegerField(default=4),
        ),
        migrations.AddField(
            model_name="gamerecord",
            name="opened_as",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.AddField(
            model_name="gamerecord",
            name="rules_version",
            field=models.SmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="gamerecord",
            name="practice",
            field=models.CharField(blank=True, max_length=8),
        ),
        migrations.RunPython(separate_opening_reasons),
    ]
