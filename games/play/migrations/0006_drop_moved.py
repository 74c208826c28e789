from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0005_first_moves")]

    operations = [
        migrations.RemoveField("gamerecord", "moved"),
        migrations.RemoveField("gamerecord", "hinted"),
        migrations.AddIndex(
            "gamerecord",
            models.Index(
                fields=["player", "started_at", "level", "status", "moved_at", "practice"],
                name="history",
            ),
        ),
    ]
