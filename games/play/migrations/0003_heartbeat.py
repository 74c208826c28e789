from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_rules_and_opening_reason"),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("process", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("seen_at", models.BigIntegerField()),
            ],
        ),
    ]
