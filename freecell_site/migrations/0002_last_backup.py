from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("freecell_site", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LastBackup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made_at", models.DateTimeField()),
            ],
        ),
    ]
