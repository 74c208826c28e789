from typing import Any

from django.db import migrations, models


def join_series(apps: Any, schema_editor: Any) -> None:
    races = apps.get_model("races", "Race").objects.using(schema_editor.connection.alias)
    races.update(series=models.F("id"))
    earlier = dict(races.exclude(rematch=None).values_list("rematch", "id"))
    for race_id, first in earlier.items():
        while first in earlier:
            first = earlier[first]
        races.filter(pk=race_id).update(series=first)


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="series",
            field=models.CharField(default="", max_length=12),
            preserve_default=False,
        ),
        migrations.RunPython(join_series, migrations.RunPython.noop),
    ]
