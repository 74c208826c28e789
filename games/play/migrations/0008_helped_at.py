from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0007_outside_hands")]

    operations = [migrations.AddField("gamerecord", "helped_at", models.DateTimeField(null=True))]
