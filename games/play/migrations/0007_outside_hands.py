from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0006_drop_moved"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="gamerecord",
            index=models.Index(
                condition=models.Q(
                    models.Q(("opened_as", ""), _negated=True),
                    models.Q(("contest", ""), _negated=True),
                    _connector="OR",
                ),
                fields=["player", "level"],
                name="outside_hands",
            ),
        ),
    ]
