from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0016_reasons_and_inactive_players"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="result",
            name="wins_of_player",
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["player", "standing", "won_at", "level", "elapsed_ms"],
                name="wins_of_player",
            ),
        ),
    ]
