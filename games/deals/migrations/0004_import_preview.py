from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0003_normal_by_rating"),
    ]

    operations = [
        migrations.AddField(
            model_name="dealimport",
            name="preview",
            field=models.JSONField(editable=False, null=True),
        ),
    ]
