from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0002_deal_managers"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("level", "normal")),
                fields=[
                    "rating",
                    "number",
                    "status",
                    "level",
                    "par",
                    "played",
                    "win_rate",
                    "median_ms",
                ],
                name="normal_by_rating",
            ),
        ),
    ]
