from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0003_challenges_and_nicknames"),
    ]

    operations = [
        migrations.AlterField(
            model_name="race",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("normal", "Normal"),
                    ("hard", "Hard"),
                    ("3cells", "Three cells"),
                    ("2cells", "Two cells"),
                    ("1cell", "One cell"),
                ],
                max_length=6,
            ),
        ),
    ]
