from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scores", "0009_stale_pars")]

    operations = [migrations.AddField("stalerows", "deal", models.BigIntegerField(null=True))]
