from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0006_drop_moved")]

    operations = [migrations.AddField("gamerecord", "helped_at", models.DateTimeField(null=True))]
