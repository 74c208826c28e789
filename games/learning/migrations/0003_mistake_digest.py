from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("learning", "0002_mistakes")]

    operations = [
        migrations.AddField("mistake", "digest", models.CharField(max_length=64, null=True)),
        migrations.AddConstraint(
            "mistake",
            models.UniqueConstraint(fields=("player", "digest"), name="no_repeated_mistake"),
        ),
    ]
