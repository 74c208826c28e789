from django.db import migrations, models
from django.db.migrations.operations.base import Operation

RESULTS = ["played", "win_rate", "median_ms"]
COVERED = ["number", "status", "level", "rating", "par", "proved", *RESULTS]
LEVELS = {
    "easy": "easy",
    "normal": "normal",
    "hard": "hard",
    "three_cells": "3cells",
    "two_cells": "2cells",
    "one_cell": "1cell",
}


def rebuilt(name: str, field: str, only: models.Q | None = None) -> list[Operation]:
    fields = list(dict.fromkeys([field, *COVERED]))
    index = models.Index(fields=fields, condition=only, name=f"{name}_by_{field}")
    return [migrations.RemoveIndex("deal", index.name), migrations.AddIndex("deal", index)]


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0008_proved_par"),
    ]

    operations = [
        *rebuilt("deals", "rating"),
        *rebuilt("deals", "par"),
        *(
            step
            for name, level in LEVELS.items()
            for step in rebuilt(name, "rating", models.Q(level=level))
        ),
        *(
            step
            for field in ["number", *RESULTS]
            for step in rebuilt("played", field, models.Q(played__gt=0))
        ),
    ]
