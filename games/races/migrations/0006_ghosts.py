from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0005_starters_and_places"),
    ]

    operations = [
        migrations.AddField(
            model_name="racer",
            name="is_ghost",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
