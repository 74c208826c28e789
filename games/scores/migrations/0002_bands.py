from django.db import migrations, models

COUNT_EXISTING_ROWS = """
INSERT INTO scores_band (board, floor, size)
SELECT board, (score >> bits) << bits, COUNT(*)
FROM (SELECT *, CASE WHEN board LIKE '%:time:%' THEN 28 ELSE 16 END AS bits FROM scores_best) bests
GROUP BY 1, 2
"""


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
        migrations.RunSQL(COUNT_EXISTING_ROWS, migrations.RunSQL.noop),
    ]
