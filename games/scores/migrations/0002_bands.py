from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scores", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Band",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("board", models.CharField(max_length=40)),
                ("floor", models.BigIntegerField()),
                ("size", models.IntegerField()),
            ],
            options={"indexes": [models.Index(fields=["board", "floor"], name="bands")]},
        ),
    ]
