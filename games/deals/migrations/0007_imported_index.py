from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0006_last_count"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("added_by__isnull", False)),
                fields=["added_by"],
                name="imported",
            ),
        ),
    ]
