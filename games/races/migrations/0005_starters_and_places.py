from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Count, Max, OuterRef, Subquery
from django.db.models.functions import Coalesce, Greatest


def count_racers(apps: Apps, schema_editor: object) -> None:
    racers = apps.get_model("races", "Racer").objects.filter(race=OuterRef("pk")).values("race")
    count = Coalesce(Subquery(racers.annotate(count=Count("pk")).values("count")), 0)
    last = Coalesce(Subquery(racers.annotate(last=Max("place")).values("last")), 0)
    dealt = apps.get_model("races", "Race").objects.filter(status__in=["running", "finished"])
    dealt.update(starters=Greatest(count, last), places_given=last)


class Migration(migrations.Migration):
    dependencies = [("races", "0004_fewer_cells")]

    operations = [
        migrations.AddField("race", "starters", models.SmallIntegerField(db_default=0, default=0)),
        migrations.AddField(
            "race", "places_given", models.SmallIntegerField(db_default=0, default=0)
        ),
        migrations.RunPython(count_racers, migrations.RunPython.noop),
    ]
