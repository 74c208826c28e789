from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0001_initial"),
        ("scores", "0002_bands"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("standing", "listed"), _negated=True),
                fields=["player"],
                name="unlisted",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("daily__isnull", False)),
                fields=["player", "daily"],
                name="dailies",
            ),
        ),
    ]
