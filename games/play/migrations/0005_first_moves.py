from django.db import migrations, models

# Hands were ordered by their deals, and the stored ones keep that order.
DATE_FIRST_MOVES = "UPDATE play_gamerecord SET moved_at = started_at WHERE moved"


class Migration(migrations.Migration):
    dependencies = [("play", "0004_hints_and_successors")]

    operations = [
        migrations.RemoveIndex("gamerecord", "history"),
        migrations.AddField("gamerecord", "moved_at", models.DateTimeField(null=True)),
        migrations.RunSQL(DATE_FIRST_MOVES),
    ]
