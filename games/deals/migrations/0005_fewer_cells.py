from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0004_import_preview"),
    ]

    operations = [
        migrations.AlterField(
            model_name="deal",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("normal", "Normal"),
                    ("hard", "Hard"),
                    ("3cells", "Three cells"),
                    ("2cells", "Two cells"),
                    ("1cell", "One cell"),
                ],
                max_length=6,
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("level", "3cells")),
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
                name="three_cells_by_rating",
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("level", "2cells")),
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
                name="two_cells_by_rating",
            ),
        ),
        migrations.AddIndex(
            model_name="deal",
            index=models.Index(
                condition=models.Q(("level", "1cell")),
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
                name="one_cell_by_rating",
            ),
        ),
    ]
