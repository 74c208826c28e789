from typing import Any

from django.db import migrations, models


def rescore_inactive_players(apps: Any, schema_editor: Any) -> None:
    """The server acts on these notes as it starts, which takes their rows off the boards."""
    stale = apps.get_model("scores", "StaleRows")
    inactive = apps.get_model("players", "Player").objects.filter(is_active=False, deleted_at=None)
    listed = inactive.filter(bests__isnull=False).values_list("pk", flat=True).distinct()
    stale.objects.bulk_create([stale(player_id=player) for player in listed])


class Migration(migrations.Migration):
    dependencies = [("scores", "0015_form_and_months"), ("players", "0005_replaced_addresses")]

    operations = [
        # What admins wrote until now was not meant for the player.
        migrations.RenameField("struckplayer", "reason", "note"),
        migrations.AlterField(
            "struckplayer",
            "note",
            models.CharField(blank=True, help_text="Only admins see this.", max_length=200),
        ),
        migrations.AddField(
            "struckplayer",
            "reason",
            models.CharField(blank=True, help_text="The player sees this.", max_length=160),
        ),
        migrations.RunPython(rescore_inactive_players, migrations.RunPython.noop),
    ]
