from datetime import date
from typing import Any

from django.db import migrations

A_MONDAY = date(2024, 1, 1)


def schedule_weekly(apps: Any, _: Any) -> None:
    schedules = apps.get_model("races", "Schedule").objects
    schedules.create(level="normal", deals=7, minutes=7 * 24 * 60, first_day=A_MONDAY)


class Migration(migrations.Migration):
    dependencies = [("races", "0008_tournaments")]

    operations = [migrations.RunPython(schedule_weekly, migrations.RunPython.noop)]
