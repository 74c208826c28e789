from typing import Any

from django.db import migrations, models


def fix_levels(apps: Any, _: object) -> None:
    tries = apps.get_model("scores", "DailyTry").objects.filter(day=models.OuterRef("day"))
    first_level = models.Subquery(tries.order_by("pk").values("game__level")[:1])
    days = apps.get_model("scores", "DailyDeal").objects
    days.filter(models.Exists(tries)).update(fixed_level=first_level)


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0003_result_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailydeal",
            name="fixed_level",
            field=models.CharField(
                blank=True,
                choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard")],
                editable=False,
                max_length=6,
            ),
        ),
        migrations.RunPython(fix_levels, migrations.RunPython.noop),
    ]
