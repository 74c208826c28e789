from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scores", "0012_fix_old_hands")]

    operations = [migrations.RemoveField("streak", "tally")]
