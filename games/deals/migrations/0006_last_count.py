from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("deals", "0005_fewer_cells")]

    operations = [migrations.RenameModel("Tally", "LastCount")]
