from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0006_ghosts")]

    operations = [
        migrations.AddField("race", "listed", models.BooleanField(db_default=False, default=False)),
    ]
