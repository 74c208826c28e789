from django.db import migrations, models

# Streaks dated both by their game's start, and the stored games keep that date.
DATE_FIRST_MOVES = "UPDATE play_gamerecord SET moved_at = started_at WHERE moved"
DATE_FIRST_HINTS = "UPDATE play_gamerecord SET hinted_at = started_at WHERE hinted"


class Migration(migrations.Migration):
    dependencies = [("play", "0004_hints_and_successors")]

    operations = [
        migrations.RemoveIndex("gamerecord", "history"),
        migrations.AddField("gamerecord", "moved_at", models.DateTimeField(null=True)),
        migrations.AddField("gamerecord", "hinted_at", models.DateTimeField(null=True)),
        migrations.RunSQL([DATE_FIRST_MOVES, DATE_FIRST_HINTS]),
    ]
