from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0002_rules_and_opening_reason"),
    ]

    operations = [
        migrations.AlterField(
            model_name="gamerecord",
            name="opened_as",
            field=models.CharField(
                blank=True,
                choices=[
                    ("chosen", "You chose this deal."),
                    ("seen", "You had seen this deal before."),
                    ("friend", "A friend chose this deal."),
                    ("helped", "You had help with this deal."),
                    ("studied", "You opened this deal somewhere else as well."),
                    ("token", "It was played with an API token."),
                    ("midway", "It began in the middle of a game."),
                    ("late", "Its day ended before it was won."),
                    ("clock", "The server’s clock was changed, so its time is uncertain."),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="gamerecord",
            name="practice",
            field=models.CharField(
                blank=True,
                choices=[
                    ("chosen", "You chose this deal."),
                    ("seen", "You had seen this deal before."),
                    ("friend", "A friend chose this deal."),
                    ("helped", "You had help with this deal."),
                    ("studied", "You opened this deal somewhere else as well."),
                    ("token", "It was played with an API token."),
                    ("midway", "It began in the middle of a game."),
                    ("late", "Its day ended before it was won."),
                    ("clock", "The server’s clock was changed, so its time is uncertain."),
                ],
                max_length=8,
            ),
        ),
    ]
