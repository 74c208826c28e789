from django.db import migrations

# Lists deals for `rescoring`, beside any that an earlier upgrade left. A later release that changes
# par needs only: operations = import_module("games.scores.migrations.0018_proved_pars").RESCORE
RESCORE = [
    migrations.RunSQL(
        """
        INSERT INTO scores_stalepar (number, turn)
        SELECT number, CASE WHEN shipped THEN 0 WHEN played > 0 THEN 1 ELSE 2 END
        FROM deals_deal WHERE par IS NOT NULL AND (shipped OR NOT proved)
        ON CONFLICT (number) DO UPDATE SET turn = excluded.turn
        """,
        migrations.RunSQL.noop,
    )
]


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0008_proved_par"),
        ("scores", "0017_times_in_index"),
    ]

    operations = RESCORE
