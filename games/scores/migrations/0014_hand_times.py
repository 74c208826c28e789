from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scores", "0013_drop_tallies")]

    operations = [
        migrations.AddField("handrecord", "elapsed_ms", models.BigIntegerField(default=0)),
        migrations.AddField("handrecord", "in_contest", models.BooleanField(default=False)),
    ]
